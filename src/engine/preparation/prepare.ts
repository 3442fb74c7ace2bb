import type { Features } from '../features/features.js';
import { RowSubset } from '../features/row-subset.js';
import { DataError, UsageError } from '../errors.js';
import { classCounts, labelledRows, type Split, splitRows } from '../evaluation/split.js';
import { listNames, type Note } from '../notes.js';
import { l1RatiosOf, type TrainOptions } from '../options.js';
import { likelyTarget } from '../table/overview.js';
import { type Table } from '../table/table.js';
import type { ColumnDecision } from '../training/events.js';
import { missingRows, uselessKind } from './column-roles.js';
import { findExtremes, sampleRows } from './extremes.js';
import { inputTable } from './input-table.js';
import { LeakFinder } from './leaks.js';
import {
  classNotes,
  columnNotes,
  extremeNotes,
  rowNotes,
  spellingNotes,
  twinNotes,
  weightNotes,
} from './preparation-notes.js';
import { readWeights } from './row-weights.js';
import { checkSize } from './size.js';
import { findColumn, readTarget, type Target } from './target.js';
import { type Recipe, TrainingSet } from './training-set.js';
import { findTwins } from './twins.js';

/** Every decision that is made before a fit. None of them looks at the features of a test row. */
export interface Preparation {
  targetName: string;
  target: Target;
  split: Split;
  decisions: ColumnDecision[];
  /** The columns that become features, which is all that workers see. */
  inputs: Table;
  recipe: Recipe;
  training: TrainingSet;
  featureNames: string[];
  notes: Note[];
}

export function prepare(table: Table, options: TrainOptions): Preparation {
  const { columns, rowCount } = table;
  const weightsIndex = options.weights === undefined ? -1 : findColumn(table, options.weights, 'to take weights from');
  const targetIndex = findColumn(table, options.target ?? guessTarget(table, options, weightsIndex), 'to predict');
  if (targetIndex === weightsIndex) throw new UsageError('The target cannot also hold the row weights.');
  const target = readTarget(columns[targetIndex], rowCount, options.positive);
  const { classes } = target;
  const givenWeights = weightsIndex < 0 ? undefined : readWeights(columns[weightsIndex], target.labels);
  const labels = new Int32Array(new SharedArrayBuffer(target.labels.byteLength));
  target.labels.forEach((label, row) => (labels[row] = givenWeights?.[row] === 0 ? -1 : label));
  let split = splitRows({ labels, classCount: classes.length, seed: options.seed }, options.testFraction);
  const weighted = split.train.length + split.test.length;

  const decisions = decideRoles(new RowSubset(table, split.train), options, targetIndex, weightsIndex);
  const featureColumns = (): number[] => [...decisions.keys()].filter((index) => decisions[index].role === 'feature');
  if (options.missing === 'drop') {
    const keep = (rows: Int32Array): Int32Array => completeRows(table, featureColumns(), rows);
    split = { train: keep(split.train), test: keep(split.test) };
  }
  const absent = classCounts(labels, classes.length, split.train).indexOf(0);
  if (absent >= 0) {
    const cause = options.missing === 'drop' ? 'is incomplete or has weight 0' : 'has weight 0';
    throw new DataError(
      'one-class',
      `Every training row of the class "${classes[absent]}" ${cause}, so nothing can be learned about it.`,
    );
  }

  const used = featureColumns();
  const inputs = inputTable(table, used, split.train);
  const { balanced } = options;
  const recipe: Recipe = {
    labels,
    classCount: classes.length,
    givenWeights,
    balanced,
    options,
    l1Ratio: l1RatiosOf(options)[0],
  };
  checkSize(inputs, recipe, split.train.length);
  const training = new TrainingSet(inputs, recipe, split.train);
  training.encoding.guardPercentages();
  const { features } = training.encoding;
  const names = features.names();
  recipe.options = { ...options, penaltyFactor: penaltyFactors(table, features, names, options, decisions) };
  inspectColumns(
    new RowSubset(inputs, split.train),
    training,
    used.map((index) => decisions[index]),
  );
  const labelled = labelledRows(target.labels).length;
  const sampled = training.problemOf(sampleRows(split.train)).design;
  const notes = [
    ...spellingNotes(columns, decisions),
    ...columnNotes(decisions),
    ...rowNotes(rowCount - labelled, labelled - weighted, weighted - split.train.length - split.test.length),
    ...classNotes(classes, classCounts(labels, classes.length, split.train)),
    ...weightNotes(recipe, split.train, options.weights),
    ...extremeNotes(findExtremes(training.problem.design, sampled), names),
    ...twinNotes(findTwins(training.problem.design, sampled), names),
  ];
  return {
    targetName: columns[targetIndex].name,
    target,
    split,
    decisions,
    inputs,
    recipe,
    training,
    featureNames: names,
    notes,
  };
}

export function completeRows(table: Table, columns: number[], rows: Int32Array): Int32Array {
  const isIncomplete = new Uint8Array(table.rowCount);
  for (const index of columns) for (const row of missingRows(table.columns[index], rows)) isIncomplete[row] = 1;
  return rows.filter((row) => !isIncomplete[row]);
}

function decideRoles(
  subset: RowSubset,
  options: TrainOptions,
  targetIndex: number,
  weightsIndex: number,
): ColumnDecision[] {
  const { table, rows } = subset;
  const excluded = new Set(options.exclude.map((name) => findColumn(table, name, 'to leave out')));
  const included = new Set(options.include.map((name) => findColumn(table, name, 'to include')));
  const given = new Set(options.penaltyFactor.map(({ name }) => name));
  const decisions = table.columns.map((column, index): ColumnDecision => {
    // A literal, since a spread object takes three times the memory, and there may be a million.
    const decide = (role: ColumnDecision['role'], reason?: ColumnDecision['reason']): ColumnDecision => {
      const { name, kind } = column;
      return reason ? { name, kind, missing: 0, role, reason } : { name, kind, missing: 0, role };
    };
    if (index === targetIndex) return decide('target');
    if (index === weightsIndex) return decide('weights');
    if (excluded.has(index)) return decide('left-out', 'excluded');
    // A lone column of numbers is what the user means to fit, even if it counts up as doses or years do.
    const isWanted =
      included.has(index) || given.has(column.name) || (table.columns.length === 2 && column.kind !== 'text');
    const isEmpty = options.missing === 'drop' && missingRows(column, subset.rows).length === rows.length;
    const reason = isEmpty ? 'empty' : isWanted ? undefined : uselessKind(column, subset);
    return decide(reason ? 'left-out' : 'feature', reason);
  });
  if (!decisions.some(({ role }) => role === 'feature')) {
    const leftOut = decisions.filter(({ role }) => role === 'left-out').map(({ name }) => name);
    const cause =
      leftOut.length === 0 ? 'The file has no other column' : `Every other column (${listNames(leftOut)}) is left out`;
    throw new DataError(
      'no-features',
      `There is nothing to predict "${table.columns[targetIndex].name}" from. ${cause}.`,
    );
  }
  return decisions;
}

/** Adds what the training rows show. A constant stays in the recipe, with a weight of zero. */
function inspectColumns(subset: RowSubset, { encoding, problem }: TrainingSet, decisions: ColumnDecision[]): void {
  const { formula, features, moments } = encoding;
  const varies = new Uint8Array(decisions.length);
  moments.scales.forEach((scale, feature) => {
    const [input] = features.term(feature).inputs;
    decisions[input].missing = Math.max(decisions[input].missing, moments.missing[feature]);
    if (scale > 0) varies[input] = 1;
  });
  const leaks = new LeakFinder(subset, problem.labels, problem.classCount);
  formula.inputs.forEach((input, at) => {
    const [decision, column] = [decisions[at], subset.table.columns[at]];
    if (input.kind === 'text') {
      decision.levels = input.levels.length;
      decision.missing = missingRows(column, subset.rows).length;
    }
    if (!varies[at]) {
      decision.role = 'left-out';
      decision.reason = decision.missing === subset.rows.length ? 'empty' : 'constant';
    } else if (leaks.isLeak(column)) decision.leak = true;
  });
}

/** The factors under the exact names of their features or columns. */
function penaltyFactors(
  table: Table,
  features: Features,
  names: string[],
  { penaltyFactor, grouped }: TrainOptions,
  decisions: ColumnDecision[],
): TrainOptions['penaltyFactor'] {
  return penaltyFactor.map(({ name, factor }) => {
    const owner = names.includes(name) && features.input(names.indexOf(name)).name;
    if (grouped && owner && owner !== name) {
      throw new UsageError(`With grouped selection a penalty factor belongs to all of "${owner}", not to one level.`);
    }
    if (owner) return { name, factor };
    const { name: column, role } = decisions[findColumn(table, name, 'to give a penalty factor')];
    if (role === 'target' || role === 'weights') {
      throw new UsageError(`"${column}" holds the ${role}, so it has no penalty to multiply.`);
    }
    return { name: column, factor };
  });
}

function guessTarget(table: Table, { exclude }: TrainOptions, weightsIndex: number): string {
  const taken = new Set([weightsIndex, ...exclude.map((name) => findColumn(table, name, 'to leave out'))]);
  const likely = likelyTarget({ ...table, columns: table.columns.filter((_, index) => !taken.has(index)) });
  if (likely !== null) return likely;
  throw new DataError(
    'no-target',
    'No column holds a few classes to predict: each is constant or has many distinct values. Name the target.',
  );
}
