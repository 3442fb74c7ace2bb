import { DataError } from '../engine/errors.js';
import { termsOf } from '../engine/model/export/terms.js';
import type { Model } from '../engine/model/model.js';
import { predictedClass, scoreRows } from '../engine/model/score.js';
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

const LAYOUT = { delimiter: ',', header: true, decimal: '.', encoding: undefined } as const;

export async function datasetOfRows(rows: readonly Row[], input: ReadInput): Promise<Dataset> {
  const options = readOptionsOf(parseTrainOptions({ ...input, ...LAYOUT }));
  const names = [...new Set(rows.flatMap((row) => Object.keys(row)))];
  const cells = rows.map((row) => names.map((name) => (Object.hasOwn(row, name) ? row[name] : null)));
  return { table: await readTable(asFile([names, ...cells]), options), options };
}

/** Scores rows as a file of them would be scored. They need only the columns that have a weight. */
export async function predict(model: Model, rows: readonly Row[]): Promise<RowPrediction[]> {
  if (rows.length === 0) return [];
  const { numbers, texts } = termsOf(model);
  const needed = new Set([...numbers, ...texts].map(({ name }) => name));
  const cells = rows.map((row, index) => [index, ...Array.from(needed, (name) => cellOf(row, index, name))]);
  // A counter keeps a row whose values are all missing from being skipped as blank.
  const allNames = [freeName('row', needed), ...needed];
  const columns = model.columns.filter(({ name }) => needed.has(name));
  const table = await readMatchingTable(
    asFile([allNames, ...cells]),
    { columns, allNames, header: true, conventions: model.data },
    { ...LAYOUT, asNumber: model.options.asNumber },
  );

  const { classes } = model;
  const all = scoreRows(model, table).probabilities;
  return rows.map((_, row) => {
    const probabilities = [...all.subarray(row * classes.length, (row + 1) * classes.length)];
    const best = predictedClass(all, row, classes.length);
    return { prediction: classes[best], probability: probabilities[classes.length === 2 ? 1 : best], probabilities };
  });
}

function cellOf(row: Row, index: number, name: string): Row[string] {
  if (Object.hasOwn(row, name)) return row[name];
  throw new DataError(
    'missing-column',
    `Row ${index} lacks "${name}", which the model needs. Give null for a missing value.`,
  );
}

/** Rows go through the file reader, so that they follow the same rules. */
function* asFile(rows: Row[string][][]): Generator<Uint8Array> {
  const spell = (value: Row[string]): string =>
    value instanceof Date ? (value.toJSON() ?? '') : Number.isNaN(value) ? '' : String(value ?? '');
  const quote = (value: Row[string]): string => `"${spell(value).replaceAll('"', '""')}"`;
  for (let start = 0; start < rows.length; start += 1000) {
    yield Buffer.from(
      rows
        .slice(start, start + 1000)
        .map((cells) => `${cells.map(quote).join(',')}\n`)
        .join(''),
    );
  }
}
