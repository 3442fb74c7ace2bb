import { UsageError } from '../errors.js';
import { comparePredictions } from '../evaluation/compare.js';
import type { DataSummary, Model } from '../model/model.js';
import { savedLayout } from '../model/schema.js';
import { maskOf } from '../model/row-mask.js';
import { Scorer } from '../model/score.js';
import { warningsFirst, type Note } from '../notes.js';
import { classCounts } from '../evaluation/split.js';
import { thresholdChoiceOf } from '../evaluation/thresholds.js';
import { parseTrainOptions, type ThresholdChoice, type TrainOptions } from '../options.js';
import { type Preparation, prepare } from '../preparation/prepare.js';
import { heldOutSet, readTestSet, type TestReader, type TestSet } from '../preparation/test-set.js';
import { SOLVERS } from '../solvers/capabilities.js';
import type { Table } from '../table/table.js';
import { bendNotes } from './bend-check.js';
import {
  COMPARED,
  type Compared,
  type Comparison,
  type CrossValidation,
  type Fit,
  type PathPoint,
  type RunSummary,
} from './events.js';
import { fitExactly, type Fitted } from './exact-fit.js';
import type { Job } from './executor.js';
import { selectionNotes, signalNotes } from './fit-notes.js';
import { judge, type Checks } from './judge.js';
import { toPathPoint } from './path-point.js';
import { refitOnAllRows } from './refit-all.js';
import { countSelections, type SelectionCounts } from './stability.js';
import { summaryOf } from './summary.js';
import { checkThresholdChoice, chooseThreshold } from './threshold.js';
import { Tuning } from './tuning.js';
import { Validation } from './validation.js';

export interface Origin extends Pick<DataSummary, 'file' | 'testFile' | 'sha256'> {
  /** Replaces the split by a second file. */
  readTest?: TestReader;
}

interface Solved {
  index: number;
  fitted: Fitted;
}

/** One training of a table: its preparation, its path and the models along it. */
export class Run {
  readonly summary: RunSummary;
  private readonly preparation: Preparation;
  private readonly tuning: Tuning;
  private testSet: TestSet;
  private selections?: SelectionCounts;
  private readonly validation: Validation;
  /** The point that the options lead to, and the checks of that way of choosing. */
  private chosen?: Solved;
  private readonly checks: Checks = {};
  private last?: Solved;
  private bends: Note[] = [];

  constructor(
    private readonly table: Table,
    private options: TrainOptions,
    private readonly origin: Origin = {},
  ) {
    const preparation = (this.preparation = prepare(
      table,
      origin.readTest ? { ...options, testFraction: 0 } : options,
    ));
    const { inputs, recipe, split, target } = preparation;
    checkThresholdChoice(options, recipe.classCount);
    this.tuning = new Tuning(inputs, recipe, split.train, target.classes, preparation.training.lineage);
    if (options.stability > 0) this.requireSelection(recipe.l1Ratio);
    this.validation = new Validation(table, preparation);
    this.testSet = heldOutSet(table, preparation);
    this.summary = summaryOf(table, preparation, options, this.tuning.notes);
  }

  get points(): PathPoint[] {
    return this.tuning.search.points;
  }

  get crossValidation(): CrossValidation | null {
    return this.tuning.search.curve;
  }

  /** Reports the chosen model as soon as it is fitted, and again once it has been checked. */
  async train(job: Job): Promise<Fit> {
    const { validation, checks } = this;
    const index = await this.tune(job);
    const { lambdas, recipe } = this.tuning.search;
    const report = async (): Promise<Fit> => {
      const fit = await this.describe((this.chosen ??= await this.solveChosen(index, job)), job);
      job.onEvent({ type: 'fit', fit });
      return fit;
    };
    // The last fit keeps only one thread busy, so another takes the latest rows meanwhile.
    const [first, latest] = await Promise.all([
      report(),
      validation.latest(job, { lambda: lambdas[index], l1Ratio: recipe.l1Ratio, gamma: recipe.gamma }),
    ]);
    Object.assign(checks, { latest, nested: await validation.nested(job) });
    const fit = Object.values(checks).some(({ notes }) => notes.length > 0) ? await report() : first;
    return this.options.stability > 0 ? this.stability(this.options.stability, job) : fit;
  }

  /** The model at a point of the path. A choice of threshold holds for later ones too. */
  async fitAt(index: number, job: Job, choice?: ThresholdChoice): Promise<Fit> {
    if (!this.points[index]) throw new UsageError(`The path has no point ${index}.`);
    if (choice) {
      checkThresholdChoice(choice, this.summary.classes.length);
      this.options = parseTrainOptions({ ...this.options, ...thresholdChoiceOf(choice) });
    }
    this.last = [this.last, this.chosen].find((solved) => solved?.index === index) ?? (await this.solveAt(index, job));
    return this.describe(this.last, job);
  }

  /** The model to keep: `fit` itself, or else the same fitted to the test rows too, with the scores of `fit`. */
  async finish(fit: Fit, job: Job, refitAll: boolean = this.options.refitAll): Promise<Fit> {
    return refitAll ? refitOnAllRows(job, fit, this.preparation, this.validation.inputs) : fit;
  }

  /** Fits each penalty, or each shape, to the same split, one after the other. */
  async compare(
    job: Job,
    onComparison: (comparison: Comparison) => void,
    by: Compared = 'penalty',
  ): Promise<Comparison[]> {
    const comparisons: Comparison[] = [];
    const predicted: Float64Array[] = [];
    const { table, rows, outcomes } = this.testSet;
    if (!Object.hasOwn(COMPARED, by)) throw new UsageError('Fits are compared by "penalty" or by "shape".');
    const variants = COMPARED[by];
    for (const [turn, variant] of variants.entries()) {
      const onEvent: Job['onEvent'] = (event) => {
        if (event.type !== 'progress') return;
        const name = variant === 'none' ? 'no penalty' : variant.replace(/^l/, 'L');
        job.onEvent({
          ...event,
          label: `${name}: ${event.label}`,
          fraction: (turn + event.fraction) / variants.length,
        });
      };
      const fit = await this.fitWith({ [by]: variant }, { executor: job.executor, onEvent });
      const { probabilities } = new Scorer(fit.model).score(table, rows);
      const differences = predicted.map((other, at) => ({
        against: variants[at],
        ...comparePredictions({ ...outcomes, probabilities }, other),
      }));
      if (rows.length > 0) predicted.push(probabilities);
      const { penalty, shape } = fit.model.options;
      onComparison((comparisons[turn] = { by, penalty, shape, fit, differences }));
    }
    return comparisons;
  }

  /** Refits the path on halves of the training rows. Returns the chosen model again, with its features' shares. */
  async stability(subsamples: number, job: Job): Promise<Fit> {
    const { search } = this.tuning;
    this.requireSelection(search.recipe.l1Ratio);
    const chosen = this.last?.index ?? this.points.length - 1;
    this.selections = await countSelections(job, search, this.preparation.training, subsamples, chosen);
    this.options = { ...this.options, stability: subsamples };
    const fit = await (this.chosen ? this.describe(this.chosen, job) : this.fitAt(chosen, job));
    job.onEvent({ type: 'fit', fit });
    return fit;
  }

  /** The model of these options with another penalty or shape, or this run's own where that is the same. */
  private async fitWith(
    { penalty, shape = this.options.shape }: Partial<Pick<TrainOptions, Compared>>,
    job: Job,
  ): Promise<Fit> {
    const isUnpenalized = this.tuning.fixedLambda === 0;
    const isSamePenalty = !penalty || (penalty === this.options.penalty && (penalty === 'none' || !isUnpenalized));
    if (isSamePenalty && shape === this.options.shape && this.chosen) return this.describe(this.chosen, job);
    const unset = {
      prior: undefined,
      l1Ratio: undefined,
      ...(penalty !== 'l1' && { relax: undefined }),
      ...(isUnpenalized && { lambda: undefined }),
    };
    const run = new Run(
      this.table,
      { ...this.options, ...(penalty && { ...unset, penalty }), shape, stability: 0 },
      this.origin,
    );
    return run.describe(await run.solveChosen(await run.tune(job), job), job);
  }

  private requireSelection(l1Ratio: number): void {
    if (l1Ratio > 0 && this.tuning.fixedLambda !== 0 && SOLVERS[this.options.solver].findsExactZeros) return;
    throw new UsageError(
      'Stability counts exact zeros, so it needs L1 or the elastic net, with the Newton or SAG solver.',
    );
  }

  /** Returns the index of the chosen lambda. */
  private async tune(job: Job): Promise<number> {
    const { summary, options, origin } = this;
    if (origin.readTest) {
      this.testSet = await readTestSet(origin.readTest, this.table, this.preparation, options);
      summary.rows.test = this.testSet.rows.length;
      summary.notes = warningsFirst([...summary.notes, ...this.testSet.notes]);
    }
    job.onEvent({ type: 'prepared', summary });
    return this.tuning.choose(job);
  }

  private async solveChosen(index: number, job: Job): Promise<Solved> {
    const isFixed = this.tuning.fixedLambda !== undefined;
    const solved = await this.solveAt(index, job, isFixed || SOLVERS[this.options.solver].hasEpochs);
    if (isFixed) job.onEvent({ type: 'point', index, point: (this.points[index] = toPathPoint(solved.solution)) });
    this.bends = bendNotes({ ...solved.fitted, classes: this.summary.classes }, this.preparation);
    return (this.last = solved);
  }

  private async solveAt(
    index: number,
    job: Job,
    withEpochs?: boolean,
  ): Promise<Solved & Awaited<ReturnType<typeof fitExactly>>> {
    const { recipe, lambdas } = this.tuning.search;
    const { inputs, training } = this.preparation;
    const settings = {
      lambda: lambdas[index],
      l1Ratio: recipe.l1Ratio,
      gamma: recipe.gamma,
      start: this.points[index],
      withEpochs,
    };
    return { index, ...(await fitExactly(job, inputs, training, settings)) };
  }

  private async describe({ index, fitted }: Solved, job: Job): Promise<Fit> {
    const { summary, preparation, options, selections, table, crossValidation: curve } = this;
    const { target, classes, positive } = summary;
    const threshold = await chooseThreshold(options, preparation, () => this.tuning.outOfFold(job, index));
    const checks = index === this.chosen?.index ? this.checks : {};
    const { notes, ...evaluations } = judge({ ...fitted, classes, threshold }, preparation, this.testSet, checks);
    const crossValidation =
      curve && index < curve.lambdas.length
        ? { folds: curve.foldsDone, score: curve.meanScores[index], standardError: curve.standardErrors[index] }
        : undefined;
    const { file, testFile, sha256 } = this.origin;
    const rowsByClass = (rows: Int32Array): number[] => [
      ...classCounts(preparation.recipe.labels, classes.length, rows),
    ];
    const model: Model = {
      format: 'logitlab-model',
      version: 2,
      target,
      classes,
      positive,
      threshold,
      ...fitted,
      stability: selections && fitted.means.map((_, feature) => selections.shareOf(feature, index)),
      fit: { ...fitted.fit, crossValidation },
      test: evaluations.test?.scores ?? null,
      nested: evaluations.nested?.scores,
      latest: evaluations.latest?.scores,
      options: {
        ...options,
        sheet: table.layout.sheet,
        target,
        refitAll: false,
        penaltyFactor: preparation.recipe.options.penaltyFactor,
      },
      data: {
        file,
        testFile,
        sha256,
        rows: table.rowCount,
        classRows: { all: rowsByClass(preparation.rows), train: rowsByClass(preparation.split.train) },
        columns: table.columns.map(({ name }) => name),
        header: table.layout.header,
        layout: savedLayout.parse(table.layout),
        heldOut: maskOf(table.rowCount, preparation.split.train),
      },
      notes: warningsFirst([
        ...fitted.notes,
        ...(this.bends.length > 0 ? this.bends : signalNotes(curve, options)),
        ...selectionNotes(
          fitted,
          options,
          selections && index === this.chosen?.index ? selections.averagePicks : undefined,
        ),
        ...summary.notes,
        ...notes,
      ]),
    };
    return { index, model, ...evaluations };
  }
}
