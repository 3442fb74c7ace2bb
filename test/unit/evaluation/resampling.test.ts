import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { DataError } from '../../../src/engine/errors.js';
import {
  classCounts,
  foldRows,
  labelledRows,
  possibleFolds,
  splitRows,
  subsample,
} from '../../../src/engine/evaluation/split.js';
import { seededRandom } from '../../../src/engine/random.js';
import { range } from '../table/support.js';

function planOf(rows, seed = 1, classCount = 2) {
  const has = (key) => rows[0][key] !== undefined;
  return {
    labels: Int32Array.from(rows, ({ label }) => label),
    classCount,
    seed,
    groups: has('group') ? Int32Array.from(rows, ({ group }) => group) : undefined,
    times: has('time') ? Float64Array.from(rows, ({ time }) => time) : undefined,
  };
}
const ofSizes = (sizes, labelOf) =>
  sizes.flatMap((size, group) => range(size, () => ({ group, label: labelOf(group) })));
const valuesAt = (values, rows) => new Set(Array.from(rows, (row) => values[row]));
const allFolds = (plan, asked) => possibleFolds(plan, labelledRows(plan.labels), asked, ['no', 'yes']);

function expectHonest({ labels, groups, times }, { train, test }, rows) {
  const allowed = new Set(rows);
  expect([...train, ...test].every((row) => allowed.delete(row))).toBe(true);
  if (!times) expect(allowed.size).toBe(0);
  expect(valuesAt(labels, train)).toEqual(valuesAt(labels, rows));
  if (groups) expect([...valuesAt(groups, test)].filter((group) => valuesAt(groups, train).has(group))).toEqual([]);
  if (times) expect(Math.max(...valuesAt(times, train))).toBeLessThan(Math.min(...valuesAt(times, test)));
}

describe('resampling', () => {
  it.each([['group'], ['time'], ['group', 'time']])('by %s lets no fit see what it is scored on', (...keys) => {
    const fields = { group: fc.nat(29), time: fc.nat(20) };
    const row = fc.record({
      label: fc.constantFrom(-1, 0, 0, 0, 0, 0, 0, 1, 1, 1, 1, 2),
      ...Object.fromEntries(keys.map((key) => [key, fields[key]])),
    });
    let scored = 0;
    fc.assert(
      fc.property(
        fc.array(row, { minLength: 30, maxLength: 150, size: 'max' }),
        fc.nat(),
        fc.integer({ min: 2, max: 6 }),
        (table, seed, folds) => {
          const plan = planOf(table, seed, 3);
          const rows = labelledRows(plan.labels);
          for (const outer of foldRows(plan, rows, folds)) {
            expectHonest(plan, outer, rows);
            for (const inner of foldRows(plan, outer.train, 2)) expectHonest(plan, inner, outer.train);
            scored++;
          }
          try {
            expectHonest(plan, splitRows(plan, 0.2), rows);
          } catch (error) {
            if (!plan.times || !(error instanceof DataError)) throw error;
          }
        },
      ),
      { seed: 1, numRuns: 60 },
    );
    expect(scored).toBeGreaterThan(120);
  });

  it('keeps every class in training where few groups mix them', () => {
    const row = fc.record({ label: fc.nat(3), group: fc.nat(4) });
    fc.assert(
      fc.property(fc.array(row, { minLength: 5, maxLength: 12 }), fc.nat(), (table, seed) => {
        const plan = planOf(table, seed, 4);
        const rows = labelledRows(plan.labels);
        for (const split of [splitRows(plan, 0.5), ...foldRows(plan, rows, 2)]) expectHonest(plan, split, rows);
      }),
      { seed: 2, numRuns: 300 },
    );
  });
});

describe('groups', () => {
  it('of very uneven sizes still give the share that was asked for, of each class', () => {
    const sizes = range(200, (group) => Math.ceil(600 / (group + 1)));
    for (const seed of range(20, (at) => at)) {
      const random = seededRandom(seed);
      const labelOf = seed % 2 ? (group) => Number(group % 4 === 1) : () => Number(random() < 0.2);
      const plan = planOf(ofSizes(sizes, labelOf), seed);
      const rows = labelledRows(plan.labels);
      const totals = classCounts(plan.labels, 2, rows);
      const shares = (part) => Array.from(classCounts(plan.labels, 2, part), (size, label) => size / totals[label]);
      for (const share of shares(splitRows(plan, 0.2).test)) expect(Math.abs(share - 0.2)).toBeLessThan(0.02);
      for (const share of shares(subsample(plan, rows, 0))) expect(Math.abs(share - 0.5)).toBeLessThan(0.03);
      for (const { test } of foldRows(plan, rows, 3)) {
        for (const share of shares(test)) expect(Math.abs(share - 1 / 3)).toBeLessThan(0.02);
      }
    }
  });

  it('are held out once each, whole in subsamples, and drawn anew for each seed', () => {
    const table = ofSizes(
      range(40, (group) => 5 + group),
      (group) => group % 2,
    );
    const plan = planOf(table);
    const rows = labelledRows(plan.labels);
    const folds = foldRows(plan, rows, 5);
    expect(Int32Array.from(folds.flatMap(({ test }) => [...test])).sort()).toEqual(rows);
    expect(foldRows(planOf(table, 2), rows, 5)).not.toEqual(folds);
    const half = subsample(plan, rows, 0);
    expect(half).toEqual(rows.filter((row) => valuesAt(plan.groups, half).has(plan.groups[row])));
    expect(subsample(plan, rows, 1)).not.toEqual(half);
  });

  it('give one of three sites to even a small test share', () => {
    const table = range(300, (row) => ({ group: row % 3, label: row % 2 }));
    expect(splitRows(planOf(table), 0.1).test).toHaveLength(100);
  });

  it('allow only as many folds as hold the rarer class', () => {
    const plan = planOf(ofSizes(Array(30).fill(8), (group) => Number(group < 3)));
    const { folds, shortage } = allFolds(plan, 10);
    expect(shortage).toBe('"yes" has training rows in only 3 groups');
    expect(folds.map(({ test }) => [...classCounts(plan.labels, 2, test)])).toEqual(Array(3).fill([72, 8]));
    expect(allFolds(plan, 3).shortage).toBeUndefined();
  });
});

describe('times', () => {
  it('hold out the latest rows, and widen the window fold by fold', () => {
    const plan = planOf(range(100, (row) => ({ time: -row, label: row % 2 })));
    const { train, test } = splitRows(plan, 0.2);
    expect([...test]).toEqual(range(20, (row) => row));
    const sizes = foldRows(plan, train, 3).map((fold) => [fold.train.length, fold.test.length]);
    expect(sizes).toEqual([20, 40, 60].map((size) => [size, 20]));
    expect(splitRows(plan, 0).test).toHaveLength(0);
  });

  it('drop the folds that come before a class', () => {
    const plan = planOf(range(100, (row) => ({ time: row, label: row > 45 ? row % 2 : 0 })));
    const { folds, shortage } = allFolds(plan, 4);
    expect(folds.map(({ train }) => train.length)).toEqual([60, 80]);
    expect(shortage).toContain('every class before them');
  });

  it('give a monthly panel later rows of other customers to test on', () => {
    const random = seededRandom(1);
    const plan = planOf(
      range(3000, (row) => ({ group: row % 150, time: Math.floor(row / 150), label: +(random() < 0.3) })),
    );
    const { train, test } = splitRows(plan, 0.2);
    // A third of the customers in the last 4 of 20 months, and the others in the first 16.
    expect(Math.abs(test.length - 50 * 4)).toBeLessThanOrEqual(12);
    expect(train.length).toBe((150 - test.length / 4) * 16);
    expect(foldRows(plan, train, 10)).toHaveLength(10);
  });

  it.each([
    ['same time', (row) => ({ time: 1, label: row % 2 })],
    ['only in the latest rows', (row) => ({ time: row, label: +(row > 90) })],
    ['--independent-rows', (row) => ({ time: row, group: row % 2, label: +(row % 3 === 0) })],
  ])('refuse with "%s"', (words, rowOf) => {
    expect(() => splitRows(planOf(range(100, rowOf)), 0.2)).toThrow(words);
  });
});
