// A column is three words in a directory: its values, its rows (0 when dense) and its length.
// Rows, and the `from` and `to` of every kernel, are byte offsets into a vector of rows.
import { intAt, REAL } from './lanes';
import { Real } from './precision';

export function columnOf(directory: usize, columns: usize, slot: i32): usize {
  return directory + (intAt(columns, slot) as usize) * 12;
}

export function valuesOf(column: usize): usize {
  return load<usize>(column);
}

export function rowsOf(column: usize): usize {
  return load<usize>(column, 4);
}

/** The first entry of a sparse column at or after a row. */
export function entryAt(column: usize, row: usize): usize {
  const rows = rowsOf(column);
  let low: usize = 0;
  let high: usize = load<usize>(column, 8);
  if (row === 0 || high === 0) return 0;
  if (load<usize>(rows + high * 4 - 4) < row) return high;
  while (low < high) {
    const middle = (low + high) >> 1;
    if (load<usize>(rows + middle * 4) < row) low = middle + 1;
    else high = middle;
  }
  return low;
}

export function dotEntries(column: usize, first: usize, end: usize, vector: usize): f64 {
  let value = valuesOf(column) + first * REAL;
  let row = rowsOf(column) + first * 4;
  const last = rowsOf(column) + end * 4;
  let even: Real = 0;
  let odd: Real = 0;
  for (; row + 4 < last; row += 8, value += 2 * REAL) {
    even += load<Real>(value) * load<Real>(vector + load<usize>(row));
    odd += load<Real>(value + REAL) * load<Real>(vector + load<usize>(row, 4));
  }
  if (row < last) even += load<Real>(value) * load<Real>(vector + load<usize>(row));
  return even + odd;
}
