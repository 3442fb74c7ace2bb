import { DataError, UsageError } from '../errors.js';
import { classCounts, foldRows, type Split, subsample } from '../evaluation/split.js';
import type { DataSummary, Model } from '../model/model.js';
import { count, type Note } from '../notes.js';
import { l1RatiosOf, type TrainOptions } from '../options.js';
import { type Preparation, prepare } from '../preparation/prepare.js';
import { heldOutSet, readTestSet, type TestReader, type TestSet } from '../preparation/test-set.js';
import { outputCount } from '../solvers/problem.js';
import { SWARM_STRENGTHS } from '../solvers/swarm.js';
import { lambdaOfVariance } from '../strength.js';
import type { Table } from '../table/table.js';
import { judge, parametersOf } from './assemble.js';
import type { Comparison, CrossValidation, Fit, PathPoint, RunSummary } from './events.js';
import { type Job, submit } from './executor.js';
import { convergenceNotes, signalNotes } from './fit-notes.js';
import { toPathPoint } from './path-point.js';
import { Search } from './search.js';
import { SelectionCounts } from './stability.js';
import type { Results } from './tasks.js';

export interface Origin extends Pick<DataSummary, 'file' | 'testFile' | 'sha256'> {
  /** Replaces the split by a second file. */
  readTest?: TestReader;
}

/** Inverting the Hessian takes the cube of the number of weights. Posterior intervals follow the slider. */
const MOST_WEIGHTS = { standardErrors: 2000, posterior: 500 };
const STABILITY_UPDATES = 20;

/** One training of a table: its preparation, its path and the models along it. */
export class Run {
  readonly summary: RunSummary;
  private readonly preparation: Preparation;
  /** The strength that the options fix, if they do. */
  private readonly lambda: number | undefined;
  private readonly folds: Split[];
  private testSet: TestSet;
  private search: Search;
  private selections?: SelectionCounts;
  private last?: { index: number; result: Results['exact'] };

  constructor(
    private readonly table: Table,
    private options: TrainOptions,
    private readonly origin: Origin = {},
  ) {
    this.preparation = prepare(table, origin.readTest ? { ...options, testFraction: 0 } : options);
    const { targetName, target, split, decisions, recipe, training, notes } = this.preparation;
    const { features } = training.encoding;
    this.lambda = fixedLambda(options, split.train.length);
    this.folds = this.lambda === undefined ? this.makeFolds(notes) : [];
    if (options.stability > 0) this.requireSelection(recipe.l1Ratio);
    this.testSet = heldOutSet(table, this.preparation);
    this.search = new Search(table, recipe, split.train);
    this.summary = {
      options,
      layout: table.layout,
      target: targetName,
      classes: target.classes,
      positive: target.classes.length === 2 ? target.classes[1] : null,
      rows: { total: table.rowCount, train: split.train.length, test: split.test.length },
      columns: decisions,
      featureNames: features.map(({ name }) => name),
      featureScales: Float64Array.from(features, ({ scale }) => scale),
      notes: warningsFirst([...table.notes, ...notes]),
    };
  }

  get points(): PathPoint[] {
    return this.search.points;
  }

  get crossValidation(): CrossValidation | null {
    return this.search.curve;
  }

  async train(job: Job): Promise<Fit> {
    const { summary, options, origin } = this;
    if (origin.readTest) {
      this.testSet = await readTestSet(origin.readTest, this.table, this.preparation, options);
      summary.rows.test = this.testSet.rows.length;
      summary.notes.push(...this.testSet.notes);
    }
    job.onEvent({ type: 'prepared', summary });
    const index = this.lambda === undefined ? await this.chooseLambda(job) : this.useLambda(job, this.lambda);
    const result = await this.solveAt(index, job, this.lambda !== undefined || options.solver !== 'newton');
    if (this.lambda !== undefined) {
      job.onEvent({ type: 'point', index, point: (this.points[index] = toPathPoint(result.solution)) });
    }
    const fit = this.describe(index, result);
    job.onEvent({ type: 'fit', fit });
    return options.stability > 0 ? this.stability(options.stability, job) : fit;
  }

  async fitAt(index: number, job: Job): Promise<Fit> {
    if (!this.points[index]) throw new UsageError(`The path has no point ${index}.`);
    return this.describe(index, this.last?.index === index ? this.last.result : await this.solveAt(index, job, false));
  }

  /** Fits no penalty, L1 and L2 to the same split, one after the other. */
  async compare(job: Job, onComparison: (comparison: Comparison) => void): Promise<Comparison[]> {
    const comparisons: Comparison[] = [];
    const penalties = ['none', 'l1', 'l2'] as const;
    for (const [turn, penalty] of penalties.entries()) {
      const unset = { prior: undefined, l1Ratio: undefined, stability: 0 };
      const unfixed = this.lambda === 0 && { lambda: undefined };
      const run = new Run(this.table, { ...this.options, ...unset, ...unfixed, penalty }, this.origin);
      const fit = await run.train({
        executor: job.executor,
        onEvent: (event) => {
          if (event.type !== 'progress') return;
          const label = `${penalty === 'none' ? 'no penalty' : penalty.toUpperCase()}: ${event.label}`;
          job.onEvent({ ...event, label, fraction: (turn + event.fraction) / penalties.length });
        },
      });
      comparisons.push({ penalty, fit });
      onComparison({ penalty, fit });
    }
    return comparisons;
  }

  /** Refits the path on halves of the training rows. Returns the last model again, with its features' shares. */
  async stability(subsamples: number, job: Job): Promise<Fit> {
    const { recipe, lambdas } = this.search;
    this.requireSelection(recipe.l1Ratio);
    const { split, training } = this.preparation;
    const chosen = this.last?.index ?? this.points.length - 1;
    const counts = new SelectionCounts(training.problem.design, lambdas, subsamples, chosen);
    const refit = async (index: number): Promise<void> => {
      const rows = subsample(recipe.labels, recipe.classCount, split.train, recipe.seed, index);
      counts.add(await submit(job, this.table, { kind: 'subsample', recipe, rows, lambdas, levelRows: split.train }));
      job.onEvent({
        type: 'progress',
        label: `subsample ${counts.done} of ${subsamples}`,
        fraction: counts.done / subsamples,
      });
      if (counts.done === subsamples || counts.done % Math.ceil(subsamples / STABILITY_UPDATES) === 0) {
        job.onEvent({ type: 'stability', stability: counts.snapshot() });
      }
    };
    await Promise.all(Array.from({ length: subsamples }, (_, index) => refit(index)));
    this.selections = counts;
    this.options = { ...this.options, stability: subsamples };
    const fit = await this.fitAt(this.last?.index ?? chosen, job);
    job.onEvent({ type: 'fit', fit });
    return fit;
  }

  private requireSelection(l1Ratio: number): void {
    if (l1Ratio > 0 && this.lambda !== 0 && this.options.solver !== 'swarm') return;
    throw new UsageError(
      'Stability counts exact zeros, so it needs L1 or the elastic net, with the Newton or SAG solver.',
    );
  }

  private makeFolds(notes: Note[]): Split[] {
    const {
      recipe: { labels, classCount },
      split,
      target,
    } = this.preparation;
    const counts = classCounts(labels, classCount, split.train);
    // Every fold then holds out at least two classes.
    const most = counts.toSorted().at(-2) ?? 0;
    const scarce = `"${target.classes[counts.indexOf(most)]}" has only ${count(most, 'training row')}`;
    if (most < 2)
      throw new DataError('too-few-rows', `Cross-validation is impossible: ${scarce}. Add rows, or give a lambda.`);
    const folds = Math.min(this.options.folds, most);
    if (folds < this.options.folds) {
      notes.push({
        code: 'fewer-folds',
        message: `${folds} folds instead of ${this.options.folds}, because ${scarce}. The scores are rough.`,
      });
    }
    return foldRows(labels, classCount, split.train, folds, this.options.seed);
  }

  private useLambda(job: Job, lambda: number): number {
    this.search.lambdas = [lambda];
    this.search.replay(job);
    return 0;
  }

  /** Cross-validates each mix on the same folds, keeps the best search, and returns the index of its lambda. */
  private async chooseLambda(job: Job): Promise<number> {
    const {
      options,
      preparation: { recipe, split },
    } = this;
    const grid = options.solver === 'swarm' ? SWARM_STRENGTHS.toReversed() : { count: options.lambdaCount };
    const tried: { search: Search; curve: CrossValidation; score: number }[] = [];
    for (const l1Ratio of l1RatiosOf(options)) {
      const search = (this.search = new Search(this.table, { ...recipe, l1Ratio }, split.train));
      const curve = await search.run(job, this.folds, grid, options.score);
      tried.push({ search, curve, score: curve.meanScores[curve.bestIndex] });
    }
    const [{ search, curve }] = tried.toSorted((a, b) => (options.score === 'auc' ? -1 : 1) * (a.score - b.score));
    if (tried.length > 1) {
      if (search !== this.search) (this.search = search).replay(job);
      search.curve = {
        ...curve,
        mixes: tried.map(
          ({
            search: {
              recipe: { l1Ratio },
            },
            score,
          }) => ({ l1Ratio, score }),
        ),
      };
      job.onEvent({ type: 'cross-validation', curve: search.curve });
    }
    return options.rule === 'best' ? curve.bestIndex : curve.oneStandardErrorIndex;
  }

  private async solveAt(index: number, job: Job, withEpochs: boolean): Promise<Results['exact']> {
    const { recipe, lambdas } = this.search;
    const lambda = lambdas[index];
    const withDeviations = this.hasUncertainty(lambda) && this.weightCount <= mostWeights(lambda);
    const task = {
      kind: 'exact',
      recipe,
      rows: this.preparation.split.train,
      start: this.points[index],
      lambda,
      withEpochs,
      withDeviations,
    } as const;
    const result = await submit(job, this.table, task, (event) => event.type === 'epoch' && job.onEvent(event));
    this.last = { index, result };
    return result;
  }

  private get weightCount(): number {
    return this.summary.featureNames.length * outputCount(this.summary.classes.length);
  }

  private hasUncertainty(lambda: number): boolean {
    return this.options.solver !== 'swarm' && lambda * this.search.recipe.l1Ratio === 0;
  }

  private describe(index: number, result: Results['exact']): Fit {
    const { summary, preparation, options, selections, table, crossValidation: curve } = this;
    const { lambda, objective, converged } = result.solution;
    const { uncertainty, ...parameters } = parametersOf(preparation, result);
    if (selections) parameters.features.forEach((feature, at) => (feature.stability = selections.shareOf(at, index)));
    const { test, notes: testNotes } = judge({ ...parameters, classes: summary.classes }, preparation, this.testSet);
    const notes = [
      ...convergenceNotes(preparation.training.problem, result.solution, options),
      ...signalNotes(curve, options),
      ...summary.notes,
      ...testNotes,
    ];
    if (converged && this.hasUncertainty(lambda) && !uncertainty) {
      notes.push({
        code: 'no-intervals',
        message: `Intervals are left out above ${count(mostWeights(lambda), 'weight')}.`,
      });
    }
    const crossValidation =
      curve && index < curve.lambdas.length
        ? { folds: curve.foldsDone, score: curve.meanScores[index], standardError: curve.standardErrors[index] }
        : undefined;
    const { file, testFile, sha256 } = this.origin;
    const model: Model = {
      format: 'logitlab-model',
      version: 1,
      target: summary.target,
      classes: summary.classes,
      positive: summary.positive,
      ...parameters,
      fit: {
        lambda,
        l1Ratio: this.search.recipe.l1Ratio,
        objective,
        converged,
        trainRows: summary.rows.train,
        uncertainty,
        crossValidation,
      },
      test: test?.scores ?? null,
      options: { ...options, target: summary.target },
      data: {
        file,
        testFile,
        sha256,
        rows: table.rowCount,
        columns: table.columns.map(({ name }) => name),
        header: table.layout.header,
      },
      notes: warningsFirst(notes),
    };
    return { index, model, test };
  }
}

function fixedLambda({ penalty, lambda, variance, c }: TrainOptions, rows: number): number | undefined {
  if (penalty === 'none') return 0;
  if (variance !== undefined) return lambdaOfVariance(penalty === 'l2' ? 'gauss' : 'laplace', variance, rows);
  return c === undefined ? lambda : 1 / (rows * c);
}

function mostWeights(lambda: number): number {
  return lambda === 0 ? MOST_WEIGHTS.standardErrors : MOST_WEIGHTS.posterior;
}

function warningsFirst(notes: Note[]): Note[] {
  return notes.toSorted((a, b) => Number(b.warning ?? false) - Number(a.warning ?? false));
}
