import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { comparePredictions } from '../../../src/engine/evaluation/compare.js';
import { studentQuantile } from '../../../src/engine/evaluation/confidence.js';
import { evaluate } from '../../../src/engine/evaluation/evaluate.js';
import { aucOf, averagePrecisionOf } from '../../../src/engine/evaluation/rank-scores.js';
import { rankingOf } from '../../../src/engine/evaluation/ranking.js';
import { effectiveRows } from '../../../src/engine/evaluation/sample.js';
import { seededRandom } from '../../../src/engine/random.js';
import { CLASSES, near, patternedRows, twoClasses } from './simulation.js';

const scoresOf = (rows) => evaluate({ ...CLASSES, ...rows }).scores;
const width = ([low, high]) => high - low;
const perfect = (length) => {
  const labels = Int32Array.from({ length }, (_, row) => row % 2);
  return { labels, probabilities: twoClasses(labels) };
};

describe('agreement with R and pROC 1.19', () => {
  it.each([
    [60, [0.371812133339, 0.546957671958, 0.722103210576]],
    [500, [0.641789047017, 0.691733333333, 0.74167761965]],
  ])('ci.auc on %i rows', (length, expected) => {
    const { auc, intervals } = scoresOf(patternedRows(length));
    expect([intervals.auc[0], auc, intervals.auc[1]]).toEqual(near(expected));
  });

  it.each([
    [60, [-0.1292326781296, 0.0644178633147], [-0.0441223014714, 0.1127309059897], false],
    [500, [0.0348847395379, 0.0992866890335], [-0.05522362097581, -0.00259180308372], true],
  ])('paired roc.test, and the mean difference in loss, on %i rows', (length, auc, logLoss, beyondNoise) => {
    const rows = patternedRows(length);
    expect(comparePredictions(rows, rows.second)).toMatchObject({
      auc: { interval: near(auc), beyondNoise },
      logLoss: { interval: near(logLoss), beyondNoise },
    });
  });

  it('prop.test without correction, for 20 of 20', () => {
    expect(scoresOf(perfect(20)).intervals.accuracy).toEqual(near([0.838874841947, 1]));
  });

  it('qt', () => {
    expect([1, 2, 5, 29].map(studentQuantile)).toEqual(near([12.706205, 4.302653, 2.570582, 2.04523], 2));
  });
});

describe('intervals', () => {
  it('do not flatter a perfect score on few rows', () => {
    const { intervals } = scoresOf(perfect(20));
    // Wilson's bound for 10 of 10.
    for (const name of ['auc', 'averagePrecision', 'precision', 'recall']) {
      expect(intervals[name]).toEqual(near([10 / (10 + 1.959964 ** 2), 1], 6));
    }
    expect(intervals.kappa[0]).toBeLessThan(0.7);
    expect(intervals.logLoss[1]).toBeGreaterThan(0.1);
    expect(intervals.brier[1]).toBeGreaterThan(0.04);
    expect(intervals.calibrationSlope).toBeNull();
  });

  it('are no narrower for copies of each row, once the copies are a group', () => {
    const rows = patternedRows(500);
    const fourTimes = (values) => values.constructor.from([...values, ...values, ...values, ...values]);
    const copies = { labels: fourTimes(rows.labels), probabilities: fourTimes(rows.probabilities) };
    const grouped = scoresOf({ ...copies, groups: copies.labels.map((_, row) => -1000 * (row % 500)) }).intervals;
    for (const [name, interval] of Object.entries(scoresOf(rows).intervals)) {
      expect(width(grouped[name]) / width(interval), name).toBeCloseTo(1, 1);
      expect(width(scoresOf(copies).intervals[name]) / width(interval), name).toBeCloseTo(0.5, 1);
    }
  });

  it('are wide where a few rows carry the weight', () => {
    const rows = patternedRows(500);
    const rowWeights = Float64Array.from(rows.labels, (_, row) => (row < 6 ? 80 : 0.04));
    expect(effectiveRows(rowWeights)).toBeCloseTo((6 * 80 + 494 * 0.04) ** 2 / (6 * 80 ** 2 + 494 * 0.04 ** 2), 9);
    const { auc, accuracy } = scoresOf({ ...rows, rowWeights }).intervals;
    expect(Math.min(width(auc), width(accuracy))).toBeGreaterThan(0.6);
  });

  it('are absent for one group', () => {
    const rows = { ...patternedRows(60), groups: new Int32Array(60) };
    expect(new Set(Object.values(scoresOf(rows).intervals))).toEqual(new Set([null]));
    expect(comparePredictions(rows, rows.second).auc).toMatchObject({ interval: null, beyondNoise: false });
  });

  it('hold their score, have a width and keep to its range, whatever the rows', () => {
    const cases = fc.integer({ min: 2, max: 4 }).chain((classCount) => {
      const row = fc.record({
        label: fc.nat(classCount - 1),
        odds: fc.array(fc.constantFrom(1e-30, 0.1, 1, 2, 1e9), { minLength: classCount, maxLength: classCount }),
        weight: fc.constantFrom(1, 1, 0.1, 1e-7, 1000),
        group: fc.nat(8),
      });
      return fc.tuple(fc.array(row, { minLength: 1, maxLength: 30, size: 'max' }), fc.boolean(), fc.boolean());
    });
    fc.assert(
      fc.property(cases, ([rows, weighted, grouped]) => {
        const { intervals, ...scores } = scoresOf({
          classes: rows[0].odds.map((_, label) => `${label}`),
          probabilities: Float64Array.from(
            rows.flatMap(({ odds }) => odds.map((x) => x / odds.reduce((a, b) => a + b))),
          ),
          labels: Int32Array.from(rows, ({ label }) => label),
          rowWeights: weighted ? Float64Array.from(rows, ({ weight }) => weight) : undefined,
          groups: grouped ? Int32Array.from(rows, ({ group }) => group) : undefined,
        });
        const ranges = { kappa: [-1, 1], logLoss: [0, 35], brier: [0, 2], calibrationSlope: [-1e300, 1e300] };
        for (const [name, interval] of Object.entries(intervals)) {
          expect(scores[name], name).not.toBeNaN();
          if (!interval) continue;
          const [least, most] = ranges[name] ?? [0, 1];
          const ordered = [least - 1e-9, interval[0], scores[name], interval[1], most + 1e-9];
          expect(
            ordered.every((value, at) => at === 0 || ordered[at - 1] <= value),
            `${name} ${ordered.join()}`,
          ).toBe(true);
          if (!['logLoss', 'brier'].includes(name)) expect(width(interval), name).toBeGreaterThan(0);
        }
      }),
      { seed: 4, numRuns: 1000 },
    );
  });

  it('hold the scores of 100 classes that are ranked by chance, some of them with one row', () => {
    const random = seededRandom(2);
    const labels = Int32Array.from({ length: 3000 }, (_, row) => (row < 10 ? row : 10 + Math.floor(90 * random())));
    const probabilities = Float64Array.from({ length: 100 * labels.length }, () => (1 + (random() - 0.5) / 10) / 100);
    const { intervals } = scoresOf({ labels, probabilities, classes: Array.from({ length: 100 }, (_, k) => `${k}`) });
    for (const [name, truth] of Object.entries({ auc: 0.5, accuracy: 0.01, kappa: 0, recall: 0.01 })) {
      expect(intervals[name][0], name).toBeLessThan(truth);
      expect(intervals[name][1], name).toBeGreaterThan(truth);
      expect(width(intervals[name]), name).toBeLessThan(0.1);
    }
  });

  it.each([aucOf, averagePrecisionOf])("rest on the score's derivative by each row's weight: %o", (scoreOf) => {
    const rows = { ...patternedRows(60), rowWeights: Float64Array.from({ length: 60 }, (_, row) => 1 + (row % 4)) };
    const ranking = rankingOf(rows, 1);
    const { value, residuals } = scoreOf(ranking);
    rows.labels.forEach((label, row) => {
      const rowWeights = rows.rowWeights.with(row, rows.rowWeights[row] + 1e-6);
      const derivative = (scoreOf(rankingOf({ ...rows, rowWeights }, 1)).value - value) / 1e-6;
      expect(residuals[row] / (label ? ranking.positives : ranking.negatives)).toBeCloseTo(derivative, 6);
    });
  });
});

describe('a paired comparison', () => {
  it('finds no difference between a model and itself', () => {
    const rows = patternedRows(60);
    const none = { difference: 0, interval: [0, 0], beyondNoise: false };
    expect(comparePredictions(rows, rows.probabilities)).toEqual({ auc: none, logLoss: none });
  });

  it('needs more than a few rows to tell a perfect ranking from none', () => {
    const against = (length) => comparePredictions(perfect(length), new Float64Array(2 * length).fill(0.5)).auc;
    expect(against(6)).toMatchObject({ difference: 0.5, beyondNoise: false });
    expect(against(40)).toMatchObject({ difference: 0.5, beyondNoise: true });
  });
});
