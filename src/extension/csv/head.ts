import type { Model } from '../../engine/model/model.js';
import { shapeOf } from '../../engine/model/predict.js';
import { neededInputs } from '../../engine/model/weights.js';
import type { ReadInput } from '../../engine/options.js';
import { looseKey } from '../../engine/table/cells.js';
import { detectDelimiter, sampleRecords } from '../../engine/table/delimiter.js';
import { findStart, type TableStart } from '../../engine/table/header.js';
import { isLibsvm } from '../../engine/table/libsvm.js';
import { matchingColumns, namesOf, positionalName } from '../../engine/table/names.js';
import { usedWidth } from '../../engine/table/records.js';

export interface HeadRequest {
  /** A document's first lines, with their line ends. */
  lines: string[];
  /** What the user set when training on this very file. */
  given: Pick<ReadInput, 'delimiter' | 'header' | 'headerRows'>;
}

/** How a table is laid out, as the reader would find it. */
export interface Head {
  delimiter: string;
  /** Without its sample of rows. */
  start: TableStart;
  /** For each cell of a row, under the model's spelling where it has one. */
  names: string[];
  /** The cells that a row must have. */
  fewestCells: number;
  /** Whether a header names every column that moves the score. */
  complete: boolean;
}

/** Null for a text with no cells. */
export function headOf({ lines, given }: HeadRequest, model?: Model): Head | null {
  if (lines.every((line) => line.trim() === '') || isLibsvm(lines)) return null;
  const delimiter = given.delimiter ?? detectDelimiter(lines);
  const records = sampleRecords(lines, delimiter).filter(({ cells }) => cells.length > 0);
  if (records.length === 0) return null;
  const like = model && shapeOf(model, model.inputs);
  const { body, ...start } = findStart(records, given.header, like, given.headerRows);
  const names = start.header
    ? namesOf(start.header, !like?.allNames.includes(positionalName(0))).names
    : Array.from({ length: start.width }, (_, position) => positionalName(position));
  const present = new Set(names.map(looseKey));
  const inputs = like?.inputs.filter(({ name }) => present.has(looseKey(name))) ?? [];
  if (like) for (const { name, position } of matchingColumns(names, { ...like, inputs })) names[position] = name;
  const fewestCells = Math.min(start.width, Math.max(...[start.header ?? [], ...body].map(usedWidth)));
  const complete =
    start.header !== null && inputs.length > 0 && neededInputs(model!).every(({ name }) => present.has(looseKey(name)));
  return { delimiter, start: { ...start, body: [] }, names, fewestCells, complete };
}
