import { numbersAt } from './cells.js';
import { compactIfSparse, expandIfDense, type Numbers } from './sparsity.js';
import type { NumberColumn } from './table.js';

/** Room for one column of numbers at a time. Its owner reads column after column into it. */
export class ColumnBuffer {
  /** The entries of a sparse column, and their rows. */
  readonly values: Float64Array;
  readonly rows: Int32Array;
  /** The first entries, by their number. Making these anew would cost more than reading a short column. */
  private readonly views: Required<Numbers>[] = [];

  constructor(
    rowCount: number,
    readonly dense: Float64Array = new Float64Array(rowCount),
  ) {
    this.values = new Float64Array(rowCount);
    this.rows = new Int32Array(rowCount);
  }

  /** The column that has the first `count` entries. */
  entries(count: number): Numbers {
    this.views[count] ??= { values: this.values.subarray(0, count), rows: this.rows.subarray(0, count) };
    return expandIfDense(this.views[count], this.dense);
  }

  gather(column: NumberColumn, rows: Int32Array): Numbers {
    return compactIfSparse(numbersAt(column, rows, this.dense), this.rows);
  }
}
