import { DataError } from '../errors.js';
import type { Outcomes } from '../evaluation/predictions.js';
import { labelledRows } from '../evaluation/split.js';
import { count, listNames, type Note } from '../notes.js';
import type { TrainOptions } from '../options.js';
import { distinctValues, levelKey } from '../table/cells.js';
import { differInCase } from '../table/levels.js';
import { inputOf, type Input, type TableShape } from '../table/input.js';
import type { Column, Table } from '../table/table.js';
import { rowNotes } from './preparation-notes.js';
import { completeRows, type Preparation } from './prepare.js';
import { outcomesOf, readWeights } from './row-weights.js';
import { findColumn, labelRows, matchValue } from './target.js';

/** The rows that a model is judged on. The outcomes follow `rows`. */
export interface TestSet {
  table: Table;
  rows: Int32Array;
  outcomes: Outcomes;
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

export function heldOutSet(table: Table, { split: { test: rows }, recipe }: Preparation): TestSet {
  return { table, rows, outcomes: outcomesOf(recipe, rows), notes: [] };
}

export async function readTestSet(
  read: TestReader,
  trainTable: Table,
  preparation: Preparation,
  options: TrainOptions,
): Promise<TestSet> {
  const { targetName, target, decisions, groupColumns, recipe, training } = preparation;
  const values = [...target.classOfValue.keys()];
  const learned = new Map(training.encoding.formula.inputs.map((input) => [input.name, input]));
  const targetInput: Input = { name: targetName, kind: 'text', levels: values, matchCase: differInCase(values) };
  const inputs = decisions.flatMap(({ name, role }, index) => {
    if (role === 'left-out') return [];
    return role === 'target' ? targetInput : (learned.get(name) ?? inputOf(trainTable.columns[index]));
  });
  const identifier = trainTable.columns[groupColumns[0]] as Column | undefined;
  const optional = identifier && !learned.has(identifier.name) ? [inputOf(identifier)] : [];
  const like = { inputs, optional, allNames: decisions.map(({ name }) => name), header: trainTable.layout.header };
  const table = await read(like).catch((error: unknown) => {
    throw error instanceof DataError ? new DataError(error.code, `Test file: ${error.message}`, error.place) : error;
  });
  const columnOf = (name: string): number => findColumn(table, name, 'in the test file');

  const respelled: string[] = [];
  const unknown: string[] = [];
  const given = labelRows(table.columns[columnOf(targetName)], table.rowCount, (text) => {
    const value = matchValue(values, text);
    if (value === undefined) unknown.push(text);
    else if (value.endsWith('.') !== text.endsWith('.')) respelled.push(text);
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
  const { groups, seen } = groupsOf(table, identifier, rows);
  if (seen > 0) {
    const message = `${count(seen, 'test row has', 'test rows have')} a "${identifier!.name}" that training has too, so the scores may not hold for new ones. Give no test file to hold whole groups out.`;
    notes.push({ code: 'shared-groups', warning: true, message });
  }
  return { table, rows, outcomes: outcomesOf({ ...recipe, labels: given, givenWeights, groups }, rows), notes };
}

/** By the training file's identifier, if the test file has it. `seen` counts the rows whose group is in both. */
function groupsOf(
  table: Table,
  identifier: Column | undefined,
  rows: Int32Array,
): { groups?: Int32Array; seen: number } {
  const column = table.columns.find(({ name }) => name === identifier?.name);
  if (!identifier || !column) return { seen: 0 };
  const numbers = new Map(distinctValues(identifier, Infinity)!.map((value, number) => [levelKey(value), number]));
  const trained = numbers.size;
  const known = labelRows(
    column,
    table.rowCount,
    (value) => numbers.get(levelKey(value)) ?? numbers.set(levelKey(value), numbers.size).size - 1,
  );
  const groups = known.map((group, row) => (group < 0 ? -1 - row : group));
  return { groups, seen: rows.filter((row) => groups[row] >= 0 && groups[row] < trained).length };
}
