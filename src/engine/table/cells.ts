import { MISSING_LEVEL, type Cells, type Column, type NumberColumn } from './table.js';

export const MILLISECONDS_PER_DAY = 86_400_000;

/** The column's numbers at `rows`, which ascend. Missing ones are NaN. */
export function numbersAt(
  column: NumberColumn,
  rows: Int32Array,
  out: Float64Array = new Float64Array(rows.length),
): Float64Array {
  const { values, divisor, rows: stored } = column;
  if (!stored) {
    for (let i = 0; i < rows.length; i++) out[i] = values[rows[i]] / divisor;
    return out;
  }
  for (let i = 0, next = 0; i < rows.length; i++) {
    while (next < stored.length && stored[next] < rows[i]) next++;
    out[i] = next < stored.length && stored[next] === rows[i] ? values[next] / divisor : 0;
  }
  return out;
}

export function missingRows(column: Column, rows: Int32Array): Int32Array {
  if (column.kind === 'text') {
    const code = column.levels.indexOf(MISSING_LEVEL);
    return code < 0 ? new Int32Array(0) : rows.filter((row) => column.codes[row] === code);
  }
  if (!column.values.includes(NaN)) return new Int32Array(0);
  const [values, found] = [numbersAt(column, rows), new Int32Array(rows.length)];
  let count = 0;
  for (let at = 0; at < rows.length; at++) if (Number.isNaN(values[at])) found[count++] = rows[at];
  return found.subarray(0, count);
}

/** The zeros of a sparse column do not count. */
export function storedCells({ columns }: Cells): number {
  return columns.reduce((sum, column) => sum + (column.kind === 'text' ? column.codes : column.values).length, 0);
}

/** The values that are not missing, as labels in ascending order, or null if there are more than `limit`. */
export function distinctValues(column: Column, limit: number): string[] | null {
  if (column.kind === 'text') {
    if (column.levels.length > limit + 1) return null;
    const levels = column.levels.filter((level) => level !== MISSING_LEVEL);
    return levels.length > limit ? null : levels.sort();
  }
  // A column that stores every row is never sparse, so a sparse one holds a zero.
  const seen = new Set<number>(column.rows ? [0] : []);
  for (const value of column.values) {
    if (!Number.isNaN(value) && seen.add(value).size > limit) return null;
  }
  return [...seen].sort((a, b) => a - b).map((value) => numberLabel(column, value / column.divisor));
}

/** How a value of this column is spelled as a class label. */
export function numberLabel(column: Pick<NumberColumn, 'kind' | 'labels'>, value: number): string {
  if (column.kind === 'boolean') return (column.labels ?? ['false', 'true'])[value === 0 ? 0 : 1];
  if (column.kind === 'number') return String(value);
  if (column.kind === 'time') {
    const clock = new Date(Math.round((value / 24) * MILLISECONDS_PER_DAY)).toISOString().slice(13, -1);
    return String(Math.floor(value + 1e-7)).padStart(2, '0') + clock.replace(/(:00)?\.000$/, '');
  }
  return new Date(Math.round(value * MILLISECONDS_PER_DAY)).toISOString().replace(/T00:00:00\.000Z|\.000Z/, '');
}

/** How words and names are compared. */
export function levelKey(text: string): string {
  return text.trim().toLowerCase();
}

/** What makes a spreadsheet take a cell for a formula. */
export const FORMULA_START: RegExp = /^[\t\r]|^\s*[=+@-]/;

/** A cell without the apostrophe that keeps a spreadsheet from running it. */
export function unescaped(cell: string): string {
  return cell[0] === "'" && FORMULA_START.test(cell.slice(1)) ? cell.slice(1) : cell;
}

/** The same for texts that only look the same: other spaces between words, or accents as separate characters. */
export function tidied(text: string): string {
  text = unescaped(text);
  return (/[^ -~]| {2}/.test(text) ? text.normalize().replace(/\s+/g, ' ') : text).trim();
}

/** The same for texts that look the same but for letter case. */
export function looseKey(text: string): string {
  return tidied(text).toLowerCase();
}

/** A column's name as lower-case words with single spaces between them. */
export function wordsOfName(name: string): string {
  return name
    .replace(/([a-z])([A-Z])/g, '$1 $2')
    .replace(/[\s_-]+|\b\.\b/g, ' ')
    .toLowerCase();
}

/** Full-width digits, letters and signs, as East Asian keyboards type them, in ASCII. */
export function narrowed(text: string): string {
  return text.replace(/[！-～]/g, (wide) => String.fromCharCode(wide.charCodeAt(0) - 0xfee0));
}
