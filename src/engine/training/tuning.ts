import { DataError } from '../errors.js';
import { classCounts, foldRows, type Split } from '../evaluation/split.js';
import { count, type Note } from '../notes.js';
import { l1RatiosOf, type TrainOptions } from '../options.js';
import type { Preparation } from '../preparation/prepare.js';
import { SOLVERS } from '../solvers/capabilities.js';
import { lambdaOfVariance } from '../strength.js';
import type { CrossValidation } from './events.js';
import type { Job } from './executor.js';
import { Search } from './search.js';

/** Settles the strength and the mix of a run: as the options fix them, or by cross-validation. */
export class Tuning {
  /** The strength that the options fix, if they do. */
  readonly fixedLambda: number | undefined;
  /** The search under way, and in the end the best one. */
  search: Search;
  readonly notes: Note[] = [];
  private readonly folds: Split[];

  constructor(
    private readonly preparation: Preparation,
    private readonly options: TrainOptions,
  ) {
    const { inputs, recipe, split } = preparation;
    this.fixedLambda = fixedLambda(options, preparation.training.observations);
    this.folds = this.fixedLambda === undefined ? this.makeFolds() : [];
    this.search = new Search(inputs, recipe, split.train);
  }

  /** Returns the index of the chosen lambda in `search`. */
  async choose(job: Job): Promise<number> {
    if (this.fixedLambda !== undefined) {
      this.search.lambdas = [this.fixedLambda];
      this.search.replay(job);
      return 0;
    }
    const curve = await this.searchMixes(job);
    return this.options.rule === 'best' ? curve.bestIndex : curve.oneStandardErrorIndex;
  }

  /** Every mix is judged on the same folds. */
  private async searchMixes(job: Job): Promise<CrossValidation> {
    const { options } = this;
    const { inputs, recipe, split } = this.preparation;
    const grid = SOLVERS[options.solver].strengths?.toReversed() ?? { count: options.lambdaCount };
    const sign = options.score === 'auc' ? -1 : 1;
    const mixes: NonNullable<CrossValidation['mixes']> = [];
    let best: { search: Search; curve: CrossValidation; loss: number } | undefined;
    for (const l1Ratio of l1RatiosOf(options)) {
      const search = (this.search = new Search(inputs, { ...recipe, l1Ratio }, split.train));
      const curve = await search.run(job, this.folds, grid, options.score);
      const score = curve.meanScores[curve.bestIndex];
      mixes.push({ l1Ratio, score });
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
    const { recipe, split, target } = this.preparation;
    const counts = classCounts(recipe.labels, recipe.classCount, split.train);
    // Every fold then holds out at least two classes.
    const most = counts.toSorted()[recipe.classCount - 2];
    const scarce = `"${target.classes[counts.indexOf(most)]}" has only ${count(most, 'training row')}`;
    if (most < 2) {
      throw new DataError('too-few-rows', `Cross-validation is impossible: ${scarce}. Add rows, or give a lambda.`);
    }
    const folds = Math.min(this.options.folds, most);
    if (folds < this.options.folds) {
      const message = `${folds} folds instead of ${this.options.folds}, because ${scarce}. The scores are rough.`;
      this.notes.push({ code: 'fewer-folds', message });
    }
    return foldRows(recipe, split.train, folds);
  }
}

function fixedLambda({ penalty, lambda, variance, c }: TrainOptions, rows: number): number | undefined {
  if (penalty === 'none') return 0;
  if (variance !== undefined) return lambdaOfVariance(penalty === 'l2' ? 'gauss' : 'laplace', variance, rows);
  return c === undefined ? lambda : 1 / (rows * c);
}
