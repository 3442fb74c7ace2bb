import { Workspace } from '../kernels/workspace.js';
import { Coordinates } from '../solvers/newton/coordinates.js';
import { LogLoss } from '../solvers/newton/log-loss.js';
import type { Problem } from '../solvers/problem.js';
import type { CrossValidation, PathPoint } from '../training/events.js';
import { errorRate, meanAuc } from './evaluate.js';
import { pooledAuc, type FoldPredictions } from './pooling.js';
import type { Outcomes } from './predictions.js';

export interface FoldScores {
  /** One for each lambda. */
  scores: number[];
  /** The weight of the held-out rows; 0 where they cannot be scored. */
  weight: number;
  /** The held-out rows' at each lambda, where the folds are to be pooled. */
  predictions?: FoldPredictions[];
}

/** Scores a whole path on held-out rows, with the solver's kernels. NaN where AUC has only one class to go by. */
export function scorePath(
  heldOut: Problem,
  points: PathPoint[],
  score: CrossValidation['score'],
  keep?: (probabilities: Float64Array) => void,
): number[] {
  const workspace = new Workspace('single');
  const loss = new LogLoss(workspace, heldOut);
  const { matrix, outputs } = loss;
  const coordinates = new Coordinates(workspace, matrix, outputs);
  const weights = workspace.doubles(coordinates.capacity);
  const { labels, rowWeights, classCount } = heldOut;
  return points.map(({ indices, values, intercepts }) => {
    coordinates.clear();
    intercepts.forEach((intercept, k) => (weights[coordinates.add(matrix.interceptColumn, k)] = intercept));
    for (let at = 0; at < indices.length; at++) {
      const slot = coordinates.addWeight(indices[at]);
      weights[slot] = values[at];
      weights[coordinates.outputs[slot]] -= values[at] * matrix.shifts[coordinates.columns[slot]];
    }
    const logLoss = loss.evaluate(coordinates, weights);
    if (score === 'log-loss') return logLoss;
    const probabilities = new Float64Array(labels.length * classCount);
    for (let row = 0; row < labels.length; row++) {
      probabilities[row * classCount] = 1 - loss.probabilities[row];
      for (let k = 0; k < outputs; k++)
        probabilities[(row + 1) * classCount - outputs + k] = loss.probabilities[k * matrix.rows + row];
    }
    keep?.(probabilities);
    const predictions = { probabilities, labels, rowWeights };
    return score === 'error' ? errorRate(predictions) : (meanAuc(predictions) ?? NaN);
  });
}

/**
 * The weighted mean over the finished folds, and its standard error, as glmnet takes them.
 * With the `outcomes` of the folds' rows, it is instead the AUC of all their predictions together.
 */
export function summarizeFolds(
  done: FoldScores[],
  folds: number,
  lambdas: number[],
  score: CrossValidation['score'],
  outcomes?: Outcomes,
): CrossValidation {
  const scored = done.filter(({ weight }) => weight > 0);
  const total = scored.reduce((sum, { weight }) => sum + weight, 0) || 1;
  const mean = (term: (scores: number[]) => number): number =>
    scored.reduce((sum, { scores, weight }) => sum + weight * term(scores), 0) / total;
  const pools =
    outcomes &&
    lambdas.map((_, index) => pooledAuc({ outcomes, folds: done.map(({ predictions }) => predictions![index]) }));
  const meanScores = lambdas.map((_, index) => pools?.[index]?.auc ?? mean((scores) => scores[index]));
  const standardErrors = meanScores.map(
    (centre, index) =>
      pools?.[index]?.standardError ??
      Math.sqrt(mean((scores) => (scores[index] - centre) ** 2) / Math.max(scored.length - 1, 1)),
  );
  const losses = meanScores.map((value) => (score === 'auc' ? -value : value));
  const least = Math.min(...losses);
  // Of scores that differ by rounding alone, the simplest model wins.
  const within = (margin: number): number => losses.findIndex((loss) => loss <= least + margin + 1e-7);
  const bestIndex = within(0);
  const oneStandardErrorIndex = within(standardErrors[bestIndex]);
  return {
    score,
    folds,
    foldsDone: done.length,
    lambdas,
    meanScores,
    standardErrors,
    bestIndex,
    oneStandardErrorIndex,
  };
}
