import { DataError, UsageError } from '../engine/errors.js';
import { checkIsModel } from '../engine/model/file.js';
import type { Model } from '../engine/model/model.js';
import { predictedClass, scoreRows, weightedByColumn } from '../engine/model/score.js';
import { parseTrainOptions, readOptionsOf, type ReadInput } from '../engine/options.js';
import { freeName } from '../engine/table/names.js';
import { readMatchingTable, readTable } from '../engine/table/read.js';
import type { Dataset } from './runs.js';

/** Keyed by column name. Null, undefined, NaN and the empty string are missing. */
export type Row = Readonly<Record<string, string | number | boolean | Date | null | undefined>>;

export interface RowPrediction {
  prediction: string;
  /** Of the positive class or, with more than two classes, of the predicted one. */
  probability: number;
  /** In the order of the model's classes. */
  probabilities: number[];
}

const LAYOUT = { delimiter: ',', header: true, encoding: undefined } as const;

export async function datasetOfRows(rows: readonly Row[], input: ReadInput): Promise<Dataset> {
  checkRows(rows);
  const options = readOptionsOf(parseTrainOptions({ ...input, ...LAYOUT, decimal: input.decimal ?? '.' }));
  const names = [...new Set(rows.flatMap((row) => Object.keys(row)))];
  const cells = rows.map((row) =>
    names.map((name) => (Object.hasOwn(row, name) ? spell(row[name], options.decimal) : '')),
  );
  return { table: await readTable(asFile([names, ...cells]), options), options };
}

/** Scores rows as a file of them would be scored. They need only the columns that have a weight. */
export async function predict(model: Model, rows: readonly Row[]): Promise<RowPrediction[]> {
  checkIsModel(model);
  checkRows(rows);
  if (rows.length === 0) return [];
  const needed = new Set(weightedByColumn(model.features).keys());
  const columns = model.columns.filter(({ name }) => needed.has(name));
  const { decimal = '.' } = model.data;
  const cells = rows.map((row, index) => [
    String(index),
    ...columns.map(({ name, kind }) => spell(cellOf(row, index, name), kind === 'number' ? decimal : '.')),
  ]);
  // A counter keeps a row whose values are all missing from being skipped as blank.
  const allNames = [freeName('row', needed), ...columns.map(({ name }) => name)];
  const table = await readMatchingTable(
    asFile([allNames, ...cells]),
    { columns, allNames, header: true, conventions: model.data },
    { ...LAYOUT, decimal, asNumber: model.options.asNumber },
  );

  const { classes } = model;
  const all = scoreRows(model, table).probabilities;
  return rows.map((_, row) => {
    const probabilities = [...all.subarray(row * classes.length, (row + 1) * classes.length)];
    const best = predictedClass(all, row, classes.length);
    return { prediction: classes[best], probability: probabilities[classes.length === 2 ? 1 : best], probabilities };
  });
}

function checkRows(rows: unknown): void {
  if (!Array.isArray(rows)) throw new UsageError('Expected a list of rows. Put a single row in a list of its own.');
  const bad = rows.findIndex((row) => typeof row !== 'object' || row === null || Array.isArray(row));
  if (bad >= 0) throw new UsageError(`Row ${bad} is not an object keyed by column name.`);
}

function spell(value: Row[string], decimal: string = '.'): string {
  if (typeof value === 'number') return Number.isNaN(value) ? '' : String(value).replace('.', decimal);
  return value instanceof Date ? (value.toJSON() ?? '') : String(value ?? '');
}

function cellOf(row: Row, index: number, name: string): Row[string] {
  if (Object.hasOwn(row, name)) return row[name];
  throw new DataError(
    'missing-column',
    `Row ${index} lacks "${name}", which the model needs. Give null for a missing value.`,
  );
}

/** Rows go through the file reader, so that they follow the same rules. */
function* asFile(rows: string[][]): Generator<Uint8Array> {
  const quote = (cell: string): string => `"${cell.replaceAll('"', '""')}"`;
  for (let start = 0; start < rows.length; start += 1000) {
    yield Buffer.from(
      rows
        .slice(start, start + 1000)
        .map((cells) => `${cells.map(quote).join(',')}\n`)
        .join(''),
    );
  }
}
