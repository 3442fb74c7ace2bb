// Cells that come with a type, as those of objects, Parquet files and workbooks do.
import { MILLISECONDS_PER_DAY, numberLabel } from './cells.js';

/** Null, undefined, NaN and the empty string are missing. */
export type Value = string | number | boolean | Date | null | undefined;

/** A number that a spreadsheet shows as a percentage. */
export class Percentage {
  constructor(readonly share: number) {}
}

export type Cell = Value | Percentage;

/** Some cells of a column. With `indexes`, `cells` is a dictionary in which each row looks its cell up. */
export interface Page {
  cells: ArrayLike<Cell>;
  /** Null is missing. */
  indexes?: ArrayLike<number | null>;
}

export function lengthOf({ cells, indexes }: Page): number {
  return (indexes ?? cells).length;
}

export function cellAt({ cells, indexes }: Page, row: number): Cell {
  const index = indexes ? indexes[row] : row;
  return index === null ? null : cells[index];
}

/** The cell as a CSV file would hold it. */
export function spell(cell: Cell): string {
  if (cell instanceof Percentage) return `${Number((100 * cell.share).toPrecision(15))}%`;
  if (cell instanceof Date) return Number.isNaN(+cell) ? '' : numberLabel({ kind: 'date' }, daysOf(cell));
  return Number.isNaN(cell) ? '' : String(cell ?? '');
}

export function daysOf(date: Date): number {
  return +date / MILLISECONDS_PER_DAY;
}
