import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { Features } from '../../../src/engine/features/features.js';
import { BendSearch } from '../../../src/engine/features/shapes/bends.js';
import { knotsOf, sortedValues } from '../../../src/engine/features/shapes/knots.js';
import { effectsOf } from '../../../src/engine/model/effects.js';
import { explainRow } from '../../../src/engine/model/explain.js';
import { parseTrainOptions } from '../../../src/engine/options.js';
import { prepare } from '../../../src/engine/preparation/prepare.js';
import { TrainingSet } from '../../../src/engine/preparation/training-set.js';
import { seededRandom } from '../../../src/engine/random.js';
import { tableFromColumns } from '../../../src/engine/table/build.js';
import { exportModel } from '../../../src/index.js';
import { gaussian } from '../../support/generate.js';
import { casePath, readPath, train } from '../../support/train.js';

const QUICK = { target: 'y', nested: false, folds: 5, lambdaCount: 20 };

/** Uniform a, b and c from -2 to 2, a colour, and labels drawn from the log-odds of a row. */
function simulated(logOdds, { rows = 2000, seed = 1, extra = [] } = {}) {
  const random = seededRandom(seed);
  const cells = Array.from({ length: rows }, () => {
    const [a, b, c] = [0, 1, 2].map(() => Number((4 * random() - 2).toFixed(2)));
    const row = { a, b, c, colour: ['red', 'green', 'blue'][Math.floor(3 * random())] };
    const utilities = [0, logOdds(row)].flat().map((utility) => utility - Math.log(-Math.log(random())));
    return { ...row, y: utilities.indexOf(Math.max(...utilities)) };
  });
  const columns = Object.keys(cells[0]).map((name) => ({ name, values: cells.map((row) => row[name]) }));
  return tableFromColumns([...extra, ...columns]);
}
const valley = ({ a, b }) => 2 * Math.abs(a) - 2 + b;
const crossed = ({ a, b }) => (a > 0 === b > 0 ? 1.5 : -1.5);
const logOddsAt = (model, row) =>
  explainRow(
    model,
    new Map(Object.entries({ a: 0, b: 0, c: 0, colour: 'red', ...row }).map(([name, cell]) => [name, String(cell)])),
  ).logOdds[0];
const shaped = ({ terms, inputs }, kind) =>
  terms.filter((term) => term.kind === kind).map((term) => term.inputs.map((input) => inputs[input].name).join());

describe('knots', () => {
  it('ascend, and give a value that fills most rows one of them', () => {
    const values = fc.array(fc.oneof(fc.constant(0), fc.double({ min: -1e9, max: 1e9 })), {
      maxLength: 300,
      size: 'max',
    });
    const property = fc.property(values, fc.integer({ min: 3, max: 40 }), (list, count) => {
      const knots = knotsOf(sortedValues(Float64Array.from(list)), count);
      expect(knots.every((knot, at) => Number.isFinite(knot) && (at === 0 || knot > knots[at - 1]))).toBe(true);
      if (list.filter((value) => value === 0).length > Math.max(list.length / 2, 5)) expect(knots).toContain(0);
    });
    fc.assert(property, { seed: 1, numRuns: 300 });
  });

  it("do not give away the column's extremes, or a value that few rows have", () => {
    const salaries = Float64Array.from({ length: 200 }, (_, row) => 30_017 + 613 * row);
    expect(knotsOf(salaries, 10).filter((knot) => salaries.includes(knot))).toEqual([]);
  });
});

it("a bend's strength is the score statistic of its span, given the straight line", () => {
  const random = seededRandom(3);
  const x = Float64Array.from({ length: 300 }, () => gaussian(random));
  const curvatures = x.map(() => 0.05 + random() / 5);
  const values = x.map((value, row) => curvatures[row] * Math.abs(value) + gaussian(random) / 3);
  const [{ span, strength }] = new BendSearch(x, 100).bends({ outputs: 1, values, curvatures }, []);

  const dot = (first, second) => first.reduce((sum, value, row) => sum + curvatures[row] * value * second[row], 0);
  const without = (vector, other) =>
    vector.map((value, row) => value - (dot(vector, other) / dot(other, other)) * other[row]);
  const ones = x.map(() => 1);
  const feature = x.map((value) => Math.min(Math.max(value, span[0]), span[1]));
  const rest = without(without(feature, ones), without(x, ones));
  const score = rest.reduce((sum, value, row) => sum + value * values[row], 0);
  expect(strength).toBeCloseTo(score ** 2 / (dot(rest, rest) + 0.1 * (span[1] - span[0]) ** 2), 8);
});

describe('curves', () => {
  it.each([
    {},
    { penalty: 'l2' },
    { penalty: 'none' },
    { l1Ratio: 0.5, grouped: true },
    { solver: 'sag', lambda: 0.002 },
  ])('follow a valley, with %o', async (options) => {
    const { model } = await train(simulated(valley, { rows: 4000 }), { ...QUICK, shape: 'curves', ...options });
    const places = Array.from({ length: 19 }, (_, at) => (at - 9) / 5);
    const errors = places.map((a) => logOddsAt(model, { a }) - valley({ a, b: 0 }));
    // A straight line misses by 1.1 in the root mean square.
    expect(Math.hypot(...errors) / Math.sqrt(errors.length)).toBeLessThan(0.3);
    expect(logOddsAt(model, { a: 50 })).toBe(logOddsAt(model, { a: 500 }));
    expect(model.standardErrors).toBeUndefined();
  });

  it('leave most straight columns straight, on a long table', async () => {
    const tables = Array.from({ length: 10 }, (_, seed) => simulated(({ a, b }) => a - b, { rows: 4000, seed }));
    const fits = await Promise.all(tables.map((table) => train(table, { ...QUICK, shape: 'curves', lambda: 0.01 })));
    expect(fits.flatMap(({ model }) => shaped(model, 'curve')).length).toBeLessThan(6);
  });

  it('give each of several classes its own', async () => {
    const { model } = await train(
      simulated(({ a }) => [2 * Math.abs(a) - 2, 2 * a], { rows: 3000 }),
      { ...QUICK, shape: 'curves' },
    );
    const predicted = (a) =>
      explainRow(model, new Map([['a', String(a)], ...['b', 'c', 'colour'].map((name) => [name, ''])])).predicted;
    expect([-1.8, -0.4, 0.6].map(predicted)).toEqual([1, 0, 2]);
  });

  it('take no shape from rows that weigh next to nothing', async () => {
    let row = 0;
    const weight = Array.from({ length: 4000 }, (_, at) => (at % 2 ? 1 : 1e-6));
    const table = simulated((cells) => (row++ % 2 ? cells.b : 3 * valley(cells)), {
      rows: 4000,
      extra: [{ name: 'weight', values: weight }],
    });
    const { model } = await train(table, { ...QUICK, shape: 'curves', weights: 'weight' });
    expect(Math.abs(logOddsAt(model, { a: 1.8 }) - logOddsAt(model, { a: 0 }))).toBeLessThan(0.4);
  });

  it('are set for one column, in any letter case', async () => {
    const table = simulated(valley);
    expect(shaped((await train(table, { ...QUICK, curve: ['C'] })).model, 'curve')).toEqual(['c']);
    const { model, note } = await train(table, { ...QUICK, shape: 'pairs', straight: ['A'] });
    expect([...shaped(model, 'curve'), ...shaped(model, 'pair')].filter((names) => /^a\b/.test(names))).toEqual([]);
    expect(note('bends')).toBeUndefined();
  });

  it.each([
    [{ curve: ['colour'] }, /"colour" holds no numbers/],
    [{ curve: ['a'], straight: ['a'] }, /both curved and straight/],
    [{ pair: [['a', 'A']] }, /paired with itself/],
    [{ pair: [['a', 'd']] }, /"d"/],
    [{ asWords: ['a'] }, /"a" holds no text/],
  ])('refuse %o', async (options, message) => {
    await expect(train(simulated(valley, { rows: 100 }), { ...QUICK, ...options })).rejects.toThrow(message);
  });

  it('are counted once in stability, and are a table of knots in code and in the report', async () => {
    const { model, events } = await train(simulated(valley), { ...QUICK, curve: ['a'], stability: 4 });
    const { starts } = new Features(model);
    const { features } = events.findLast(({ type }) => type === 'stability').stability;
    expect([...features].filter((feature) => feature < starts[1])).toEqual([0]);
    expect(model.stability.slice(0, starts[1])).toEqual(Array(starts[1]).fill(1));
    expect(exportModel(model, 'python')).toMatch(/_curve\(x\[0\], .*# "a"\n( +\(.*\]\),\n){3,}/);
    expect(exportModel(model, 'markdown')).toMatch(/\| a \(curve\) \|  \| [\d.]+ [^]*### a\n\n\| a \| Log-odds \|/);
  });
});

describe('pairs', () => {
  it('find two columns that matter only together', async () => {
    const { model } = await train(simulated(crossed, { rows: 4000 }), { ...QUICK, shape: 'pairs' });
    expect(shaped(model, 'pair')).toContain('a,b');
    for (const [a, b] of [
      [-1, -1],
      [-1, 1],
      [1, -1],
      [1, 1],
    ])
      expect(Math.abs(logOddsAt(model, { a, b }) - crossed({ a, b }))).toBeLessThan(0.4);
  });

  it('find a number that matters for one level', async () => {
    const truth = ({ a, colour }) => (colour === 'blue' && a > 0.5 ? 2 : -1);
    const { model } = await train(simulated(truth, { rows: 4000 }), { ...QUICK, shape: 'pairs' });
    for (const row of ['red', 'blue'].flatMap((colour) => [-1, 1.5].map((a) => ({ a, colour }))))
      expect(Math.abs(logOddsAt(model, row) - truth(row))).toBeLessThan(0.5);
  });

  it('that cannot be made are named', async () => {
    const options = {
      ...QUICK,
      pair: [
        ['a', 'y'],
        ['a', 'b'],
      ],
      curve: ['c'],
      exclude: ['c'],
    };
    expect((await train(simulated(valley), options)).note('no-shape')).toMatch(/for "c", "a × y"\./);
  });

  it('are added by name', async () => {
    const { model } = await train(simulated(valley), { ...QUICK, pair: [['colour', 'c']] });
    expect([shaped(model, 'pair'), shaped(model, 'curve')]).toEqual([['c,colour'], []]);
  });
});

describe('shapes do not flatter', () => {
  it('other rows have no say in them', () => {
    const options = parseTrainOptions({ target: 'y', shape: 'pairs' });
    const { inputs, recipe, split, training } = prepare(
      simulated((row) => valley(row) + crossed(row)),
      options,
    );
    const labels = recipe.labels.slice();
    for (const row of split.test) [labels[row], inputs.columns[0].values[row]] = [1 - labels[row], 1e6];
    expect(training.shapes.length).toBeGreaterThan(1);
    expect(new TrainingSet(inputs, { ...recipe, labels }, split.train).shapes).toEqual(training.shapes);
  });

  it.each([1, 2, 3, 4, 5, 6])('on labels of pure chance, cross-validation finds nothing (seed %d)', async (seed) => {
    const random = seededRandom(100 + seed);
    const extra = Array.from({ length: 20 }, (_, at) => ({
      name: `x${at}`,
      values: Array.from({ length: 400 }, () => gaussian(random)),
    }));
    const { run } = await train(
      simulated(() => 0, { rows: 400, seed, extra }),
      { ...QUICK, shape: 'pairs' },
    );
    const { meanScores, bestIndex } = run.crossValidation;
    // Twice the gain in log-likelihood of a useless feature is chi-squared. The best of 26 seldom passes 12.
    expect(meanScores[bestIndex]).toBeGreaterThan(Math.LN2 - 6 / run.summary.rows.train);
  });
});

describe('a straight fit', () => {
  it('names the column that bends, and does not say that no column helps', async () => {
    const table = await readPath(casePath('u-shape.csv'));
    const { note } = await train(table, { nested: false });
    expect([note('bends'), note('no-signal')]).toEqual([
      expect.stringMatching(/^"bmi" has a curved effect/),
      undefined,
    ]);
    // R's glm on bmi and its square has an AUC of 0.86 on all rows.
    const { nested } = await train(table, { shape: 'curves', nested: true });
    expect(Math.abs(nested.scores.auc - 0.86)).toBeLessThan(0.025);
  });

  it('asks whether whole numbers that zigzag are codes', async () => {
    const region = Array.from({ length: 1500 }, (_, row) => 1 + ((row * 7) % 5));
    let row = 0;
    const table = simulated(() => (region[row++] % 2 ? 1 : -1), {
      rows: 1500,
      extra: [{ name: 'region', values: region }],
    });
    expect((await train(table, QUICK)).note('bends')).toMatch(/whole numbers in "region" are codes/);
  });

  it('seldom sees a bend that is not there', async () => {
    const tables = Array.from({ length: 40 }, (_, seed) => simulated(({ a, b }) => a - b, { rows: 500, seed }));
    const notes = await Promise.all(tables.map(async (table) => (await train(table, QUICK)).note('bends')));
    expect(notes.filter(Boolean).length).toBeLessThan(3);
  });

  it('is compared with the other shapes', async () => {
    const { run, job } = await train(
      simulated((row) => valley(row) + crossed(row)),
      QUICK,
    );
    const comparisons = await run.compare(job, () => {}, 'shape');
    const losses = comparisons.map(({ fit }) => fit.test.scores.logLoss);
    expect(comparisons.map(({ shape }) => shape)).toEqual(['straight', 'curves', 'pairs']);
    expect(losses).toEqual(losses.toSorted((a, b) => b - a));
    expect(comparisons[2].differences.map(({ against }) => against)).toEqual(['straight', 'curves']);
  });
});

it("effects are what a row's reasons add up, and their size is their spread over the rows", async () => {
  const table = simulated((row) => valley(row) + crossed(row) + (row.colour === 'red' ? 1 : 0));
  const { model } = await train(table, { ...QUICK, shape: 'pairs', testFraction: 0 });
  const cellOf = (column, row) => String(column.levels?.[column.codes[row]] ?? column.values[row]);
  const rows = Array.from(
    { length: table.rowCount },
    (_, row) => new Map(table.columns.map((column) => [column.name, cellOf(column, row)])),
  );
  const explained = rows.map((row) => explainRow(model, row).reasons);
  const shareOf = (reasons, { columns }) =>
    reasons.find((reason) => String(reason.columns) === String(columns)).shares[0];
  const effects = effectsOf(model);
  expect(effects.map(({ kind }) => kind)).toEqual(expect.arrayContaining(['curve', 'pair', 'levels']));
  for (const effect of effects) {
    const spread = Math.sqrt(explained.reduce((sum, reasons) => sum + shareOf(reasons, effect) ** 2, 0) / rows.length);
    expect(Math.abs(effect.size / spread - 1)).toBeLessThan(0.05);
    for (const [at, cell] of (effect.knots ?? (effect.kind === 'levels' ? effect.labels : [])).entries()) {
      const { reasons } = explainRow(model, new Map(rows[0]).set(effect.name, String(cell)));
      expect(shareOf(reasons, effect)).toBeCloseTo(effect.values[at], 9);
    }
  }
});
