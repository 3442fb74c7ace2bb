import type { ThresholdChoice } from '../options.js';
import type { Predictions } from './predictions.js';
import { rankingOf } from './ranking.js';

/** With all three keys, so that it replaces an earlier choice. */
export function thresholdChoiceOf({ threshold, costRatio, recall }: ThresholdChoice): ThresholdChoice {
  return { threshold, costRatio, recall };
}

/** The threshold with the least expected cost, where a miss costs `ratio` false alarms. */
export function thresholdForCostRatio(ratio: number): number {
  return 1 / (1 + ratio);
}

/** The highest threshold at which `recall` of the positive rows' weight is found. Null where no row is positive. */
export function thresholdForRecall(predictions: Predictions, recall: number): number | null {
  const { scores, positive, positives } = rankingOf(predictions, 1);
  if (positives === 0) return null;
  // Rounding in the sums must not cost a row: 7 of 100 reach a recall of 0.07.
  const wanted = recall * positives * (1 - 1e-10);
  let at = scores.length - 1;
  for (let found = positive[at]; found < wanted && at > 0; found += positive[at]) at--;
  return scores[at];
}
