import { aucInterval, marginOfError, symmetricInterval, within } from './confidence.js';
import { Influence } from './influence.js';
import { classCountOf, judgedClasses, logLossOf, type Predictions } from './predictions.js';
import { aucOf } from './rank-scores.js';
import { rankingOf } from './ranking.js';
import { Sample } from './sample.js';
import type { Interval } from './scores.js';

/** The first model's score less the second's. */
export interface Difference {
  difference: number;
  /** Null where the rows are all one group. */
  interval: Interval | null;
  /** Whether the interval leaves out 0. */
  beyondNoise: boolean;
}

export interface PairedComparison {
  /** Null where the rows hold one class only. */
  auc: Difference | null;
  logLoss: Difference;
}

/** Compares two models on the same rows. `second` is laid out as `first.probabilities`, with the same order of classes. */
export function comparePredictions(first: Predictions, second: Float64Array): PairedComparison {
  const other = { ...first, probabilities: second };
  const sample = new Sample(first);
  const losses = sample.map((row) => logLossOf(first, row) - logLossOf(other, row));
  const logLoss = new Influence(sample).addMean(losses).estimate()!;
  return {
    auc: compareAuc(sample, [first, other]),
    logLoss: differenceOf(sample, logLoss.value, symmetricInterval(logLoss)),
  };
}

/** DeLong's paired test. */
function compareAuc(sample: Sample, models: Predictions[]): Difference | null {
  const paired = new Influence(sample);
  const apart = models.map(() => new Influence(sample));
  for (const label of judgedClasses(classCountOf(models[0]))) {
    const rankings = models.map((model) => rankingOf(model, label));
    const [first, second] = rankings.map(aucOf);
    if (!first || !second) continue;
    const strata = sample.partition(rankings[0].sides, 2);
    [first, second].forEach(({ value, residuals }, model) => apart[model].add(value, strata, residuals));
    const residuals = sample.map((row) => first.residuals[row] - second.residuals[row]);
    paired.add(first.value - second.value, strata, residuals);
  }
  const estimate = paired.estimate();
  if (!estimate) return null;
  // A perfect ranking has no residuals, so the doubt about it comes from its own interval.
  const [first, second] = apart.map((influence) => {
    const auc = influence.estimate()!;
    const [low, high] = auc.value * (1 - auc.value) < 1e-12 ? aucInterval(auc) : [auc.value, auc.value];
    return { below: auc.value - low, above: high - auc.value };
  });
  const { value } = estimate;
  const margin = marginOfError(estimate);
  const low = value - Math.hypot(margin, first.below, second.above);
  const high = value + Math.hypot(margin, first.above, second.below);
  return differenceOf(sample, value, within([low, high], value, -1, 1));
}

function differenceOf({ groupCount }: Sample, difference: number, interval: Interval): Difference {
  if (groupCount < 2) return { difference, interval: null, beyondNoise: false };
  return { difference, interval, beyondNoise: interval[0] > 0 || interval[1] < 0 };
}
