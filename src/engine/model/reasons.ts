import { UsageError } from '../errors.js';
import type { Cells } from '../table/table.js';
import { termName } from './effects.js';
import type { Predictor } from './model.js';
import { predictedClass, type Scorer } from './score.js';

const MOST_REASONS = 20;
/** A filled-in mean differs from the feature's by less. */
const ROUNDING = 1e-9;

export interface RowReason {
  name: string;
  /** Of the log-odds, against the average training row: of the positive class, or of the predicted one of several. */
  share: number;
}

export function checkReasons(reasons: unknown): void {
  if (Number.isInteger(reasons) && (reasons as number) >= 0 && (reasons as number) <= MOST_REASONS) return;
  throw new UsageError(`Option reasons: expected a whole number from 0 to ${MOST_REASONS}`);
}

/** For each row, the terms with the largest shares, by size. A term with no share is no reason. */
export function reasonsOf(
  model: Predictor,
  scorer: Scorer,
  table: Cells,
  probabilities: Float64Array,
  most: number,
): RowReason[][] {
  const { classes, weights, means } = model;
  const { termOf } = scorer.features;
  const reasons = Array.from({ length: table.rowCount }, (): RowReason[] => []);
  if (most === 0) return reasons;
  // Where each row's weights start.
  const starts = Int32Array.from(reasons, (_, row) =>
    classes.length === 2 ? 0 : predictedClass(probabilities, row, classes.length) * means.length,
  );
  const [sums, averages] = [new Float64Array(table.rowCount), new Float64Array(weights.length / means.length)];
  let visited = 0;
  scorer.score(table, undefined, (feature, { values, rows }) => {
    averages.forEach((_, k) => (averages[k] += weights[k * means.length + feature] * means[feature]));
    for (let at = 0; at < values.length; at++) {
      const row = rows ? rows[at] : at;
      sums[row] += weights[starts[row] + feature] * values[at];
    }
    if (termOf[scorer.weighted[++visited]] === termOf[feature]) return;
    const name = termName(model, termOf[feature]);
    for (let row = 0; row < sums.length; row++) {
      const [kept, share] = [reasons[row], sums[row] - averages[starts[row] / means.length]];
      if (Math.abs(share) <= Math.abs(kept[most - 1]?.share ?? ROUNDING)) continue;
      kept.splice(kept.findLastIndex((other) => Math.abs(other.share) >= Math.abs(share)) + 1, 0, { name, share });
      kept.length = Math.min(kept.length, most);
    }
    sums.fill(0);
    averages.fill(0);
  });
  return reasons;
}
