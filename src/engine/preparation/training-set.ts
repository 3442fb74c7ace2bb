import type { Resampling } from '../evaluation/split.js';
import { Encoding, learnFormula } from '../features/encoding.js';
import type { Features } from '../features/features.js';
import { RowSubset } from '../features/row-subset.js';
import type { Term } from '../features/terms/index.js';
import type { TrainOptions } from '../options.js';
import { onlyFeatures } from '../solvers/objective.js';
import type { Penalty, Problem } from '../solvers/problem.js';
import type { Cells } from '../table/table.js';
import { boundsOf, offsetFeature } from './constraints.js';
import { stableFeatures } from './stable-set.js';
import { learnShapes } from './shapes/learn.js';
import { withShapes } from './shapes/pilot.js';
import { classTotals, type Weighting, weightsOf } from './row-weights.js';

/** All that a worker needs, beside the table of inputs, to fit any of its rows. */
export interface Recipe extends Weighting, Resampling {
  /** Its penalty factors and shapes name their columns and features exactly. */
  options: TrainOptions;
  l1Ratio: number;
  /** The share of the penalized solution in a relaxed fit. */
  gamma?: number;
}

/** Where a training set's terms come from. */
export interface Lineage {
  /** If not from its own rows: so subsamples can share one list of features. */
  termRows?: Int32Array;
  /** The curves and pairs that have been learned from those rows already. */
  shapes?: Term[];
  /** The same for the stable set. */
  stable?: number[];
}

/** A recipe applied to some rows. Terms, means, scales and class weights come from those rows alone. */
export class TrainingSet {
  readonly encoding: Encoding;
  readonly problem: Problem;
  readonly classTotals: Float64Array;
  readonly shapes: Term[];
  readonly stable?: number[];

  constructor(
    private readonly table: Cells,
    readonly recipe: Recipe,
    readonly rows: Int32Array,
    { termRows = rows, shapes, stable }: Lineage = {},
  ) {
    this.classTotals = classTotals(recipe, rows);
    const evidence = new RowSubset(table, termRows);
    const formula = learnFormula(evidence, recipe.labels, recipe.options);
    this.shapes = shapes ?? learnShapes(formula, evidence, recipe);
    this.encoding = new Encoding(
      withShapes(formula, this.shapes),
      new RowSubset(table, rows),
      weightsOf(recipe, rows, this.classTotals),
    );
    if (recipe.options.stableSet)
      this.stable = stable ?? stableFeatures(recipe, rows, (some) => this.problemOf(some), this.penalty);
    this.problem = this.stable ? onlyFeatures(this.problemOf(rows), this.stable) : this.problemOf(rows);
  }

  /** What a task on the same rows need not learn again. */
  get lineage(): Lineage {
    return { shapes: this.shapes, stable: this.stable };
  }

  /** The rows' total given weight, which is their number where none is given. */
  get observations(): number {
    return this.classTotals.reduce((sum, total) => sum + total, 0);
  }

  get penalty(): Penalty {
    const { l1Ratio, options } = this.recipe;
    const { features, moments } = this.encoding;
    const [bounds, offset] = [boundsOf(features, moments.scales, options), offsetFeature(features, options)];
    const given = factorsOf(features, options, l1Ratio);
    const penalty = { l1Ratio, factors: given, bounds, groups: options.grouped ? features.termOf : undefined };
    if (options.standardize && offset < 0) return penalty;
    // A weight in its own units is the standardized one over the scale.
    const [factors, ridgeFactors] = [1, 2].map((power) =>
      moments.scales.map((scale, at) =>
        at === offset ? 0 : (given?.[at] ?? 1) / (options.standardize ? 1 : scale || 1) ** power,
      ),
    );
    return { ...penalty, factors, ridgeFactors };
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

/** The multiplier of each feature's penalty: its term's, times the user's for it or else for its only column. */
export function factorsOf(
  features: Features,
  { penaltyFactor }: TrainOptions,
  l1Ratio: number,
): Float64Array | undefined {
  const factors = Float64Array.from(features.termOf, (_, feature) => features.penaltyFactor(feature) ** (2 - l1Ratio));
  if (penaltyFactor.length === 0) return factors.some((factor) => factor !== 1) ? factors : undefined;
  const given = new Map(penaltyFactor.map(({ name, factor }) => [name, factor]));
  features.names().forEach((name, at) => {
    const ofColumn = features.term(at).inputs.length === 1 ? given.get(features.input(at).name) : undefined;
    factors[at] *= given.get(name) ?? ofColumn ?? 1;
  });
  return factors;
}
