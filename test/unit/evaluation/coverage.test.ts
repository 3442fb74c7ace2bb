import { describe, expect, it } from 'vitest';
import { comparePredictions } from '../../../src/engine/evaluation/compare.js';
import { coverage, trueScores } from './simulation.js';

const TRIALS = 1000;
const DESIGNS = {
  '200 independent rows': { groups: 200 },
  '40 rows with 12 positives': { groups: 40, stratified: true },
  '30 groups that share their outcome': { groups: 30, size: 5, shared: 1, correlation: 0.5 },
  '30 groups with correlated outcomes': { groups: 30, size: 5, shared: 0.6, correlation: 0.5 },
  '100 groups that share their outcome': { groups: 100, size: 3, shared: 1, correlation: 0.5 },
  '100 uneven groups with correlated outcomes': { groups: 100, size: 3, uneven: true, shared: 0.6, correlation: 0.5 },
  '300 weighted rows': { groups: 300, skew: 1 },
};

describe('95% intervals', () => {
  it('are judged against the binormal AUC', () => {
    // The standard normal distribution function at 1.
    expect(trueScores({ gap: Math.SQRT2 }).auc).toBeCloseTo(0.841344746, 6);
  });

  it.each(Object.entries(DESIGNS))('hold the true scores of %s', (_, design) => {
    const { auc, ...others } = coverage(design, TRIALS);
    expect(auc).toBeGreaterThanOrEqual(92);
    expect(auc).toBeLessThanOrEqual(98);
    // A recall of 12 rows has 13 values, so Wilson's coverage swings by several points with the truth.
    expect(Object.entries(others).filter(([, held]) => !(held >= 90))).toEqual([]);
  });

  it.each(Object.entries(DESIGNS))('hold the true differences of two models on %s', (_, design) => {
    const { gap = 1.2 } = design;
    const [first, second] = [gap, gap / Math.SQRT2].map((each) => trueScores({ gap: each }));
    const truth = { auc: first.auc - second.auc, logLoss: first.logLoss - second.logLoss };
    const held = coverage(design, TRIALS, truth, (rows) => {
      const { auc, logLoss } = comparePredictions(rows, rows.second);
      return { auc: auc?.interval, logLoss: logLoss.interval };
    });
    expect(Object.entries(held).filter(([, share]) => !(share >= 92 && share <= 98))).toEqual([]);
  });
});
