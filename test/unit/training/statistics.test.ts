import { readFileSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import {
  coefficientsOf,
  effectsOf,
  exportModel,
  parseModel,
  predict,
  serializeModel,
  train,
} from '../../../src/index.js';
import { seededRandom } from '../../../src/engine/random.js';
import { alignWeights } from '../../../src/shared/weights.js';
import { clinicCsv } from '../../support/clinic.js';
import { samplePath } from '../../support/shared.js';
import { casePath } from '../../support/train.js';

const clinic = Buffer.from(clinicCsv());
const QUICK = { threads: 1, nested: false };
const ALL_ROWS = { ...QUICK, testFraction: 0 };
const named = (model, name) => coefficientsOf(model).find((each) => each.name === name);
const codes = (model) => model.notes.map(({ code }) => code);

/** Rows with a level each, and so many positive and negative ones of it. */
const counted = (counts) =>
  Object.entries(counts).flatMap(([plan, [yes, no]]) =>
    Array.from({ length: yes + no }, (_, row) => ({ plan, y: Number(row < yes) })),
  );

describe('odds ratios', () => {
  const rows = counted({ basic: [20, 40], plus: [30, 30], pro: [45, 15] });

  it("are the cross-product ratios against the reference, with Woolf's interval", async () => {
    const reference = [{ name: 'plan', level: 'plus' }];
    const { model } = await train(rows, { ...ALL_ROWS, penalty: 'none', reference });
    const { oddsRatio, oddsRatioInterval, against } = named(model, 'plan=pro');
    const reach = 1.959964 * Math.sqrt(1 / 45 + 1 / 15 + 2 / 30);
    expect(against).toBe('plus');
    expect(oddsRatio).toBeCloseTo(3, 6);
    expect(oddsRatioInterval).toEqual([-reach, reach].map((end) => expect.closeTo(3 * Math.exp(end), 4)));
    expect(exportModel(model, 'csv')).toMatch(/^plan=plus,/m);
  });

  it('are against the reference under a penalty too, where every level has a weight', async () => {
    const { model } = await train(rows, { ...ALL_ROWS, penalty: 'l2', lambda: 1e-7 });
    const { oddsRatio, oddsRatioInterval, against } = named(model, 'plan=pro');
    expect([against, named(model, 'plan=basic').oddsRatio]).toEqual(['basic', 1]);
    expect(oddsRatio).toBeCloseTo(6, 3);
    expect(Math.log(oddsRatioInterval[1] / 6)).toBeCloseTo(1.96 * Math.sqrt(1 / 45 + 1 / 15 + 1 / 20 + 1 / 40), 3);
  });

  it("are listed for a level without a weight where its reference has one, and obey a level's sign", async () => {
    const lowBasic = counted({ basic: [10, 50], plus: [30, 30], pro: [30, 30] });
    const options = { ...ALL_ROWS, lambda: 0.01 };
    const { model } = await train(lowBasic, options);
    expect(named(model, 'plan=pro').value).toBe(0);
    expect(exportModel(model, 'markdown')).toMatch(/\| plan=pro \| 0 \|.* basic /);
    const signed = await train(lowBasic, { ...options, sign: [{ name: 'plan=pro', sign: '-' }] });
    expect(named(signed.model, 'plan=pro').oddsRatio).toBe(1);
  });

  it('keep the digits that tell them from 1', async () => {
    const incomes = rows.flatMap(({ plan, y }) => (plan === 'pro' ? [] : { income: plan === 'plus' ? 3e4 : 1e4, y }));
    const { model } = await train(incomes, { ...ALL_ROWS, penalty: 'none' });
    // The odds double over 20,000 units.
    expect(exportModel(model, 'markdown')).toContain('| 1.000035 |');
  });

  it('refuse a reference that is no level', async () => {
    await expect(train(rows, { ...ALL_ROWS, reference: [{ name: 'plan', level: 'gold' }] })).rejects.toThrow(/gold/);
  });
});

describe("Firth's penalty", () => {
  it('adds a half to each cell of a separated two-by-two table, and survives saving', async () => {
    const { model } = await train(counted({ basic: [4, 16], pro: [12, 0] }), { ...ALL_ROWS, penalty: 'firth' });
    const { oddsRatio, oddsRatioInterval } = named(parseModel(serializeModel(model)), 'plan=pro');
    expect(oddsRatio).toBeCloseTo(12.5 / 0.5 / (4.5 / 16.5), 4);
    expect(oddsRatioInterval[0]).toBeGreaterThan(1);
    expect(codes(model)).not.toContain('separation');
  });
});

describe('standard errors', () => {
  it.each([1e4, 3.7e6])('are those of the other rows where an outlier lies at %d', async (x) => {
    const random = seededRandom(3);
    const rows = Array.from({ length: 200 }, () => random()).map((own) => ({ x: own, y: Number(random() < own) }));
    const [plain, outlying] = await Promise.all(
      [rows, [...rows, { x, y: 1 }]].map((each) => train(each, { ...ALL_ROWS, penalty: 'none' })),
    );
    expect(named(outlying.model, 'x').standardError).toBeCloseTo(named(plain.model, 'x').standardError, 3);
  });

  it('do not shrink when each row is written four times in its group', async () => {
    const rows = counted({ basic: [20, 40], pro: [35, 25] }).map((row, at) => ({ patient: `P${at}`, ...row }));
    const { model } = await train([...rows, ...rows, ...rows, ...rows], { ...ALL_ROWS, penalty: 'none' });
    const variance = (1 / 20 + 1 / 40 + 1 / 35 + 1 / 25) * (120 / 119);
    expect(named(model, 'plan=pro').standardError).toBeCloseTo(Math.sqrt(variance), 6);
  });
});

describe('constraints', () => {
  it.each(['+', '-'])('make a curve monotone with the sign %s', async (sign) => {
    const path = casePath('u-shape.csv');
    const [name] = /[^,]+/.exec(readFileSync(path, 'utf8'));
    const { model } = await train(path, { ...QUICK, shape: 'curves', lambda: 0.002, sign: [{ name, sign }] });
    const { values } = effectsOf(model).find((effect) => effect.name === name);
    const steps = values.flat().flatMap((value, at, all) => (at ? Number(`${sign}1`) * (value - all[at - 1]) : []));
    expect(Math.min(...steps)).toBeGreaterThan(-1e-9);
    expect(Math.max(...steps)).toBeGreaterThan(0);
  });

  it('hold along a cross-validated path, with an offset and an automatic gamma', async () => {
    const options = { offset: 'prior', relax: 'auto', bound: [{ name: 'dose', low: -0.1 }] };
    const { model } = await train(clinic, { ...QUICK, ...options });
    expect(named(model, 'prior').value).toBeCloseTo(1, 12);
    expect(named(model, 'dose').value).toBeCloseTo(-0.1, 12);
  });

  it.each([
    [{ solver: 'sag', offset: 'prior' }, /Newton solver can fit an offset/],
    [{ grouped: true, standardize: false }, /Grouped selection does not go with an unscaled penalty/],
    [{ penalty: 'firth', sign: [{ name: 'age', sign: '+' }] }, /Firth's penalty does not go with signs/],
    [{ penalty: 'firth', lambda: 0.1 }, /no strength/],
    [{ penalty: 'l2', relax: 0 }, /relaxed fit needs L1/],
    [{ target: 'ward', penalty: 'firth' }, /3 classes, and only two go with Firth's penalty/],
    [{ sign: [{ name: 'ward', sign: '+' }] }, /a weight for each level/],
    [{ offset: 'ward' }, /offset must be numbers/],
  ])('are refused by name: %j', async (options, message) => {
    await expect(train(clinic, { ...QUICK, ...options })).rejects.toThrow(message);
  });
});

describe('the stable set', () => {
  const random = seededRandom(5);
  const wide = (signal) =>
    Array.from({ length: 300 }, () => {
      const cells = Array.from({ length: 400 }, () => 2 * random() - 1);
      const y = Number(random() < 1 / (1 + Math.exp(-signal * (cells[0] + cells[1] - cells[2]))));
      return { ...Object.fromEntries(cells.map((cell, at) => [`x${at}`, cell])), y };
    });

  it('keeps the true features of a wide table, and at most one other', async () => {
    const { model } = await train(wide(2.5), { ...QUICK, stableSet: true, folds: 3 });
    const kept = coefficientsOf(model).flatMap(({ name, value }) => (value === 0 ? [] : name));
    expect(kept.slice(0, 3)).toEqual(['x0', 'x1', 'x2']);
    expect(kept.length).toBeLessThan(5);
  });

  it('is chosen inside each fold, so that noise scores as noise', async () => {
    const { model } = await train(wide(0), { ...ALL_ROWS, stableSet: true, folds: 3 });
    expect(model.fit.crossValidation.score).toBeGreaterThan(0.68);
  });
});

describe('several classes', () => {
  it('compare on one footing: the weights of no penalty are those of a faint L2, in the first class too', async () => {
    const options = { ...ALL_ROWS, target: 'ward', exclude: ['patient'] };
    const fits = await Promise.all(
      [{ penalty: 'none' }, { penalty: 'l2', lambda: 1e-8 }].map((own) => train(clinic, { ...options, ...own })),
    );
    const [plain, faint] = alignWeights(fits.map(({ model }) => ({ model, output: 0 }))).weights;
    expect(Math.max(...plain.map(Math.abs))).toBeGreaterThan(0.01);
    expect(plain).toEqual(faint.map((weight) => expect.closeTo(weight, 5)));
  });

  it('have L2 intervals without the shift that they share', async () => {
    const options = { ...ALL_ROWS, target: 'ward', exclude: ['patient'], penalty: 'l2' };
    const widths = await Promise.all(
      [1e-4, 1e-6].map(
        async (lambda) => named((await train(clinic, { ...options, lambda })).model, 'dose').posteriorSd,
      ),
    );
    expect(widths[1] / widths[0]).toBeCloseTo(1, 2);
  });
});

describe('reasons', () => {
  it("are a row's largest shares, which add up to its log-odds less the average row's", async () => {
    const { model } = await train(samplePath('breast-cancer.csv'), { ...QUICK, lambda: 0.05 });
    const typical = Object.fromEntries(model.features.map(({ name, mean }) => [name, mean]));
    const [first, second] = coefficientsOf(model).filter(({ value }) => value !== 0);
    const row = {
      ...typical,
      [first.name]: typical[first.name] + 1 / first.value,
      [second.name]: typical[second.name] - 2 / second.value,
    };
    const [{ reasons }] = await predict(model, [row], { reasons: 3 });
    expect(reasons).toEqual([
      { name: second.name, share: expect.closeTo(-2, 9) },
      { name: first.name, share: expect.closeTo(1, 9) },
    ]);
  });
});
