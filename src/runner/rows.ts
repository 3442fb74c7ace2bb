import { DataError, UsageError } from '../engine/errors.js';
import { checkIsModel } from '../engine/model/file.js';
import type { Model } from '../engine/model/model.js';
import { checkReasons, reasonsOf, type RowReason } from '../engine/model/reasons.js';
import { predictedClass, Scorer } from '../engine/model/score.js';
import { parseTrainOptions, readOptionsOf, type ReadInput } from '../engine/options.js';
import { readGivenRows } from '../engine/table/given-rows.js';
import { matchingColumns, namesOf } from '../engine/table/names.js';
import { readTable } from '../engine/table/read.js';
import { typedSource } from '../engine/table/typed-source.js';
import type { Value } from '../engine/table/values.js';
import type { Dataset } from './runs.js';

/** Keyed by column name. Null, undefined, NaN and the empty string are missing. */
export type Row = Readonly<Record<string, Value>>;

export interface RowPrediction {
  prediction: string;
  /** Of the positive class or, with more than two classes, of the predicted one. */
  probability: number;
  /** In the order of the model's classes. */
  probabilities: number[];
  /** The largest shares, where they were asked for. */
  reasons?: RowReason[];
}

export async function datasetOfRows(rows: readonly Row[], input: ReadInput): Promise<Dataset> {
  checkRows(rows);
  const options = readOptionsOf(parseTrainOptions({ ...input, decimal: input.decimal ?? '.' }));
  const header = keysOf(rows);
  if (header.length === 0) throw new DataError('empty-file', 'The list of rows is empty.');
  const source = typedSource({
    header,
    ...namesOf(header, true),
    rowCount: rows.length,
    *pages(position) {
      yield { cells: rows.map((row) => valueAt(row, header[position])) };
    },
    placeOf: (row) => `Row ${row}`,
  });
  return { table: await readTable(source, options), options };
}

/** Scores rows as a file of them would be scored. They need only the columns that have a weight. */
export async function predict(
  model: Model,
  rows: readonly Row[],
  { reasons }: { reasons?: number } = {},
): Promise<RowPrediction[]> {
  checkReasons(reasons ?? 0);
  checkIsModel(model);
  checkRows(rows);
  if (rows.length === 0) return [];
  const scorer = new Scorer(model);
  const keys = keysOf(rows);
  const found = matchingColumns(namesOf(keys, false).names, { inputs: scorer.inputs, allNames: model.data.columns });
  const keyOf = new Map(found.map(({ name, position }) => [name, keys[position]]));
  const table = readGivenRows(scorer.inputs, rows.length, ({ name }) =>
    rows.map((row) => valueAt(row, keyOf.get(name)!)),
  );
  const { classes } = model;
  const all = scorer.score(table).probabilities;
  const why = reasons ? reasonsOf(model, scorer, table, all, reasons) : undefined;
  return rows.map((_, row) => {
    const probabilities = [...all.subarray(row * classes.length, (row + 1) * classes.length)];
    const best = predictedClass(all, row, classes.length, model.threshold);
    return {
      prediction: classes[best],
      probability: probabilities[classes.length === 2 ? 1 : best],
      probabilities,
      ...(why && { reasons: why[row] }),
    };
  });
}

function checkRows(rows: unknown): void {
  if (!Array.isArray(rows)) throw new UsageError('Expected a list of rows. Put a single row in a list of its own.');
  const bad = rows.findIndex((row) => typeof row !== 'object' || row === null || Array.isArray(row));
  if (bad >= 0) throw new UsageError(`Row ${bad} is not an object keyed by column name.`);
}

/** A row that lacks one of them has a missing value there. */
function keysOf(rows: readonly Row[]): string[] {
  const keys = new Set<string>();
  for (const row of rows) for (const key of Object.keys(row)) keys.add(key);
  return [...keys];
}

function valueAt(row: Row, key: string): Value {
  return Object.hasOwn(row, key) ? row[key] : undefined;
}
