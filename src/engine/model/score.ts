import { Evaluator, withoutGaps } from '../features/evaluator.js';
import { Features } from '../features/features.js';
import { RowSubset } from '../features/row-subset.js';
import { ColumnBuffer } from '../table/column-buffer.js';
import { levelMatcher } from '../table/levels.js';
import { withoutCodes } from '../table/missing-codes.js';
import type { Numbers } from '../table/sparsity.js';
import type { Cells } from '../table/table.js';
import { DEFAULT_THRESHOLD, type Predictor } from './model.js';
import { neededInputs, weightedFeatures } from './weights.js';

export interface RowScores {
  /** At `row * classCount + class`. */
  probabilities: Float64Array;
  /** At `row * intercepts.length + k`: of the positive class, or with more classes the input of the softmax. */
  logOdds: Float64Array;
  /** By column, the levels that the model does not name. See `UNSEEN_RULE`. */
  unseen: Map<string, { rows: number; levels: string[] }>;
}

export const UNSEEN_RULE =
  "Such a level takes the column's average effect, or counts as (other) where rare levels were pooled.";

/** The one way in which rows are scored. */
export class Scorer {
  readonly features: Features;
  /** The features with a weight, and the inputs that they read. */
  readonly weighted: number[];
  readonly inputs: Predictor['inputs'];

  constructor(private readonly model: Predictor) {
    this.features = new Features(model);
    this.weighted = weightedFeatures(model);
    this.inputs = neededInputs(model, this.features);
  }

  /** Scores `rows` (ascending; all if not given) of a table that was read as `inputs`. `visit` sees each feature. */
  score(
    table: Cells,
    rows: Int32Array = new Int32Array(table.rowCount).map((_, row) => row),
    visit?: (feature: number, values: Numbers) => void,
  ): RowScores {
    const { inputs, intercepts, weights, means } = this.model;
    const subset = new RowSubset(table, rows);
    const byName = new Map(table.columns.map((column) => [column.name, column]));
    for (const input of this.inputs) {
      if (input.kind === 'number' && input.missingCodes)
        byName.set(input.name, withoutCodes(byName.get(input.name)!, input.missingCodes, table.rowCount));
    }
    const columns = inputs.map(({ name }) => byName.get(name)!);
    const evaluator = new Evaluator(subset, inputs, columns);
    const buffer = new ColumnBuffer(rows.length);
    const outputs = intercepts.length;
    const logOdds = new Float64Array(rows.length * outputs).map((_, at) => intercepts[at % outputs]);
    for (const feature of this.weighted) {
      const read = withoutGaps(evaluator.evaluate(this.features.expression(feature), buffer), means[feature]);
      visit?.(feature, read);
      for (let k = 0; k < outputs; k++) addTo(logOdds, outputs, k, weights[k * means.length + feature], read);
    }

    const unseen: RowScores['unseen'] = new Map();
    for (const input of this.inputs) {
      const column = byName.get(input.name);
      // A text that is read for its words has no levels.
      if (input.kind !== 'text' || column?.kind !== 'text' || input.levels.length === 0) continue;
      const [counts, match] = [subset.levelCounts(column), levelMatcher(input.levels, input.matchCase ?? false)];
      const codes = [...counts.keys()].filter((code) => counts[code] > 0 && match(column.levels[code]) < 0);
      const total = codes.reduce((sum, code) => sum + counts[code], 0);
      if (total > 0) unseen.set(input.name, { rows: total, levels: codes.map((code) => column.levels[code]) });
    }
    return { probabilities: probabilitiesOf(logOdds, outputs), logOdds, unseen };
  }
}

function addTo(logOdds: Float64Array, outputs: number, k: number, weight: number, { values, rows }: Numbers): void {
  if (weight === 0) return;
  for (let at = 0; at < values.length; at++) logOdds[(rows ? rows[at] : at) * outputs + k] += weight * values[at];
}

/** The index of a row's most probable class. Of two classes, the positive one is predicted from the threshold up. */
export function predictedClass(
  probabilities: ArrayLike<number>,
  row: number,
  classCount: number,
  threshold: number = DEFAULT_THRESHOLD,
): number {
  const start = row * classCount;
  if (classCount === 2) return probabilities[start + 1] >= threshold ? 1 : 0;
  let best = 0;
  for (let k = 1; k < classCount; k++) if (probabilities[start + k] > probabilities[start + best]) best = k;
  return best;
}

export function probabilitiesOf(logOdds: Float64Array, stride: number): Float64Array {
  if (stride === 1) {
    // Each class from its own exponential, so that a tiny probability keeps its digits.
    return new Float64Array(logOdds.length * 2).map((_, i) => 1 / (1 + Math.exp(logOdds[i >> 1] * (i & 1 ? -1 : 1))));
  }
  const probabilities = new Float64Array(logOdds.length);
  for (let start = 0; start < logOdds.length; start += stride) {
    const end = start + stride;
    let largest = -Infinity;
    let total = 0;
    for (let i = start; i < end; i++) largest = Math.max(largest, logOdds[i]);
    for (let i = start; i < end; i++) total += probabilities[i] = Math.exp(logOdds[i] - largest);
    for (let i = start; i < end; i++) probabilities[i] /= total;
  }
  return probabilities;
}
