import type { Model } from '../../engine/model/model.js';
import { shapeOf } from '../../engine/model/predict.js';
import { neededInputs } from '../../engine/model/weights.js';
import { UsageError } from '../../engine/errors.js';
import { count } from '../../engine/notes.js';
import { readOptionsOf } from '../../engine/options.js';
import { numbersAt } from '../../engine/table/cells.js';
import { spellValue, type Input, type NumberInput } from '../../engine/table/input.js';
import { readBatches } from '../../engine/table/read.js';
import type { Column } from '../../engine/table/table.js';
import { openTable } from '../../runner/formats/open.js';
import type { Source } from '../../runner/source.js';

const BATCH_VALUES = 1 << 20;

/** One row of a model's training file, counted from 1, with numbers and dates in their plainest spelling. */
export async function rowOf(model: Model, source: Source, row: number): Promise<[column: string, cell: string][]> {
  const inputs: Input[] = [...neededInputs(model), { name: model.target, kind: 'text', levels: model.classes }];
  const request = { options: readOptionsOf(model.options), like: shapeOf(model, inputs) };
  let before = 0;
  for await (const { table } of readBatches(openTable(source), request, BATCH_VALUES)) {
    const at = row - 1 - before;
    if (at < table.rowCount)
      return table.columns.map((column, index) => [column.name, cellOf(column, inputs[index], at)]);
    before += table.rowCount;
  }
  throw new UsageError(`The data has only ${count(before, 'row')}.`);
}

function cellOf(column: Column, input: Input, row: number): string {
  if (column.kind === 'text') return column.levels[column.codes[row]];
  return spellValue(input as NumberInput, numbersAt(column, Int32Array.of(row))[0]);
}
