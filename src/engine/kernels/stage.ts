import { ColumnBuffer } from '../table/column-buffer.js';
import { compactIfSparse, isSparse, type Numbers } from '../table/sparsity.js';
import type { NumberColumn } from '../table/table.js';
import type { Workspace } from './workspace.js';

/** The kernels take values in pairs, and pad an odd count. */
const SPARE = 2;
/** The kernels need a copy of the whole column, which pays only for more than this share of its rows. */
const STAGED_SHARE = 0.2;

/** A buffer in a workspace, for columns on their way from the table to the kernels. */
export class Stage extends ColumnBuffer {
  private readonly gatheredRows: Int32Array;
  private readonly weights: Float64Array;
  private readonly sums: Float64Array;
  private cells?: { singles: Float32Array; doubles: Float64Array };
  // Column after column comes with the same rows and weights, which are copied once, and so must never change.
  private heldRows?: Int32Array;
  private heldWeights?: Float64Array;

  constructor(
    private readonly workspace: Workspace,
    rowCount: number,
  ) {
    super(rowCount, workspace.unzeroed(Float64Array, rowCount + SPARE).subarray(0, rowCount));
    this.gatheredRows = workspace.unzeroed(Int32Array, rowCount + SPARE);
    this.weights = workspace.unzeroed(Float64Array, rowCount + SPARE);
    this.sums = workspace.doubles(4);
  }

  override gather(column: NumberColumn, rows: Int32Array): Numbers {
    const { values, divisor } = column;
    if (rows.length <= STAGED_SHARE * values.length) return super.gather(column, rows);
    if (this.heldRows !== rows) this.gatheredRows.set((this.heldRows = rows));
    if (!this.cells) {
      const doubles = this.workspace.unzeroed(Float64Array, values.length);
      this.cells = { doubles, singles: new Float32Array(doubles.buffer, doubles.byteOffset, values.length) };
    }
    const copy = values instanceof Float32Array ? this.cells.singles : this.cells.doubles;
    copy.set(values);
    // prettier-ignore
    const nonZeros = this.workspace.kernels.gatherCells(copy.byteOffset, copy.BYTES_PER_ELEMENT,
      this.gatheredRows.byteOffset, rows.length, divisor, this.dense.byteOffset);
    return isSparse(nonZeros, rows.length) ? compactIfSparse(this.dense, this.rows) : { values: this.dense };
  }

  /** The sums of the weighted distances from `origin` and of their squares, then the number and weight of NaNs. */
  sumAround({ values, rows }: Numbers, origin: number, rowWeights?: Float64Array): Float64Array {
    const { weights, sums } = this;
    if (rowWeights && rows) for (let at = 0; at < rows.length; at++) weights[at] = rowWeights[rows[at]];
    else if (rowWeights && rowWeights !== this.heldWeights) weights.set(rowWeights);
    if (rowWeights) this.heldWeights = rows ? undefined : rowWeights;
    const weightsAddress = rowWeights ? weights.byteOffset : 0;
    this.workspace.kernels.sumAround(this.hold(values), weightsAddress, values.length, origin, sums.byteOffset);
    return sums;
  }

  /** The address at which the kernels find these values. */
  hold(values: Float64Array): number {
    if (values !== this.dense) this.dense.set(values);
    return this.dense.byteOffset;
  }
}
