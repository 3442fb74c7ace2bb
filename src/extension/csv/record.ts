import { DataError } from '../../engine/errors.js';
import type { Model } from '../../engine/model/model.js';
import { explainRow, type Explanation, type TextRow } from '../../engine/model/explain.js';
import { sampleRecords } from '../../engine/table/delimiter.js';
import { RowFilter } from '../../engine/table/rows.js';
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
  terms: number;
  share: number;
}

const LEADERS = 5;

export type RecordAnswer =
  /** The shares of one output, largest first: the positive class's, or the predicted one's of several. */
  | (Omit<Explanation, 'reasons'> & { output: number; leaders: Share[]; others: Others; actual?: string })
  /** Why `predict` would refuse the row. */
  | { refusal: string };

/** Null for a record that the reader would not take as a row: a title, a comment, a total or a ragged line. */
export function explainRecord(model: Model, request: RecordRequest): RecordAnswer | null {
  const head = headOf(request, model);
  const [cells] = head ? rowsAmong(request.record, request.line, head) : [];
  if (!head || !cells) return null;
  const others = rowsAmong(request.lines, 1, head, request.line);
  try {
    return answerOf(model, cells, explainRow(model, cells, others));
  } catch (error) {
    if (error instanceof DataError) return { refusal: error.message };
    throw error;
  }
}

function answerOf(model: Model, cells: TextRow, { reasons, ...explanation }: Explanation): RecordAnswer {
  const output = model.positive === null ? explanation.predicted : 0;
  const shares = reasons
    .filter(({ shares }) => shares[output] !== 0)
    .map(({ name, columns, shares }) => {
      // Any other name says what the cell holds.
      const cell = name === columns.join(' × ') ? columns.map((column) => cells.get(column) ?? '').join(', ') : '';
      return { name, cell, share: shares[output] };
    })
    .sort((first, second) => Math.abs(second.share) - Math.abs(first.share));
  const rest = shares.slice(LEADERS);
  return {
    ...explanation,
    output,
    leaders: shares.slice(0, LEADERS),
    others: { terms: rest.length, share: rest.reduce((sum, { share }) => sum + share, 0) },
    actual: cells.get(model.target)?.trim() || undefined,
  };
}

function rowsAmong(lines: string[], firstLine: number, head: Head, skippedLine?: number): TextRow[] {
  const { delimiter, start, fewestCells, names } = head;
  const rows: TextRow[] = [];
  const keep = (row: string[]): unknown => rows.push(new Map(names.map((name, position) => [name, row[position]])));
  for (const { cells, line } of sampleRecords(lines, delimiter, start.width)) {
    const isRagged = cells.length < fewestCells || cells.slice(start.width).some((cell) => cell.trim());
    if (!isRagged && line !== skippedLine)
      new RowFilter(start, fewestCells, false, keep).push(cells, firstLine + line - 1);
  }
  return rows;
}
