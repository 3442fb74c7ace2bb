import { RowSubset } from '../features/row-subset.js';
import { DataError, UsageError } from '../errors.js';
import { classCounts, labelledRows, type Split, splitRows } from '../evaluation/split.js';
import type { Note } from '../notes.js';
import { l1RatiosOf, type TrainOptions } from '../options.js';
import { classConflict } from '../refinements.js';
import { missingRows } from '../table/cells.js';
import { likelyTarget } from '../table/overview.js';
import type { Table } from '../table/table.js';
import type { ColumnDecision } from '../training/events.js';
import { checkBoundedNames, constraintChoices } from './constraints.js';
import { checkReferences, decideRoles, inspectColumns, penaltyFactors } from './decisions.js';
import { dependenceOf } from './dependence.js';
import { findExtremes, sampleRows } from './extremes.js';
import { inputTable } from './input-table.js';
import { blankCodes } from './missing-codes.js';
import {
  classNotes,
  columnNotes,
  extremeNotes,
  rowNotes,
  spellingNotes,
  stableNotes,
  twinNotes,
  weightNotes,
} from './preparation-notes.js';
import { readWeights } from './row-weights.js';
import { lackingShapeNotes, shapeChoices } from './shapes/choices.js';
import { checkSavedSize, checkSize } from './size.js';
import { findColumn, readTarget, type Target } from './target.js';
import { type Recipe, TrainingSet } from './training-set.js';
import { findTwins } from './twins.js';

/** Every decision that is made before a fit. Only `dependenceOf` looks at the features of a test row. */
export interface Preparation {
  targetName: string;
  target: Target;
  /** Those that can be trained or tested on. */
  rows: Int32Array;
  split: Split;
  decisions: ColumnDecision[];
  groupColumns: number[];
  /** The table in which the features' codes for missing are blank. */
  cleaned: Table;
  /** The columns that become features, by index and as the table that workers see. */
  used: number[];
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
  const conflict = classConflict(options, classes.length);
  if (conflict) throw new UsageError(conflict);
  const givenWeights = weightsIndex < 0 ? undefined : readWeights(columns[weightsIndex], target.labels);
  const labels = new Int32Array(new SharedArrayBuffer(target.labels.byteLength));
  target.labels.forEach((label, row) => (labels[row] = givenWeights?.[row] === 0 ? -1 : label));
  const {
    groups,
    times,
    groupColumns,
    notes: dependenceNotes,
  } = dependenceOf(table, labels, options, [targetIndex, weightsIndex]);
  const resampling = { labels, classCount: classes.length, seed: options.seed, groups, times };
  let rows = labelledRows(labels);
  let split = splitRows(resampling, options.testFraction, rows);
  const weighted = rows.length;

  const decisions = decideRoles(new RowSubset(table, split.train), options, {
    targetIndex,
    weightsIndex,
    groupColumns,
  });
  const used = [...decisions.keys()].filter((index) => decisions[index].role === 'feature');
  const timeIndex = options.time === undefined ? -1 : findColumn(table, options.time, 'to take times from');
  const plain = used.filter((index) => index !== timeIndex && !groupColumns.includes(index));
  const cleaned = blankCodes(table, split.train, plain, options, decisions);
  if (options.missing === 'drop') {
    const keep = (part: Int32Array): Int32Array => completeRows(cleaned, used, part);
    [rows, split] = [keep(rows), { train: keep(split.train), test: keep(split.test) }];
  }
  const absent = classCounts(labels, classes.length, split.train).indexOf(0);
  if (absent >= 0) {
    const cause = options.missing === 'drop' ? 'is incomplete or has weight 0' : 'has weight 0';
    throw new DataError(
      'one-class',
      `Every training row of the class "${classes[absent]}" ${cause}, so nothing can be learned about it.`,
    );
  }

  const inputs = inputTable(cleaned, used, split.train);
  const constraints = constraintChoices(cleaned, options, decisions, rows);
  const recipe: Recipe = {
    ...resampling,
    givenWeights,
    balanced: options.balanced,
    options: { ...options, ...constraints, ...shapeChoices(table, options, decisions) },
    l1Ratio: l1RatiosOf(options)[0],
    gamma: options.relax === 'auto' ? 1 : options.relax,
  };
  checkSize(inputs, recipe, split.train.length);
  const training = new TrainingSet(inputs, recipe, split.train);
  checkSavedSize(table, training);
  checkReferences(table, training.encoding.formula.inputs, options);
  training.encoding.guardPercentages();
  const { features } = training.encoding;
  const names = features.names();
  recipe.options = { ...recipe.options, penaltyFactor: penaltyFactors(table, features, names, options, decisions) };
  checkBoundedNames(recipe.options, features, names);
  inspectColumns(
    new RowSubset(inputs, split.train),
    training,
    used.map((index) => decisions[index]),
  );
  const labelled = labelledRows(target.labels).length;
  const sampled = training.problemOf(sampleRows(split.train)).design;
  // Words that only occur together, or spans that cover the same rows, are no fault of the table.
  const isPlain = (feature: number): boolean => ['number', 'levels', 'missing'].includes(features.term(feature).kind);
  const notes = [
    ...dependenceNotes,
    ...spellingNotes(columns, decisions),
    ...columnNotes(decisions),
    ...stableNotes(options),
    ...lackingShapeNotes(table, options, features.formula),
    ...rowNotes(rowCount - labelled, labelled - weighted, weighted - rows.length),
    ...classNotes(classes, classCounts(labels, classes.length, split.train)),
    ...weightNotes(recipe, split, options.weights),
    ...extremeNotes(findExtremes(training.problem.design, sampled), names, split.train),
    ...twinNotes(
      findTwins(training.problem.design, sampled)
        .map((twins) => twins.filter(isPlain))
        .filter(({ length }) => length > 1),
      names,
    ),
  ];
  return {
    targetName: columns[targetIndex].name,
    target,
    rows,
    split,
    decisions,
    groupColumns,
    cleaned,
    used,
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

function guessTarget(table: Table, { exclude }: TrainOptions, weightsIndex: number): string {
  const taken = new Set([weightsIndex, ...exclude.map((name) => findColumn(table, name, 'to leave out'))]);
  const likely = likelyTarget({ ...table, columns: table.columns.filter((_, index) => !taken.has(index)) });
  if (likely !== null) return likely;
  throw new DataError(
    'no-target',
    'No column holds a few classes to predict: each is constant or has many distinct values. Name the target.',
  );
}
