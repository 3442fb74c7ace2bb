import type { Numbers } from '../table/sparsity.js';
import { Workspace } from './workspace.js';

/** The kernels take values in pairs, and pad an odd count. */
const SPARE = 2;

let current: Stage | undefined;

/** Room in the thread's workspace for one column at a time, on its way from the table to the matrix. */
export class Stage {
  private readonly cells: { singles: Float32Array; doubles: Float64Array };
  private readonly rows: Int32Array;
  private readonly values: Float64Array;
  private readonly weights: Float64Array;
  private readonly sums: Float64Array;
  // Column after column comes with the same rows and weights, which are copied once, and so must never change.
  private heldRows?: Int32Array;
  private heldWeights?: Float64Array;
  private gathered: Float64Array;

  /** What a stage returns is valid until it is next used, or a new workspace begins. */
  static for(length: number): Stage {
    const workspace = Workspace.current();
    const room = current?.workspace === workspace ? current.cells.doubles.length : -1;
    return length <= room ? current! : (current = new Stage(workspace, Math.max(length, 2 * room)));
  }

  private constructor(
    private readonly workspace: Workspace,
    capacity: number,
  ) {
    const doubles = workspace.unzeroed(Float64Array, capacity);
    this.cells = { doubles, singles: new Float32Array(doubles.buffer, doubles.byteOffset, capacity) };
    this.rows = workspace.unzeroed(Int32Array, capacity + SPARE);
    this.values = this.gathered = workspace.unzeroed(Float64Array, capacity + SPARE);
    this.weights = workspace.unzeroed(Float64Array, capacity + SPARE);
    this.sums = workspace.doubles(4);
  }

  /** `cells[rows] / divisor`, and how many of those are not zero. */
  gather(cells: Float32Array | Float64Array, divisor: number, rows: Int32Array): [Float64Array, number] {
    if (this.heldRows !== rows) {
      this.rows.set((this.heldRows = rows));
      this.gathered = this.values.subarray(0, rows.length);
    }
    const copy = cells instanceof Float32Array ? this.cells.singles : this.cells.doubles;
    copy.set(cells);
    // prettier-ignore
    const nonZeros = this.workspace.kernels.gatherCells(copy.byteOffset, copy.BYTES_PER_ELEMENT, this.rows.byteOffset,
      rows.length, divisor, this.values.byteOffset);
    return [this.gathered, nonZeros];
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

  /** The address at which the kernels find these values. Other values than the last gathered replace those. */
  hold(values: Float64Array): number {
    if (values !== this.gathered) this.values.set(values);
    return this.values.byteOffset;
  }
}
