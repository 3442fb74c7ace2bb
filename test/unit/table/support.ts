import { DataError } from '../../../src/engine/errors.js';
import { numbersAt } from '../../../src/engine/table/cells.js';
import { readTable } from '../../../src/engine/table/read.js';

export const bytesOf = (text) => (typeof text === 'string' ? Buffer.from(text) : text);

export const read = (text, options = {}) => readTable([bytesOf(text)], options);

export function valuesOf(column, rowCount) {
  const rows = Int32Array.from({ length: rowCount }, (_, row) => row);
  return column.kind === 'text'
    ? [...rows].map((row) => column.levels[column.codes[row]])
    : [...numbersAt(column, rows)];
}

/** A table as `[name, kind, values]` for each column. */
export const contents = (table) =>
  table.columns.map((column) => [column.name, column.kind, valuesOf(column, table.rowCount)]);

export const namesOf = (table) => table.columns.map(({ name }) => name);

export const noteCodes = ({ notes }) => notes.map(({ code }) => code);

/** A file whose column "v" holds these cells, beside a column of words. */
export const fileWith = (cells, delimiter = ',') =>
  [`v${delimiter}w`, ...cells.map((cell) => `"${cell}"${delimiter}k`)].join('\n');

export async function readColumn(cells, options = {}, delimiter = ',') {
  const table = await read(fileWith(cells, delimiter), options);
  return { ...table.columns[0], cells: valuesOf(table.columns[0], table.rowCount), notes: table.notes };
}

/** The DataError that a promise rejects with. */
export async function refusal(promise) {
  try {
    await promise;
  } catch (error) {
    if (error instanceof DataError) return error;
    throw error;
  }
  throw new Error('Expected a refusal.');
}

export function* inChunks(bytes, sizes) {
  for (let at = 0, turn = 0; at < bytes.length; turn++) yield bytes.subarray(at, (at += sizes[turn % sizes.length]));
}

export const range = (length, make) => Array.from({ length }, (_, index) => make(index));
