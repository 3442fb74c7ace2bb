import { UsageError } from '../errors.js';
import { pooled, type Pool } from '../evaluation/pooling.js';
import { thresholdForCostRatio, thresholdForRecall } from '../evaluation/thresholds.js';
import { DEFAULT_THRESHOLD } from '../model/model.js';
import type { ThresholdChoice } from '../options.js';
import type { Preparation } from '../preparation/prepare.js';

export function checkThresholdChoice({ threshold, costRatio, recall }: ThresholdChoice, classCount: number): void {
  if (classCount === 2 || (threshold ?? costRatio ?? recall) === undefined) return;
  throw new UsageError('A threshold needs two classes. Name the positive one, to fit it against the rest.');
}

/** Undefined with more than two classes. No test row has a say in it. */
export async function chooseThreshold(
  { threshold = DEFAULT_THRESHOLD, costRatio, recall }: ThresholdChoice,
  { recipe, training }: Preparation,
  outOfFold: () => Promise<Pool>,
): Promise<number | undefined> {
  if (recipe.classCount > 2) return undefined;
  if (recall !== undefined) return thresholdForRecall(pooled(await outOfFold()), recall) ?? threshold;
  if (costRatio === undefined) return threshold;
  // Balancing has already made a miss count for more, by the odds against the positive class.
  const [negatives, positives] = training.classTotals;
  return thresholdForCostRatio(recipe.balanced ? (costRatio * positives) / negatives : costRatio);
}
