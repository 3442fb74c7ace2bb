import type { Resampling } from '../evaluation/split.js';
import { Encoding, learnFormula } from '../features/encoding.js';
import type { Features } from '../features/features.js';
import { RowSubset } from '../features/row-subset.js';
import type { TrainOptions } from '../options.js';
import type { Penalty, Problem } from '../solvers/problem.js';
import type { Cells } from '../table/table.js';
import { classTotals, type Weighting, weightsOf } from './row-weights.js';

/** All that a worker needs, beside the table of inputs, to fit any of its rows. */
export interface Recipe extends Weighting, Resampling {
  /** Its penalty factors name their columns and features exactly. */
  options: TrainOptions;
  l1Ratio: number;
}

/** A recipe applied to some rows. Terms, means, scales and class weights come from those rows alone. */
export class TrainingSet {
  readonly encoding: Encoding;
  readonly problem: Problem;
  readonly classTotals: Float64Array;

  /** With `termRows`, the terms come from there, so that subsamples of those rows can share one list of features. */
  constructor(
    private readonly table: Cells,
    readonly recipe: Recipe,
    readonly rows: Int32Array,
    termRows: Int32Array = rows,
  ) {
    this.classTotals = classTotals(recipe, rows);
    const formula = learnFormula(new RowSubset(table, termRows), recipe.labels, recipe.options);
    this.encoding = new Encoding(formula, new RowSubset(table, rows), weightsOf(recipe, rows, this.classTotals));
    this.problem = this.problemOf(rows);
  }

  /** The rows' total given weight, which is their number where none is given. */
  get observations(): number {
    return this.classTotals.reduce((sum, total) => sum + total, 0);
  }

  get penalty(): Penalty {
    const { l1Ratio, options } = this.recipe;
    const { features } = this.encoding;
    return { l1Ratio, factors: factorsOf(features, options), groups: options.grouped ? features.termOf : undefined };
  }

  /** Any rows of the table, encoded as the training rows are. */
  problemOf(rows: Int32Array): Problem {
    const { labels, classCount } = this.recipe;
    return {
      design: this.encoding.design(rows === this.rows ? undefined : new RowSubset(this.table, rows)),
      labels: rows.map((row) => labels[row]),
      classCount,
      rowWeights: weightsOf(this.recipe, rows, this.classTotals),
    };
  }
}

/** The multiplier of each feature's penalty: its own, or else its column's. */
export function factorsOf(features: Features, { penaltyFactor }: TrainOptions): Float64Array | undefined {
  if (penaltyFactor.length === 0) return undefined;
  const factors = new Map(penaltyFactor.map(({ name, factor }) => [name, factor]));
  return Float64Array.from(
    features.names(),
    (name, at) => factors.get(name) ?? factors.get(features.input(at).name) ?? 1,
  );
}
