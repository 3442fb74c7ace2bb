import { DataError } from '../../engine/errors.js';
import type { Model, ModelColumn } from '../../engine/model/model.js';
import { explainRow, type Explanation } from '../../engine/model/explain.js';
import { sampleRecords } from '../../engine/table/delimiter.js';
import { readMatchingTable } from '../../engine/table/read.js';
import { isAmbiguous, readCell } from '../../engine/table/readings.js';
import { RowFilter } from '../../engine/table/rows.js';
import type { Layout } from '../../engine/table/table.js';
import { csvLine, outputDelimiter } from '../../engine/table/write.js';
import { headOf, type Head, type HeadRequest } from './head.js';

export interface RecordRequest extends HeadRequest {
  /** The lines of one record, the first of which is `line`, counted from 1. */
  record: string[];
  line: number;
}

interface Share {
  name: string;
  cell: string;
  share: number;
}

interface Others {
  features: number;
  share: number;
}

const LEADERS = 5;

export type RecordAnswer =
  /** The shares of one output, largest first: the positive class's, or the predicted one's of several. */
  | (Omit<Explanation, 'features'> & { output: number; leaders: Share[]; others: Others; actual?: string })
  /** A cell such as 1,234 or 01/02/2024 whose meaning the first lines leave open. */
  | { ambiguous: string };

/** Null for a record that the reader would not take as a row: a title, a comment, a total or a ragged line. */
export async function explainRecord(model: Model, request: RecordRequest): Promise<RecordAnswer | null> {
  const head = headOf(request, model);
  const [row] = head ? rowsAmong(request.record, request.line, head) : [];
  if (!head || !row) return null;
  const cells = new Map(head.names.map((name, position) => [name, row[position]]));
  const used = new Set(model.features.filter(({ weights }) => weights.some(Boolean)).map(({ column }) => column));
  const unsure = model.columns.find(({ name, kind }) => {
    const reading = kind !== 'text' && used.has(name) && readCell(cells.get(name)?.trim() ?? '', kind);
    return reading && isAmbiguous(reading);
  });
  const conventions = unsure ? await conventionsOf(model, head, [...rowsAmong(request.lines, 1, head), row]) : {};
  if (!conventions) return { ambiguous: cells.get(unsure!.name)!.trim() };

  const { features, ...explanation } = explainRow(model, cells, conventions);
  const output = model.positive === null ? explanation.predicted : 0;
  const shares = features
    .filter(({ shares }) => shares[output] !== 0)
    .map(({ name, column, level, value, shares }) => {
      const cell = level === undefined ? (cells.get(column) ?? '') : value ? 'yes' : 'no';
      return { name, cell, share: shares[output] };
    })
    .sort((first, second) => Math.abs(second.share) - Math.abs(first.share));
  const rest = shares.slice(LEADERS);
  return {
    ...explanation,
    output,
    leaders: shares.slice(0, LEADERS),
    others: { features: rest.length, share: rest.reduce((sum, { share }) => sum + share, 0) },
    actual: cells.get(model.target)?.trim() || undefined,
  };
}

function rowsAmong(lines: string[], firstLine: number, { delimiter, start, fewestCells }: Head): string[][] {
  const rows: string[][] = [];
  for (const { cells, line } of sampleRecords(lines, delimiter)) {
    if (cells.length < fewestCells || cells.slice(start.width).some((cell) => cell.trim())) continue;
    new RowFilter(start, fewestCells, false, (row) => rows.push(row)).push(cells, firstLine + line - 1);
  }
  return rows;
}

/** Has the reader settle the decimal mark and the order of dates from these rows. Null where it cannot. */
async function conventionsOf(model: Model, head: Head, rows: string[][]): Promise<Partial<Layout> | null> {
  const positions = new Map(head.names.map((name, position) => [name, position]));
  const columns = model.columns.filter(({ name, kind }) => positions.has(name) && ['number', 'date'].includes(kind));
  const readable = (row: string[], { name, kind }: ModelColumn): string => {
    const cell = row[positions.get(name)!].trim();
    return kind !== 'text' && readCell(cell, kind) ? cell : '';
  };
  const allNames = columns.map(({ name }) => `_${positions.get(name)}`);
  const delimiter = outputDelimiter(head.delimiter);
  const records = [allNames, ...rows.map((row) => columns.map((column) => readable(row, column)))];
  const bytes = new TextEncoder().encode(records.map((cells) => csvLine(cells, delimiter)).join('\n'));
  const like = {
    columns: columns.map(({ kind }, at) => ({ name: allNames[at], kind })),
    allNames,
    header: true,
    conventions: model.data,
  };
  try {
    return (await readMatchingTable([bytes], like, { delimiter, header: true })).layout;
  } catch (error) {
    if (error instanceof DataError) return null;
    throw error;
  }
}
