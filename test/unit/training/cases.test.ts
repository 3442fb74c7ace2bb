import { describe, expect, it } from 'vitest';
import { featuresOf } from '../../../src/engine/model/weights.js';
import { Scorer } from '../../../src/engine/model/score.js';
import { casePath, readPath, readText, train } from '../../support/train.js';

const fitCase = (name, options = {}) => train(readPath(casePath(name)), { testFraction: 0, ...options });
const none = { penalty: 'none' };

describe('inputs that break other tools', () => {
  it('names the column that separates the classes, and is finite with any penalty', async () => {
    const { model, note, feature } = await fitCase('separable.csv', none);
    expect(model.fit.converged).toBe(false);
    expect(note('separation')).toMatch(/"dose" separates the classes completely/);
    expect(feature('dose').standardErrors).toBeUndefined();
    for (const penalty of ['l1', 'l2', 'elastic-net']) {
      const penalized = await fitCase('separable.csv', { penalty, lambda: 1e-4 });
      expect(penalized.model.fit.converged).toBe(true);
      expect(penalized.weight('dose')).toBeLessThan(10);
    }
  });

  it('names partial separation, and separation by two columns together', async () => {
    const rows = Array.from(
      { length: 60 },
      (_, i) => `${(i * 7) % 11},${Number(i < 5)},${Number(i < 5 || i % 3 === 0)}`,
    );
    const partial = await train(readText(`age,treated,y\n${rows.join('\n')}`), { ...none, testFraction: 0 });
    expect(partial.note('separation')).toMatch(/^Not converged: "treated" separates the classes in some/);
    const bySag = await train(readText(`age,treated,y\n${rows.join('\n')}`), {
      ...none,
      testFraction: 0,
      solver: 'sag',
    });
    expect(bySag.note('separation')).toBe(partial.note('separation'));
    const grid = Array.from(
      { length: 49 },
      (_, i) => `${i % 7},${Math.floor(i / 7)},${Number((i % 7) + Math.floor(i / 7) > 6)}`,
    );
    const joint = await train(readText(`a,b,y\n${grid.join('\n')}`), { ...none, testFraction: 0 });
    expect(joint.note('separation')).toMatch(/together separate the classes completely/);
  });

  it.each([0, 0.2])('uses fewer folds for a rare class, holding out %d', async (testFraction) => {
    const { run, note } = await fitCase('rare-class.csv', { testFraction });
    expect(run.crossValidation.folds).toBe(testFraction === 0 ? 3 : 2);
    expect(note('fewer-folds')).toMatch(/"1" has only/);
    // A fold without the rare class would be certain and wrong, far above the entropy of 3 in 66, which is 0.185.
    expect(run.crossValidation.meanScores[0]).toBeLessThan(0.3);
  });

  it('leaves identifiers out, and takes them back on request', async () => {
    const { model, note } = await fitCase('identifiers.csv', { testFraction: 0.2 });
    expect(featuresOf(model).map(({ name }) => name)).toEqual(['spend']);
    expect(note('identifier')).toMatch(/"row", "customer".*--include/);
    const included = await fitCase('identifiers.csv', { include: ['row'] });
    expect(included.weight('row')).toBeGreaterThan(0);
    expect(included.note('leak')).toMatch(/"row" gives the target away/);
  });

  it('gives the log-odds of the base rate under a huge penalty', async () => {
    const { model, weight } = await fitCase('seven-of-ten.csv', { lambda: 1000 });
    expect(weight('x')).toBe(0);
    expect(model.intercepts[0]).toBeCloseTo(Math.log(7 / 3), 9);
  });

  it.each(['plain.csv', 'constant.csv'])('matches the textbook fit of %s', async (name) => {
    const { model, feature } = await fitCase(name, none);
    expect(model.intercepts[0]).toBeCloseTo(-0.150834, 5);
    expect(model.fit.uncertainty.intercepts[0]).toBeCloseTo(0.163826, 5);
    expect(feature('x').weights[0]).toBeCloseTo(1.354988, 5);
    expect(feature('x').standardErrors[0]).toBeCloseTo(0.219864, 5);
  });

  it('gives a constant no weight, and says so', async () => {
    const { weight, note } = await fitCase('constant.csv', none);
    expect(weight('rate')).toBe(0);
    expect(note('constant')).toMatch(/"rate"/);
  });

  it('is not disturbed by a large offset', async () => {
    const [plain, offset] = await Promise.all(
      ['plain.csv', 'offset.csv'].map(async (name) => {
        const { model, weight } = await fitCase(name, none);
        return [weight('x'), ...new Scorer(model).score(await readPath(casePath(name))).probabilities];
      }),
    );
    offset.forEach((value, at) => expect(value).toBeCloseTo(plain[at], 5));
  });

  it('names twins, and shares the weight between them', async () => {
    const ridge = await fitCase('twins.csv', { penalty: 'l2', lambda: 0.01 });
    expect(ridge.note('duplicate-columns')).toMatch(/"x", "copy"/);
    expect(ridge.weight('x')).toBeCloseTo(ridge.weight('copy'), 8);
    const [lasso, single] = [
      await fitCase('twins.csv', { lambda: 0.01 }),
      await fitCase('plain.csv', { lambda: 0.01 }),
    ];
    expect(lasso.weight('x') + lasso.weight('copy')).toBeCloseTo(single.weight('x'), 7);
    const free = await fitCase('twins.csv', none);
    expect(free.weight('x') + free.weight('copy')).toBeCloseTo(1.354988, 5);
    expect(free.feature('x').standardErrors).toBeUndefined();
  });

  it('reads the odds ratio off a two-by-two table', async () => {
    const { model, feature } = await fitCase('two-by-two.csv', none);
    expect(model.positive).toBe('Y');
    expect(feature('exposed').weights[0]).toBeCloseTo(Math.log(16), 8);
    expect(feature('exposed').standardErrors[0]).toBeCloseTo(0.5, 8);
    expect(model.intercepts[0]).toBeCloseTo(-Math.log(4), 8);
  });

  it('knows that NA is Namibia among countries', async () => {
    expect((await fitCase('country-codes.csv', { lambda: 0.01 })).weight('country=NA')).toBeGreaterThan(0);
  });

  it.each([0, 0.2])('falls back on the intercept when no column helps, holding out %d', async (testFraction) => {
    const { model, run, weight, note } = await fitCase('no-signal.csv', { testFraction });
    expect(weight('x')).toBe(0);
    expect(model.intercepts[0]).toBeCloseTo(0, 8);
    expect(note('no-signal')).toMatch(/No column helps/);
    expect(run.crossValidation.meanScores.every(Number.isFinite)).toBe(true);
    expect(run.points).toHaveLength(100);
  });
});
