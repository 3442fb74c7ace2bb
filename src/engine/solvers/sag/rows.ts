import type { Design } from '../../features/design.js';
import { ColumnBuffer } from '../../table/column-buffer.js';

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
  const { rowCount, means, scales } = design;
  const buffer = new ColumnBuffer(rowCount);
  const offsets = new Float64Array(scales.length + 1);

  function forEachEntry(visit: (row: number, column: number, value: number) => void): void {
    for (const [column, scale] of scales.entries()) {
      if (scale === 0) continue;
      const mean = means[column];
      const { values, rows } = design.read(column, buffer);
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
    for (let row = 0; row < rowCount; row++) visit(row, scales.length, 1);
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

/** The same rows with some columns only. */
export function restrictRows({ starts, columns, values, offsets }: Rows, isKept: Uint8Array): Rows {
  let count = 0;
  for (let entry = 0; entry < columns.length; entry++) count += isKept[columns[entry]];
  if (count === columns.length) return { starts, columns, values, offsets };
  const kept = { starts: starts.slice(), columns: new Int32Array(count), values: new Float64Array(count), offsets };
  for (let row = 0, entry = 0, at = 0; row + 1 < starts.length; kept.starts[++row] = at) {
    for (; entry < starts[row + 1]; entry++) {
      if (!isKept[columns[entry]]) continue;
      kept.columns[at] = columns[entry];
      kept.values[at++] = values[entry];
    }
  }
  return kept;
}

/** Adds to `out` the mean over the rows of each entry times its row's residuals, output after output. */
export function addGradient({ starts, columns, values }: Rows, residuals: Float64Array, out: Float64Array): void {
  const rowCount = starts.length - 1;
  const outputs = residuals.length / rowCount;
  for (let output = 0, first = 0; output < outputs; output++, first += out.length / outputs) {
    for (let row = 0; row < rowCount; row++) {
      const share = residuals[row * outputs + output] / rowCount;
      for (let entry = starts[row], end = starts[row + 1]; entry < end; entry++) {
        out[first + columns[entry]] += share * values[entry];
      }
    }
  }
}
