import type { Model } from '../../engine/model/model.js';
import { UsageError } from '../../engine/errors.js';
import { count } from '../../engine/notes.js';
import { readOptionsOf } from '../../engine/options.js';
import { numberLabel, numbersAt } from '../../engine/table/cells.js';
import { readBatches } from '../../engine/table/read.js';
import type { Column } from '../../engine/table/table.js';
import { sourceChunks, type Source } from '../../runner/source.js';

const BATCH_VALUES = 1 << 20;

/** One row of a model's training file, counted from 1, with numbers and dates in their plainest spelling. */
export async function rowOf(model: Model, source: Source, row: number): Promise<[column: string, cell: string][]> {
  const { columns, target, data, options } = model;
  const like = {
    columns: [...columns, { name: target, kind: 'text' as const }],
    allNames: data.columns,
    header: data.header,
    conventions: data,
  };
  let before = 0;
  const request = { options: readOptionsOf(options), like };
  for await (const { table } of readBatches(sourceChunks(source), request, BATCH_VALUES)) {
    const at = row - 1 - before;
    if (at < table.rowCount) return table.columns.map((column) => [column.name, cellOf(column, at)]);
    before += table.rowCount;
  }
  throw new UsageError(`The data has only ${count(before, 'row')}.`);
}

function cellOf(column: Column, row: number): string {
  if (column.kind === 'text') return column.levels[column.codes[row]];
  const [value] = numbersAt(column, Int32Array.of(row));
  return Number.isNaN(value) ? '' : numberLabel(column, value);
}
