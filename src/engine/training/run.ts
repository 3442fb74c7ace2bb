import { UsageError } from '../errors.js';
import type { DataSummary, Model } from '../model/model.js';
import { maskOf } from '../model/row-mask.js';
import { warningsFirst } from '../notes.js';
import type { TrainOptions } from '../options.js';
import { type Preparation, prepare } from '../preparation/prepare.js';
import { heldOutSet, readTestSet, type TestReader, type TestSet } from '../preparation/test-set.js';
import { SOLVERS } from '../solvers/capabilities.js';
import type { Table } from '../table/table.js';
import { judge, parametersOf } from './assemble.js';
import type { Comparison, CrossValidation, Fit, PathPoint, RunSummary } from './events.js';
import { type Job, submit } from './executor.js';
import { convergenceNotes, signalNotes } from './fit-notes.js';
import { hasCurvature, intervalNotes, obstacleToIntervals } from './intervals.js';
import { toPathPoint } from './path-point.js';
import { countSelections, type SelectionCounts } from './stability.js';
import type { Results } from './tasks.js';
import { Tuning } from './tuning.js';

export interface Origin extends Pick<DataSummary, 'file' | 'testFile' | 'sha256'> {
  /** Replaces the split by a second file. */
  readTest?: TestReader;
}

/** One training of a table: its preparation, its path and the models along it. */
export class Run {
  readonly summary: RunSummary;
  private readonly preparation: Preparation;
  private readonly tuning: Tuning;
  private testSet: TestSet;
  private selections?: SelectionCounts;
  /** The model that the options lead to. */
  private chosen?: Fit;
  private last?: { index: number; result: Results['exact'] };

  constructor(
    private readonly table: Table,
    private options: TrainOptions,
    private readonly origin: Origin = {},
  ) {
    this.preparation = prepare(table, origin.readTest ? { ...options, testFraction: 0 } : options);
    const { targetName, target, split, decisions, recipe, training, featureNames, notes } = this.preparation;
    const { features, moments } = training.encoding;
    this.tuning = new Tuning(this.preparation, options);
    if (options.stability > 0) this.requireSelection(recipe.l1Ratio);
    this.testSet = heldOutSet(table, this.preparation);
    this.summary = {
      options,
      layout: table.layout,
      target: targetName,
      classes: target.classes,
      positive: target.classes.length === 2 ? target.classes[1] : null,
      rows: { total: table.rowCount, train: split.train.length, test: split.test.length },
      observations: training.observations,
      columns: decisions,
      featureNames,
      featureColumns: features.map((feature) => features.input(feature).name),
      featureKinds: features.map((feature) => features.kind(feature)),
      featureScales: [...moments.scales],
      notes: warningsFirst([...table.notes, ...notes, ...this.tuning.notes]),
    };
  }

  get points(): PathPoint[] {
    return this.tuning.search.points;
  }

  get crossValidation(): CrossValidation | null {
    return this.tuning.search.curve;
  }

  async train(job: Job): Promise<Fit> {
    const { summary, options, origin } = this;
    if (origin.readTest) {
      this.testSet = await readTestSet(origin.readTest, this.table, this.preparation, options);
      summary.rows.test = this.testSet.rows.length;
      summary.notes.push(...this.testSet.notes);
    }
    if (summary.rows.test === 0 && options.testFraction > 0) {
      summary.notes.push({
        code: 'no-test-rows',
        message: 'There are too few rows to hold any out, so there are no test scores.',
      });
    }
    job.onEvent({ type: 'prepared', summary });
    const index = await this.tuning.choose(job);
    const isFixed = this.tuning.fixedLambda !== undefined;
    const result = await this.solveAt(index, job, isFixed || SOLVERS[options.solver].hasEpochs);
    if (isFixed) {
      job.onEvent({ type: 'point', index, point: (this.points[index] = toPathPoint(result.solution)) });
    }
    const fit = (this.chosen = this.describe(index, result));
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
      const onEvent: Job['onEvent'] = (event) => {
        if (event.type !== 'progress') return;
        const label = `${penalty === 'none' ? 'no penalty' : penalty.toUpperCase()}: ${event.label}`;
        job.onEvent({ ...event, label, fraction: (turn + event.fraction) / penalties.length });
      };
      const fit = await this.fitWith(penalty, { executor: job.executor, onEvent });
      comparisons.push({ penalty, fit });
      onComparison({ penalty, fit });
    }
    return comparisons;
  }

  /** Refits the path on halves of the training rows. Returns the last model again, with its features' shares. */
  async stability(subsamples: number, job: Job): Promise<Fit> {
    const { search } = this.tuning;
    this.requireSelection(search.recipe.l1Ratio);
    const chosen = this.last?.index ?? this.points.length - 1;
    this.selections = await countSelections(job, search, this.preparation.training.problem.design, subsamples, chosen);
    this.options = { ...this.options, stability: subsamples };
    const fit = await this.fitAt(this.last?.index ?? chosen, job);
    job.onEvent({ type: 'fit', fit });
    return fit;
  }

  /** The model of these options under another penalty, or this run's own where that is the same. */
  private async fitWith(penalty: Comparison['penalty'], job: Job): Promise<Fit> {
    const isUnpenalized = this.tuning.fixedLambda === 0;
    const isThisRun = penalty === this.options.penalty && (penalty === 'none' || !isUnpenalized);
    if (isThisRun && this.chosen) return this.chosen;
    const unset = { prior: undefined, l1Ratio: undefined, stability: 0, ...(isUnpenalized && { lambda: undefined }) };
    return new Run(this.table, { ...this.options, ...unset, penalty }, this.origin).train(job);
  }

  private requireSelection(l1Ratio: number): void {
    if (l1Ratio > 0 && this.tuning.fixedLambda !== 0 && SOLVERS[this.options.solver].findsExactZeros) return;
    throw new UsageError(
      'Stability counts exact zeros, so it needs L1 or the elastic net, with the Newton or SAG solver.',
    );
  }

  private async solveAt(index: number, job: Job, withEpochs: boolean): Promise<Results['exact']> {
    const { recipe, lambdas } = this.tuning.search;
    const lambda = lambdas[index];
    const withDeviations =
      hasCurvature(this.options, lambda, recipe.l1Ratio) && !obstacleToIntervals(this.summary, lambda);
    const task = {
      kind: 'exact',
      recipe,
      rows: this.preparation.split.train,
      start: this.points[index],
      lambda,
      withEpochs,
      withDeviations,
    } as const;
    const result = await submit(
      job,
      this.preparation.inputs,
      task,
      (event) => event.type === 'epoch' && job.onEvent(event),
    );
    this.last = { index, result };
    return result;
  }

  private describe(index: number, result: Results['exact']): Fit {
    const { summary, preparation, options, selections, table, crossValidation: curve } = this;
    const { lambda, objective, converged } = result.solution;
    const { uncertainty, ...parameters } = parametersOf(preparation, result);
    const { test, notes: testNotes } = judge({ ...parameters, classes: summary.classes }, preparation, this.testSet);
    const { l1Ratio } = this.tuning.search.recipe;
    const notes = [
      ...convergenceNotes(preparation.training.problem, summary.featureNames, result.solution, options),
      ...signalNotes(curve, options),
      ...summary.notes,
      ...testNotes,
      ...(converged && hasCurvature(options, lambda, l1Ratio) ? intervalNotes(summary, lambda, parameters) : []),
    ];
    const crossValidation =
      curve && index < curve.lambdas.length
        ? { folds: curve.foldsDone, score: curve.meanScores[index], standardError: curve.standardErrors[index] }
        : undefined;
    const { file, testFile, sha256 } = this.origin;
    const model: Model = {
      format: 'logitlab-model',
      version: 2,
      target: summary.target,
      classes: summary.classes,
      positive: summary.positive,
      ...parameters,
      stability: selections && parameters.means.map((_, feature) => selections.shareOf(feature, index)),
      fit: {
        lambda,
        l1Ratio,
        objective,
        converged,
        trainRows: summary.rows.train,
        totalWeight: options.weights === undefined ? undefined : summary.observations,
        uncertainty,
        crossValidation,
      },
      test: test?.scores ?? null,
      options: { ...options, target: summary.target, penaltyFactor: preparation.recipe.options.penaltyFactor },
      data: {
        file,
        testFile,
        sha256,
        rows: table.rowCount,
        columns: table.columns.map(({ name }) => name),
        header: table.layout.header,
        heldOut: maskOf(table.rowCount, preparation.split.train),
      },
      notes: warningsFirst(notes),
    };
    return { index, model, test };
  }
}
