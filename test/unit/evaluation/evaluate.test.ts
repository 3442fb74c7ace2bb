import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { evaluate } from '../../../src/engine/evaluation/evaluate.js';
import { classCounts, foldRows, labelledRows, splitRows } from '../../../src/engine/evaluation/split.js';

const judge = (rows) =>
  evaluate({
    probabilities: Float64Array.from(rows.flatMap(({ p }) => [1 - p, p])),
    labels: Int32Array.from(rows, ({ label }) => label),
    rowWeights: Float64Array.from(rows, ({ weight = 1 }) => weight),
    classes: ['no', 'yes'],
    majority: 0,
  });
const total = (rows) => rows.reduce((sum, { weight }) => sum + weight, 0);

describe('scores', () => {
  it('are those of a table worked by hand', () => {
    const cells = [
      [1, 0.8, 20],
      [1, 0.3, 10],
      [0, 0.8, 5],
      [0, 0.3, 65],
    ];
    const { scores, confusion } = judge(cells.map(([label, p, weight]) => ({ label, p, weight })));
    expect(confusion).toEqual([
      [65, 5],
      [10, 20],
    ]);
    expect(scores).toMatchObject({ accuracy: 0.85, baseline: 0.7, precision: 0.8, recall: 20 / 30 });
    expect(scores.kappa).toBeCloseTo((0.85 - 0.6) / (1 - 0.6), 12);
    expect(scores.logLoss).toBeCloseTo(
      -(20 * Math.log(0.8) + 10 * Math.log(0.3) + 5 * Math.log(0.2) + 65 * Math.log(0.7)) / 100,
      12,
    );
  });

  it('count pairs for AUC and rows for each threshold, with ties and weights', () => {
    const row = fc.record({
      label: fc.nat(1),
      p: fc.nat(20).map((step) => step / 20),
      weight: fc.integer({ min: 1, max: 3 }),
    });
    fc.assert(
      fc.property(fc.array(row, { minLength: 1, maxLength: 60 }), (rows) => {
        const [no, yes] = [0, 1].map((label) => rows.filter((other) => other.label === label));
        const {
          scores,
          curves: [curve],
        } = judge(rows);
        const wins = total(
          yes.flatMap((a) => no.map((b) => ({ weight: (a.weight * b.weight * (Math.sign(a.p - b.p) + 1)) / 2 }))),
        );
        expect(scores.auc).toEqual(yes.length && no.length ? expect.closeTo(wins / total(yes) / total(no), 12) : null);
        for (const step of [0, 33, 50, 100]) {
          expect(curve.truePositives[step]).toBe(total(yes.filter(({ p }) => p >= step / 100)));
          expect(curve.falsePositives[step]).toBe(total(no.filter(({ p }) => p >= step / 100)));
        }
        expect(total(curve.calibration.map((bin) => ({ weight: bin.rows * bin.observed })))).toBeCloseTo(total(yes), 9);
      }),
      { seed: 1 },
    );
  });
});

describe('splits', () => {
  const labelLists = fc
    .array(fc.integer({ min: -1, max: 2 }), { minLength: 30, maxLength: 200 })
    .map((list) => Int32Array.from(list));

  it('hold out the same share of each class', () => {
    fc.assert(
      fc.property(labelLists, fc.nat(), (labels, seed) => {
        const { train, test } = splitRows({ labels, classCount: 3, seed }, 0.2);
        expect(Int32Array.from([...train, ...test]).sort()).toEqual(labelledRows(labels));
        const held = classCounts(labels, 3, test);
        classCounts(labels, 3, labelledRows(labels)).forEach((rows, k) =>
          expect(Math.abs(held[k] - 0.2 * rows)).toBeLessThanOrEqual(0.5),
        );
      }),
      { seed: 2 },
    );
  });

  it('deal every class evenly to the folds, and leave each fold every class to train on', () => {
    fc.assert(
      fc.property(labelLists, fc.integer({ min: 2, max: 7 }), (labels, foldCount) => {
        const rows = labelledRows(labels);
        const counts = classCounts(labels, 3, rows);
        const folds = foldRows({ labels, classCount: 3, seed: 1 }, rows, foldCount);
        expect(Int32Array.from(folds.flatMap(({ test }) => [...test])).sort()).toEqual(
          rows.filter((row) => counts[labels[row]] > 1),
        );
        for (const { train, test } of folds) {
          classCounts(labels, 3, test).forEach((held, k) =>
            expect(Math.abs(held - counts[k] / foldCount)).toBeLessThan(1),
          );
          classCounts(labels, 3, train).forEach((kept, k) => expect(kept > 0).toBe(counts[k] > 0));
        }
      }),
      { seed: 3 },
    );
  });
});
