/** A column's numbers. With `rows` (ascending), every other row is 0. */
export interface Numbers {
  values: Float64Array;
  rows?: Int32Array;
}

/** Above this share of non-zeros, the kernels read a dense column faster than a sparse one. */
const SPARSE_SHARE = 0.15;

export function isSparse(nonZeros: number, length: number): boolean {
  return nonZeros <= SPARSE_SHARE * length;
}

/** Moves the non-zeros to the front of `values`, and their rows into `rows`, if there are few of them. */
export function compactIfSparse(values: Float64Array, rows: Int32Array): Numbers {
  let count = 0;
  for (let row = 0; row < values.length; row++) {
    if (values[row] === 0) continue;
    if (!isSparse(count + 1, values.length)) return { values };
    rows[count++] = row;
  }
  for (let entry = 0; entry < count; entry++) values[entry] = values[rows[entry]];
  return { values: values.subarray(0, count), rows: rows.subarray(0, count) };
}

/** Spreads a sparse column into `out`, which has one place for each row, unless it has few non-zeros. */
export function expandIfDense(column: Required<Numbers>, out: Float64Array): Numbers {
  return isSparse(column.rows.length, out.length) ? column : { values: expand(column, out) };
}

export function expand({ values, rows }: Numbers, out: Float64Array): Float64Array {
  if (!rows) out.set(values);
  else out.fill(0);
  for (let entry = 0; rows && entry < rows.length; entry++) out[rows[entry]] = values[entry];
  return out;
}
