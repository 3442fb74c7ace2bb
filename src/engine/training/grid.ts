import { LEAST_L1_SHARE } from '../solvers/penalty.js';
import type { Penalty } from '../solvers/problem.js';
import type { CrossValidation } from './events.js';

/** Descending lambdas, or how many to choose. */
export type Grid = number[] | { count: number };

/** Where no column relates to the target at all, the path is still drawn over a sensible range. */
const LEAST_LAMBDA_MAX = 1e-3;
const MOST_EXTENSIONS = 3;
/** The grid goes on while its last tenth still lowers the score by this share, and the score is not yet all but 0. */
const WORTHWHILE_FALL = 1e-3;
const NEGLIGIBLE_LOSS = 1e-3;

/** Geometric steps from `lambdaMax` down to where an L1 path would end. */
export function lambdaGrid(lambdaMax: number, { l1Ratio, factors }: Penalty, count: number, isWide: boolean): number[] {
  const share = Math.max(l1Ratio, LEAST_L1_SHARE);
  // A little above, so that rounding lets no weight in at the first point.
  const first = Math.max(1.0001 * lambdaMax, LEAST_LAMBDA_MAX);
  // A lightly penalized column raises the start, and must not raise the end with it.
  const lightest = factors?.reduce((least, factor) => (factor > 0 ? Math.min(least, factor) : least), 1) ?? 1;
  const span = share * lightest * (isWide ? 1e-2 : 1e-4);
  return Array.from({ length: count }, (_, index) => rounded(first * span ** (index / (count - 1))));
}

/** The lambdas that continue a grid of originally `count`, if its end cuts the cross-validated curve short. */
export function continuation({ lambdas, meanScores, bestIndex, score }: CrossValidation, count: number): number[] {
  const step = Math.ceil(count / 4);
  const last = lambdas.length - 1;
  if (bestIndex < last || lambdas.length >= count + MOST_EXTENSIONS * step) return [];
  const loss = (index: number): number => (score === 'auc' ? 1 - meanScores[index] : meanScores[index]);
  const fall = loss(Math.max(0, last - Math.ceil(count / 10))) - loss(last);
  if (loss(last) < NEGLIGIBLE_LOSS || fall < WORTHWHILE_FALL * loss(last)) return [];
  const ratio = (lambdas[last] / lambdas[0]) ** (1 / last);
  return Array.from({ length: step }, (_, index) => rounded(lambdas[last] * ratio ** (index + 1)));
}

function rounded(lambda: number): number {
  return Number(lambda.toPrecision(6));
}
