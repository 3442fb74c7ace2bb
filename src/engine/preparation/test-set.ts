import { DataError } from '../errors.js';
import { labelledRows } from '../evaluation/split.js';
import { listNames, type Note } from '../notes.js';
import type { TrainOptions } from '../options.js';
import { differInCase } from '../table/levels.js';
import { inputOf, type Input, type TableShape } from '../table/input.js';
import type { Table } from '../table/table.js';
import { rowNotes } from './preparation-notes.js';
import { completeRows, type Preparation } from './prepare.js';
import { readWeights, weightsOf } from './row-weights.js';
import { findColumn, labelRows, matchValue } from './target.js';

/** The rows that a model is judged on. Labels and weights follow `rows`. */
export interface TestSet {
  table: Table;
  rows: Int32Array;
  labels: Int32Array;
  rowWeights?: Float64Array;
  notes: Note[];
}

/** Reads a second file as these columns of the training file. */
export type TestReader = (like: TableShape) => Promise<Table>;

export const TESTED_ON_TRAINING: Note = {
  code: 'test-is-training',
  warning: true,
  message:
    'It is the same as the training file, so the scores are too good. Give another file, or none to hold rows out.',
};

export function heldOutSet(table: Table, { split: { test: rows }, recipe, training }: Preparation): TestSet {
  const rowWeights = weightsOf(recipe, rows, training.classTotals);
  return { table, rows, labels: rows.map((row) => recipe.labels[row]), rowWeights, notes: [] };
}

export async function readTestSet(
  read: TestReader,
  trainTable: Table,
  preparation: Preparation,
  options: TrainOptions,
): Promise<TestSet> {
  const { targetName, target, decisions, recipe, training } = preparation;
  const values = [...target.classOfValue.keys()];
  const learned = new Map(training.encoding.formula.inputs.map((input) => [input.name, input]));
  const targetInput: Input = { name: targetName, kind: 'text', levels: values, matchCase: differInCase(values) };
  const inputs = decisions.flatMap(({ name, role }, index) => {
    if (role === 'left-out') return [];
    return role === 'target' ? targetInput : (learned.get(name) ?? inputOf(trainTable.columns[index]));
  });
  const like = { inputs, allNames: decisions.map(({ name }) => name), header: trainTable.layout.header };
  const table = await read(like).catch((error: unknown) => {
    throw error instanceof DataError ? new DataError(error.code, `Test file: ${error.message}`, error.place) : error;
  });
  const columnOf = (name: string): number => findColumn(table, name, 'in the test file');

  const respelled: string[] = [];
  const unknown: string[] = [];
  const given = labelRows(table.columns[columnOf(targetName)], table.rowCount, (text) => {
    const exact = matchValue(values, text);
    const value = exact ?? values.find((other) => matchValue([withoutStop(other)], withoutStop(text)));
    if (exact === undefined) (value === undefined ? unknown : respelled).push(text);
    return value === undefined ? -1 : (target.classOfValue.get(value) ?? -1);
  });
  if (unknown.length > 0) {
    throw new DataError(
      'unknown-class',
      `In the test file "${targetName}" holds ${listNames(unknown)}, but the training file has ${listNames(values)}.`,
    );
  }

  const weightsName = decisions.find(({ role }) => role === 'weights')?.name;
  const givenWeights = weightsName === undefined ? undefined : readWeights(table.columns[columnOf(weightsName)], given);
  const labelled = labelledRows(given);
  const weighted = labelled.filter((row) => givenWeights?.[row] !== 0);
  const features = (): number[] => decisions.filter(({ role }) => role === 'feature').map(({ name }) => columnOf(name));
  const rows = options.missing === 'drop' ? completeRows(table, features(), weighted) : weighted;
  if (rows.length === 0)
    throw new DataError('empty-test', `The test file has no usable row with a value of "${targetName}".`);

  const notes = rowNotes(
    table.rowCount - labelled.length,
    labelled.length - weighted.length,
    weighted.length - rows.length,
    ' of the test file',
  );
  notes.push(...table.notes.map((note) => ({ ...note, message: `Test file: ${note.message}` })));
  if (respelled.length > 0) {
    notes.push({
      code: 'test-labels',
      message: `The test file's classes ${listNames(respelled)} differ from the training file's by a final full stop, which is ignored.`,
    });
  }
  const rowWeights = weightsOf({ ...recipe, labels: given, givenWeights }, rows, training.classTotals);
  return { table, rows, labels: rows.map((row) => given[row]), rowWeights, notes };
}

function withoutStop(text: string): string {
  return text.replace(/\.$/, '');
}
