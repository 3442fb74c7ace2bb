import { encodedDesign, type Encoding, type EncodingRules, learnEncoding } from '../features/encoding.js';
import { RowSubset } from '../features/row-subset.js';
import type { TrainOptions } from '../options.js';
import type { Penalty, Problem } from '../solvers/problem.js';
import type { Table } from '../table/table.js';
import { classTotals, type Weighting, weightsOf } from './row-weights.js';

/** All that a worker needs, beside the table, to fit any of its rows. */
export interface Recipe extends Weighting, EncodingRules, Pick<TrainOptions, 'grouped' | 'solver' | 'epochs' | 'seed'> {
  l1Ratio: number;
  /** Penalty factors, by the name of a column or of a single feature. */
  factors: Map<string, number>;
}

/** A recipe applied to some rows. Means, scales, levels and class weights come from those rows alone. */
export class Training {
  readonly encoding: Encoding;
  readonly problem: Problem;
  readonly classTotals: Float64Array;

  constructor(
    private readonly table: Table,
    private readonly recipe: Recipe,
    rows: Int32Array,
    levelRows?: Int32Array,
  ) {
    this.classTotals = classTotals(recipe, rows);
    const rowWeights = weightsOf(recipe, rows, this.classTotals);
    const subset = new RowSubset(table, rows);
    this.encoding = learnEncoding(subset, recipe, rowWeights, levelRows && new RowSubset(table, levelRows));
    this.problem = this.problemOf(rows, subset);
  }

  /** The rows' total given weight, which is their number where none is given. */
  get observations(): number {
    return this.classTotals.reduce((sum, total) => sum + total, 0);
  }

  get penalty(): Penalty {
    const { l1Ratio, factors, grouped } = this.recipe;
    const { features, sources } = this.encoding;
    return {
      l1Ratio,
      factors:
        factors.size > 0
          ? Float64Array.from(features, ({ name, column }) => factors.get(name) ?? factors.get(column) ?? 1)
          : undefined,
      groups: grouped ? Int32Array.from(sources, ({ column }) => column) : undefined,
    };
  }

  /** Any rows of the table, encoded as the training rows are. */
  problemOf(rows: Int32Array, subset: RowSubset = new RowSubset(this.table, rows)): Problem {
    const { labels, classCount } = this.recipe;
    return {
      design: encodedDesign(subset, this.encoding),
      labels: rows.map((row) => labels[row]),
      classCount,
      rowWeights: weightsOf(this.recipe, rows, this.classTotals),
    };
  }
}
