// Scores of the whole way of fitting, where those on the test rows alone are too noisy or too kind.
import { sum } from 'd3-array';
import { DataError } from '../errors.js';
import { joined, type Pool } from '../evaluation/pooling.js';
import type { Outcomes } from '../evaluation/predictions.js';
import { effectiveRows } from '../evaluation/sample.js';
import { possibleFolds, splitRows, type Split } from '../evaluation/split.js';
import { count, type Note } from '../notes.js';
import { inputTable } from '../preparation/input-table.js';
import type { Preparation } from '../preparation/prepare.js';
import { outcomesOf } from '../preparation/row-weights.js';
import { findTimeOrder } from '../preparation/time-order.js';
import type { Recipe } from '../preparation/training-set.js';
import { SOLVERS } from '../solvers/capabilities.js';
import { outputCount } from '../solvers/problem.js';
import { storedCells } from '../table/cells.js';
import type { Table } from '../table/table.js';
import type { Job } from './executor.js';
import { Tuning } from './tuning.js';

/** Held-out predictions, or none, with what to say about that. */
export interface Check {
  pool?: Pool;
  notes: Note[];
}

/** Each outer fit then has as many rows as the model has by default. */
const OUTER_FOLDS = 5;
const LATEST_SHARE = 0.2;
/** With fewer test rows of a class, the test scores are too noisy to lead with. */
const ENOUGH_OF_A_CLASS = 50;
/** Past these a table is not tuned again unasked. The work grows faster than the number of classes. */
const SMALL = { rows: 10_000, cells: 5e6, cellsByOutputsSquared: 2e7, cellsWithStableSet: 5e4 };

export class Validation {
  /** Whether the test rows were drawn at random from this table. The user who chose otherwise gets no check unasked. */
  private readonly isRandom: boolean;
  private readonly isSmall: boolean;
  private allInputs?: Table;

  constructor(
    private readonly table: Table,
    private readonly preparation: Preparation,
  ) {
    const { recipe, rows, inputs } = preparation;
    const { testFraction, solver, stableSet } = recipe.options;
    const cells = storedCells(inputs);
    this.isRandom = testFraction > 0 && !recipe.times;
    this.isSmall =
      rows.length <= SMALL.rows &&
      cells <= SMALL.cells &&
      cells * outputCount(recipe.classCount) ** 2 <= SMALL.cellsByOutputsSquared &&
      (!stableSet || cells <= SMALL.cellsWithStableSet) &&
      SOLVERS[solver].loss === 'log-loss';
  }

  /** The features' columns, with the levels of all usable rows. */
  get inputs(): Table {
    return (this.allInputs ??= inputTable(this.preparation.cleaned, this.preparation.used, this.preparation.rows));
  }

  /** Every row is predicted by a model that was tuned and fitted without it. */
  async nested(job: Job): Promise<Check> {
    const { recipe, rows, split, target } = this.preparation;
    const asked = recipe.options.nested;
    const isScarce = (): boolean =>
      fewestOfAClass(outcomesOf(recipe, split.test), recipe.classCount) < ENOUGH_OF_A_CLASS;
    if (!(asked ?? (this.isRandom && isScarce()))) return { notes: [] };
    const cause = `The test rows hold fewer than ${ENOUGH_OF_A_CLASS} independent rows of the rarest class`;
    if (!asked && !this.isSmall) {
      const message = `${cause}, so their scores are rough. Nested cross-validation (Options, or --nested) is steadier, and takes about five times as long.`;
      return { notes: [{ code: 'few-test-rows', message }] };
    }
    const { folds, shortage } = possibleFolds(recipe, rows, OUTER_FOLDS, target.classes);
    const pool = folds.length > 1 ? await this.refit(job, 'nested', recipe, folds) : undefined;
    if (!pool)
      return {
        notes: [
          {
            code: 'no-nested',
            message: `There is no nested cross-validation, because ${shortage ?? 'its folds have too few rows to choose lambda'}.`,
          },
        ],
      };
    const message = `${asked ? 'The' : `${cause}, so the`} leading scores are by nested cross-validation: in each of ${count(pool.folds.length, 'fold')}, the rows are predicted by a model that was tuned and fitted without them.`;
    return { pool, notes: [{ code: 'nested', message }] };
  }

  /** Where the rows seem to be in order of time, the latest are predicted from the earlier ones. */
  async latest(job: Job, chosen: { lambda: number; l1Ratio: number; gamma?: number }): Promise<Check> {
    const { recipe, rows, decisions } = this.preparation;
    const others = [...decisions.keys()].filter((index) => decisions[index].role !== 'target');
    const order = this.isRandom ? findTimeOrder(this.table, recipe, others) : undefined;
    if (!order) return { notes: [] };
    // Tuning again would double the time of a large table, whose lambda hardly depends on the rows.
    const given = {
      l1Ratio: chosen.l1Ratio,
      gamma: chosen.gamma,
      options: { ...recipe.options, lambda: chosen.lambda, variance: undefined, c: undefined },
    };
    const timed = { ...recipe, times: order.times, ...(!this.isSmall && given) };
    const split = unlessTooFewRows(() => splitRows(timed, LATEST_SHARE, rows));
    const pool = split && (await this.refit(job, 'latest rows', timed, [split]));
    const way = order.column === undefined ? 'number the rows in a column, and name it' : 'name that column';
    const outcome = pool
      ? 'a fit to the earlier rows is also scored on the latest fifth'
      : 'scores on random rows may not hold for later ones';
    const message = `As ${order.reason}, ${outcome}. To choose lambda by time too, ${way} in the Data tab or with --time.`;
    return { pool, notes: [{ code: 'time-order', message }] };
  }

  /** Leaves out the splits whose training rows are too few to choose lambda. */
  private async refit(job: Job, label: string, recipe: Recipe, all: Split[]): Promise<Pool | undefined> {
    const { classes } = this.preparation.target;
    const splits = all.flatMap(
      (split) =>
        unlessTooFewRows(() => ({ ...split, tuning: new Tuning(this.inputs, recipe, split.train, classes) })) ?? [],
    );
    if (splits.length === 0) return undefined;
    const progress = splits.map(() => 0);
    const predict = async ({ tuning }: { tuning: Tuning }, at: number): ReturnType<Tuning['predict']> => {
      const onEvent: Job['onEvent'] = (event) => {
        if (event.type !== 'progress') return;
        progress[at] = event.fraction;
        job.onEvent({ type: 'progress', label, fraction: sum(progress) / splits.length });
      };
      return tuning.predict(job, await tuning.choose({ ...job, onEvent }), splits[at]);
    };
    const folds = await Promise.all(splits.map(predict));
    return {
      folds,
      outcomes: outcomesOf(
        recipe,
        joined(
          Int32Array,
          splits.map(({ test }) => test),
        ),
      ),
    };
  }
}

/** A check that the rows do not allow must not cost the user the model. */
function unlessTooFewRows<Result>(attempt: () => Result): Result | undefined {
  try {
    return attempt();
  } catch (error) {
    if (error instanceof DataError) return undefined;
    throw error;
  }
}

/** A group counts once, and uneven weights count for less. */
function fewestOfAClass({ labels, rowWeights, groups }: Outcomes, classCount: number): number {
  const totals = Array.from({ length: classCount }, () => new Map<number, number>());
  labels.forEach((label, row) => {
    const unit = groups?.[row] ?? row;
    totals[label].set(unit, (totals[label].get(unit) ?? 0) + (rowWeights?.[row] ?? 1));
  });
  return Math.min(...totals.map((units) => effectiveRows([...units.values()])));
}
