import { proportionError } from './confidence.js';
import { Influence } from './influence.js';
import { judgedClasses, logOddsOf, type Predictions, probabilitiesOfClass } from './predictions.js';
import { aucOf } from './rank-scores.js';
import { rank } from './ranking.js';
import { Sample } from './sample.js';

/** A fold's held-out rows. Weights and group numbers must mean the same in every fold. */
export interface FoldPredictions extends Predictions {
  /** Each class's share of the weight that the fold's model was fitted on. */
  trainShares: ArrayLike<number>;
}

/** Log-odds this near to the base rate's are a model without features, to the precision of a path. */
const BASE_RATE_TOLERANCE = 1e-4;

/**
 * The AUC of all folds' predictions together. Null where they hold one class only.
 *
 * A fold with more than its share of a class was predicted by a model that saw less of it, so plain pooling scores a
 * model without features below 0.5. Rows are therefore ranked by their log-odds less those of their fold's base rate,
 * which keeps the order within a fold and scores that model 0.5.
 */
export function pooledAuc(folds: FoldPredictions[]): { auc: number; standardError: number } | null {
  if (folds.length === 0) return null;
  const rowCount = folds.reduce((rows, { labels }) => rows + labels.length, 0);
  const pool = <Values extends Int32Array | Float64Array>(
    values: Values,
    partOf: (fold: FoldPredictions) => Values | undefined,
  ): Values => {
    let start = 0;
    for (const fold of folds) {
      values.set(partOf(fold) ?? [], start);
      start += fold.labels.length;
    }
    return values;
  };
  const labels = pool<Int32Array>(new Int32Array(rowCount), (fold) => fold.labels);
  const rowWeights = pool<Float64Array>(new Float64Array(rowCount).fill(1), (fold) => fold.rowWeights);
  const groups = folds[0].groups && pool<Int32Array>(new Int32Array(rowCount), (fold) => fold.groups);
  const sample = new Sample({ labels, rowWeights, groups });
  const influence = new Influence(sample);
  for (const label of judgedClasses(folds[0].trainShares.length)) {
    const evidence = pool<Float64Array>(new Float64Array(rowCount), (fold) => evidenceFor(fold, label));
    const ranking = rank(evidence, labels, label, rowWeights);
    const auc = aucOf(ranking);
    if (auc) influence.add(auc.value, sample.partition(ranking.sides, 2), auc.residuals);
  }
  const estimate = influence.estimate();
  return estimate && { auc: estimate.value, standardError: proportionError(estimate) };
}

function evidenceFor(fold: FoldPredictions, label: number): Float64Array {
  const baseRate = logOddsOf(fold.trainShares[label]);
  return probabilitiesOfClass(fold, label).map((probability) => {
    const evidence = logOddsOf(probability) - baseRate;
    return Math.abs(evidence) < BASE_RATE_TOLERANCE ? 0 : evidence;
  });
}
