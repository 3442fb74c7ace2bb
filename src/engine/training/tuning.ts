import { cross, sum } from 'd3-array';
import { DataError } from '../errors.js';
import { joined, type FoldPredictions, type Pool } from '../evaluation/pooling.js';
import { possibleFolds, type Split } from '../evaluation/split.js';
import type { Note } from '../notes.js';
import { l1RatiosOf } from '../options.js';
import { classTotals, outcomesOf } from '../preparation/row-weights.js';
import type { Lineage, Recipe } from '../preparation/training-set.js';
import { SOLVERS } from '../solvers/capabilities.js';
import { hasStrength, lambdaOfVariance } from '../strength.js';
import type { Table } from '../table/table.js';
import type { CrossValidation } from './events.js';
import { type Job, submit } from './executor.js';
import { Search } from './search.js';

/** Those of glmnet. */
const GAMMAS = [1, 0.75, 0.5, 0.25, 0];

/** Settles the strength and the mix of a run: as the options fix them, or by cross-validation. */
export class Tuning {
  /** The strength that the options fix, if they do. */
  readonly fixedLambda: number | undefined;
  /** The search under way, and in the end the best one. */
  search: Search;
  readonly notes: Note[] = [];
  private folds?: Split[];

  /** It learns from `rows` of a table of inputs, and from no others. */
  constructor(
    private readonly inputs: Table,
    private readonly recipe: Recipe,
    private readonly rows: Int32Array,
    private readonly classes: string[],
    private readonly lineage?: Lineage,
  ) {
    this.fixedLambda = fixedLambda(recipe, rows);
    if (this.fixedLambda === undefined) this.makeFolds();
    this.search = new Search(inputs, recipe, rows);
  }

  /** What the fit at one lambda of the search says of other rows. */
  predict(job: Job, index: number, { train: rows, test: heldOut }: Split): Promise<FoldPredictions> {
    const { recipe, lambdas } = this.search;
    return submit(job, this.inputs, { kind: 'predict', recipe, rows, heldOut, lambda: lambdas[index] });
  }

  /** Each row as predicted at one lambda by the fold that did not see it. */
  async outOfFold(job: Job, index: number): Promise<Pool> {
    const splits = this.makeFolds();
    const folds = await Promise.all(splits.map((split) => this.predict(job, index, split)));
    return {
      folds,
      outcomes: outcomesOf(
        this.recipe,
        joined(
          Int32Array,
          splits.map(({ test }) => test),
        ),
      ),
    };
  }

  /** Returns the index of the chosen lambda in `search`. */
  async choose(job: Job): Promise<number> {
    if (this.fixedLambda !== undefined) {
      this.search.lambdas = [this.fixedLambda];
      this.search.replay(job);
      return 0;
    }
    const curve = await this.searchMixes(job);
    return this.recipe.options.rule === 'best' ? curve.bestIndex : curve.oneStandardErrorIndex;
  }

  /** Every mix is judged on the same folds. */
  private async searchMixes(job: Job): Promise<CrossValidation> {
    const { inputs, recipe, rows } = this;
    const { options } = recipe;
    const grid = SOLVERS[options.solver].strengths?.toReversed() ?? { count: options.lambdaCount };
    const sign = options.score === 'auc' ? -1 : 1;
    const mixes: NonNullable<CrossValidation['mixes']> = [];
    let best: { search: Search; curve: CrossValidation; loss: number } | undefined;
    const gammas = options.relax === 'auto' ? GAMMAS : [options.relax];
    for (const [l1Ratio, gamma] of cross(l1RatiosOf(options), gammas)) {
      const search = (this.search = new Search(inputs, { ...recipe, l1Ratio, gamma }, rows, this.lineage));
      const curve = await search.run(job, this.makeFolds(), grid, options.score);
      const score = curve.meanScores[curve.bestIndex];
      mixes.push({ l1Ratio, gamma, score });
      if (!best || sign * score < best.loss) best = { search, curve, loss: sign * score };
    }
    const { search, curve } = best!;
    if (mixes.length === 1) return curve;
    if (search !== this.search) (this.search = search).replay(job);
    search.curve = { ...curve, mixes };
    job.onEvent({ type: 'cross-validation', curve: search.curve });
    return curve;
  }

  private makeFolds(): Split[] {
    if (this.folds) return this.folds;
    const { recipe } = this;
    const { folds, shortage } = possibleFolds(recipe, this.rows, recipe.options.folds, this.classes);
    if (folds.length < 2) {
      const cure = this.fixedLambda === undefined ? 'give a lambda' : 'set the threshold by hand';
      const untie = recipe.groups
        ? ' If the rows do not belong together, say so in the Data tab or with --independent-rows.'
        : '';
      throw new DataError('too-few-rows', `Cross-validation is impossible: ${shortage}. Add rows, or ${cure}.${untie}`);
    }
    if (shortage) {
      const message = `${folds.length} folds instead of ${recipe.options.folds}, because ${shortage}. The scores are rough.`;
      this.notes.push({ code: 'fewer-folds', message });
    }
    return (this.folds = folds);
  }
}

/** A variance or a C means another lambda for another number of rows. */
export function fixedLambda(recipe: Recipe, rows: Int32Array): number | undefined {
  const { penalty, lambda, variance, c } = recipe.options;
  if (!hasStrength(penalty)) return 0;
  if ((variance ?? c) === undefined) return lambda;
  const observations = sum(classTotals(recipe, rows));
  return c ? 1 / (observations * c) : lambdaOfVariance(penalty === 'l2' ? 'gauss' : 'laplace', variance!, observations);
}
