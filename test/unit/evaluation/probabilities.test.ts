import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { evaluate } from '../../../src/engine/evaluation/evaluate.js';
import * as pooling from '../../../src/engine/evaluation/pooling.js';
import { thresholdForCostRatio, thresholdForRecall } from '../../../src/engine/evaluation/thresholds.js';
import { CLASSES, near, patternedRows, twoClasses } from './simulation.js';

const judge = (rows) => evaluate({ ...CLASSES, ...rows });
const rowsOf = (labels, positive) => ({ labels: Int32Array.from(labels), probabilities: twoClasses(positive) });
const anyRows = fc
  .array(fc.tuple(fc.nat(1), fc.nat(20), fc.integer({ min: 1, max: 3 })), { maxLength: 60 })
  .map((rows) => [[1, 7, 1], [0, 9, 1], ...rows])
  .map((rows) => ({
    ...rowsOf(
      rows.map(([label]) => label),
      rows.map(([, step]) => step / 20),
    ),
    rowWeights: Float64Array.from(rows, ([, , weight]) => weight),
  }));

describe('scores of probabilities', () => {
  it.each([
    [60, [0.47906057592325635, 0.27600619735455906, 0.23392855847]],
    [500, [0.5454779388307183, 0.2365584909359565, 0.658461686398]],
  ])(
    "are scikit-learn's average precision and Brier score, and glm's slope, on %i weighted rows",
    (length, expected) => {
      const rowWeights = Float64Array.from({ length }, (_, row) => 1 + (row % 4));
      const { averagePrecision, brier, calibrationSlope } = judge({ ...patternedRows(length), rowWeights }).scores;
      expect([averagePrecision, brier, calibrationSlope]).toEqual(near(expected, 7));
    },
  );

  it.each([1e-3, 1, 15, -2])('have the slope that joins two rates, at log-odds of %d and its negative', (logOdds) => {
    const [low, high] = [-logOdds, logOdds].map((margin) => 1 / (1 + Math.exp(-margin)));
    const rows = { ...rowsOf([0, 1, 0, 1], [low, low, high, high]), rowWeights: Float64Array.of(99, 1, 1, 3) };
    expect(judge(rows).scores.calibrationSlope * 2 * logOdds).toBeCloseTo(Math.log(3 * 99), 6);
  });

  it('have no slope where predictions are equal or separate the classes', () => {
    expect(judge(rowsOf([0, 1, 1], [0.3, 0.3, 0.3])).scores.calibrationSlope).toBeNull();
    expect(judge(rowsOf([0, 0, 1, 1], [0.1, 0.3, 0.3, 0.6])).scores.calibrationSlope).toBeNull();
  });

  it('have a slope of 1 for several classes that occur as predicted', () => {
    const [unsure, sure] = [
      [0.5, 0.3, 0.2],
      [0.1, 0.1, 0.8],
    ];
    const { calibrationSlope, brier } = judge({
      classes: ['a', 'b', 'c'],
      probabilities: Float64Array.from([unsure, unsure, unsure, sure, sure, sure].flat()),
      labels: Int32Array.of(0, 1, 2, 0, 1, 2),
      rowWeights: Float64Array.of(...unsure, ...sure),
    }).scores;
    // The Brier score of true probabilities is their Gini impurity.
    expect([calibrationSlope, brier]).toEqual(near([1, (0.62 + 0.34) / 2]));
  });

  it('have a precision-recall curve whose steps enclose the average precision', () => {
    fc.assert(
      fc.property(anyRows, (rows) => {
        const { scores, curves } = judge(rows);
        const points = curves[0].precisionRecall;
        const steps = points.map(({ recall, precision }, at) => (recall - (points[at - 1]?.recall ?? 0)) * precision);
        expect(steps.reduce((a, b) => a + b)).toBeCloseTo(scores.averagePrecision, 12);
      }),
      { seed: 5 },
    );
  });

  it('thin that curve', () => {
    const steps = Array.from({ length: 9000 }, (_, row) => row);
    const { curves } = judge(
      rowsOf(
        steps.map((row) => row % 2),
        steps.map((row) => row / 9000),
      ),
    );
    expect(curves[0].precisionRecall.length).toBeLessThanOrEqual(402);
    expect(curves[0].precisionRecall.at(-1).recall).toBe(1);
  });
});

describe('a threshold', () => {
  it('decides the confusion matrix and its scores, and counts a tie as positive', () => {
    const { confusion, scores } = judge({ ...rowsOf([0, 0, 1, 1], [0.1, 0.2, 0.2, 0.4]), threshold: 0.2 });
    expect(confusion.flat()).toEqual([1, 1, 0, 2]);
    expect(scores).toMatchObject({ accuracy: 0.75, kappa: 0.5, precision: 2 / 3, recall: 1 });
  });

  it('from costs is where a miss and a false alarm are expected to cost the same', () => {
    for (const ratio of [0.25, 1, 19]) {
      expect(thresholdForCostRatio(ratio) * ratio).toBeCloseTo(1 - thresholdForCostRatio(ratio), 12);
    }
  });

  it('for a recall is the highest that reaches it', () => {
    fc.assert(
      fc.property(anyRows, fc.integer({ min: 1, max: 100 }), (rows, percent) => {
        const threshold = thresholdForRecall(rows, percent / 100);
        expect(judge({ ...rows, threshold }).scores.recall).toBeGreaterThanOrEqual(percent / 100 - 1e-12);
        expect(judge({ ...rows, threshold: threshold + 1e-9 }).scores.recall).toBeLessThan(percent / 100);
      }),
      { seed: 6 },
    );
    expect(thresholdForRecall(rowsOf([0, 0], [0.1, 0.2]), 0.9)).toBeNull();
  });
});

describe('the AUC of pooled folds', () => {
  function pooledAuc(folds) {
    const all = (type, key) =>
      folds[0][key] &&
      pooling.joined(
        type,
        folds.map((fold) => fold[key]),
      );
    const outcomes = {
      labels: all(Int32Array, 'labels'),
      rowWeights: all(Float64Array, 'rowWeights'),
      groups: all(Int32Array, 'groups'),
    };
    return pooling.pooledAuc({ outcomes, folds });
  }
  const { labels, probabilities } = patternedRows(500);
  const folds = [0, 100, 200, 300, 400].map((start) => ({
    labels: labels.subarray(start, start + 100),
    probabilities: probabilities.subarray(2 * start, 2 * start + 200),
    trainShares: [0.7, 0.3],
  }));

  it("is that of all rows, with about pROC's standard error", () => {
    const { auc, standardError } = pooledAuc(folds);
    expect(auc).toBeCloseTo(0.691733333333, 9);
    expect(standardError).toBeCloseTo(0.0254822469751, 3);
  });

  it('gains no precision from copies within a group, and weighs rows', () => {
    const grouped = folds.map((fold, at) => ({ ...fold, groups: fold.labels.map((_, row) => 100 * at + row) }));
    expect(pooledAuc([...grouped, ...grouped]).standardError).toBeCloseTo(0.0254822469751, 3);
    const fold = {
      ...rowsOf([0, 1, 1], [0.5, 0.4, 0.6]),
      rowWeights: Float64Array.of(1, 1, 3),
      trainShares: [0.5, 0.5],
    };
    expect(pooledAuc([fold]).auc).toBe(0.75);
  });

  it('is 0.5 for a model without features, though leaving a row out moves the intercept against it', () => {
    const leftOut = [0, 0, 0, 0, 1, 1].map((label) => {
      const share = (2 - label) / 5;
      return { ...rowsOf([label], [Math.fround(share)]), trainShares: [1 - share, share] };
    });
    expect(pooledAuc(leftOut).auc).toBe(0.5);
  });

  it('has a standard error where tiny folds are all perfect, and is null for one class', () => {
    const fold = { ...rowsOf([0, 1], [0.2, 0.9]), trainShares: [0.5, 0.5] };
    // Half the width of Wilson's interval of one standard error for n of n is about 1 / (2n).
    expect(pooledAuc([fold, fold, fold, fold, fold])).toEqual({ auc: 1, standardError: expect.closeTo(0.1, 9) });
    expect(pooledAuc([{ ...fold, labels: Int32Array.of(1, 1) }])).toBeNull();
  });
});
