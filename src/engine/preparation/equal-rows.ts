import { scramble, seededRandom } from '../random.js';
import { numbersAt } from '../table/cells.js';
import { MISSING_LEVEL, type Column, type Table } from '../table/table.js';

/** Sums of two hashes are exact in a double. */
export const HASH_RANGE = 2 ** 52;
const BLANK = Number.MAX_VALUE;

/** The column's numbers, or the codes of its levels, at ascending rows. Blanks are NaN. */
export function cellsAt(
  column: Column,
  rows: Int32Array,
  out: Float64Array = new Float64Array(rows.length),
): Float64Array {
  if (column.kind !== 'text') return numbersAt(column, rows, out);
  const { codes } = column;
  const blank = column.levels.indexOf(MISSING_LEVEL);
  for (let at = 0; at < rows.length; at++) out[at] = codes[rows[at]] === blank ? NaN : codes[rows[at]];
  return out;
}

/** Each row is drawn on its own, so neighbours are drawn together as often as any other pair. */
export function drawRows(rows: Int32Array, about: number): Int32Array {
  if (about >= rows.length) return rows;
  const random = seededRandom(0);
  const gap = (): number => Math.floor(Math.log(1 - random()) / Math.log(1 - about / rows.length));
  const drawn: number[] = [];
  for (let at = gap(); at < rows.length; at += 1 + gap()) drawn.push(rows[at]);
  return Int32Array.from(drawn);
}

/** For each key, the place of the first one that equals it. NaN equals nothing. */
export function firstEqual(keys: Float64Array): Int32Array {
  const shift = Math.clz32(2 * keys.length + 1);
  const slots = new Int32Array(2 ** (32 - shift)).fill(-1);
  const firsts = new Int32Array(keys.length);
  for (let at = 0; at < keys.length; at++) {
    const key = keys[at];
    firsts[at] = at;
    if (Number.isNaN(key)) continue;
    let slot = hashCell(key, 0) >>> shift;
    while (slots[slot] >= 0 && keys[slots[slot]] !== key) slot = (slot + 1) & (slots.length - 1);
    if (slots[slot] < 0) slots[slot] = at;
    else firsts[at] = slots[slot];
  }
  return firsts;
}

/** The size of each set of `firstEqual`, at the place of its first member. Other places hold 0. */
export function setSizes(firsts: Int32Array): Int32Array {
  const sizes = new Int32Array(firsts.length);
  for (let at = 0; at < firsts.length; at++) sizes[firsts[at]]++;
  return sizes;
}

/** Sums a hash of each cell along its row, so that columns can be added in turn, and subtracted. */
export class RowHashes {
  private readonly sums: Float64Array;

  constructor(private readonly table: Table) {
    this.sums = new Float64Array(table.rowCount);
  }

  /** `rows` may shrink from call to call. A sparse column costs only its stored cells. */
  add(columns: readonly number[], rows: Int32Array): void {
    const { sums } = this;
    for (const index of columns) {
      const column = this.table.columns[index];
      const cells = column.kind === 'text' ? column.codes : column.values;
      const stored = column.kind === 'text' ? undefined : column.rows;
      const visited = stored ?? rows;
      for (let at = 0; at < visited.length; at++) {
        const row = visited[at];
        const cell = cells[stored ? at : row];
        if (stored && cell === 0) continue;
        const sum = sums[row] + hashCell(cell, index);
        sums[row] = sum < HASH_RANGE ? sum : sum - HASH_RANGE;
      }
    }
  }

  at(rows: Int32Array): Float64Array {
    const hashes = new Float64Array(rows.length);
    for (let at = 0; at < rows.length; at++) hashes[at] = this.sums[rows[at]];
    return hashes;
  }
}

/** Rows, and for each the place among them of the first one of its set. */
export interface RowSets {
  rows: Int32Array;
  firsts: Int32Array;
}

/**
 * The rows that equal another in all of `columns`. After `batch` columns, and whenever that number has doubled, rows
 * that stand alone are read no further. `columnsRead` is how many it took.
 */
export function equalRows(
  table: Table,
  columns: readonly number[],
  rows: Int32Array,
  batch: number = 1,
): RowSets & { columnsRead: number } {
  const hashes = new RowHashes(table);
  let columnsRead = 0;
  while (columnsRead < columns.length && rows.length > 0) {
    const next = columns.slice(columnsRead, Math.max(batch, 2 * columnsRead));
    hashes.add(next, rows);
    columnsRead += next.length;
    rows = repeated({ rows, firsts: firstEqual(hashes.at(rows)) });
  }
  return { rows, firsts: firstEqual(hashes.at(rows)), columnsRead };
}

function repeated({ rows, firsts }: RowSets): Int32Array {
  const sizes = setSizes(firsts);
  const kept = new Int32Array(rows.length);
  let size = 0;
  for (let at = 0; at < rows.length; at++) if (sizes[firsts[at]] > 1) kept[size++] = rows[at];
  return kept.subarray(0, size);
}

const double = new Float64Array(1);
const halves = new Int32Array(double.buffer);

/** A whole number below `HASH_RANGE`. */
function hashCell(cell: number, column: number): number {
  // Adding zero turns -0 into 0.
  double[0] = Number.isNaN(cell) ? BLANK : cell + 0;
  const first = scramble(halves[1] ^ Math.imul(column + 1, 0x9e3779b9));
  const second = scramble(halves[0] ^ first);
  return ((first + Math.imul(second, 0x2c1b3c6d)) >>> 12) * 2 ** 32 + (second >>> 0);
}
