import type { Design } from '../design/design.js';

/**
 * A design row by row, for solvers that visit one row at a time. Entries are scaled, zeros are left out, and each
 * row ends with a 1 for the intercept, whose column number is the feature count.
 */
export interface Rows {
  /** The entries of row i lie from `starts[i]` up to `starts[i + 1]`. */
  starts: Int32Array;
  columns: Int32Array;
  values: Float64Array;
  /** An entry less its column's offset is the standardized value. Centring a sparse column would fill it in. */
  offsets: Float64Array;
}

/** A column that is fuller than this is centred, since its mean would otherwise compete with the intercept. */
const CENTRED_DENSITY = 0.3;

export function rowsOf(design: Design): Rows {
  const { rowCount, features } = design;
  const offsets = new Float64Array(features.length);

  function forEachEntry(visit: (row: number, column: number, value: number) => void): void {
    for (const [column, { mean, scale }] of features.entries()) {
      if (scale === 0) continue;
      const { values, rows } = design.read(column);
      const filled = values.reduce((count, value) => count + Number(value !== 0), 0);
      if (filled > CENTRED_DENSITY * rowCount) {
        for (let row = 0, at = 0; row < rowCount; row++) {
          const value = !rows || rows[at] === row ? values[at++] : 0;
          visit(row, column, (value - mean) / scale);
        }
      } else {
        offsets[column] = mean / scale;
        for (let at = 0; at < values.length; at++) {
          if (values[at] !== 0) visit(rows ? rows[at] : at, column, values[at] / scale);
        }
      }
    }
    for (let row = 0; row < rowCount; row++) visit(row, features.length, 1);
  }

  const starts = new Int32Array(rowCount + 1);
  forEachEntry((row) => starts[row + 1]++);
  for (let row = 0; row < rowCount; row++) starts[row + 1] += starts[row];

  const columns = new Int32Array(starts[rowCount]);
  const values = new Float64Array(starts[rowCount]);
  const next = starts.slice();
  forEachEntry((row, column, value) => {
    columns[next[row]] = column;
    values[next[row]++] = value;
  });
  return { starts, columns, values, offsets };
}
