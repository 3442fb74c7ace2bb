import type { Design } from '../../features/design.js';
import type { Numbers } from '../../table/sparsity.js';
import { Stage } from '../../kernels/stage.js';
import { padded, type Reals, type Workspace } from '../../kernels/workspace.js';

/** How much slower an entry of a sparse column is than one of a dense column. */
const SPARSE_COST = 5;
const SPARSE_POOL = 1 << 16;

/**
 * The scaled features, where the kernels can read them, followed by a column of ones for the intercept.
 * Sparse columns are not centred: that only moves the intercept, by `shifts`.
 */
export class Matrix {
  readonly interceptColumn: number;
  /** The padded length of a vector of rows, and the same in bytes. */
  readonly rows: number;
  readonly rowBytes: number;
  readonly directory: Int32Array;
  /** The mean of each stored column. */
  readonly shifts: Float64Array;
  /** The cost of reading each column, in dense entries. */
  readonly costs: Float64Array;
  /** Equal for equal columns, and seldom otherwise. */
  readonly fingerprints: Int32Array;
  private readonly directoryAddress: number;
  private readonly stage: Stage;
  // Tens of thousands of short columns share a few arrays.
  private poolRows: Int32Array = new Int32Array(0);
  private poolValues: Reals = new Float64Array(0);
  private poolUsed = 0;

  constructor(
    private readonly workspace: Workspace,
    design: Design,
  ) {
    const { means, scales, rowCount } = design;
    this.stage = new Stage(workspace, rowCount);
    this.interceptColumn = scales.length;
    this.rows = padded(rowCount);
    this.rowBytes = this.rows * workspace.realBytes;
    this.directory = workspace.ints(3 * (scales.length + 1));
    this.directoryAddress = this.directory.byteOffset;
    this.shifts = new Float64Array(scales.length + 1);
    this.costs = new Float64Array(scales.length + 1);
    this.fingerprints = new Int32Array(scales.length);
    scales.forEach((scale, column) => {
      if (scale > 0) this.store(column, means[column], scale, design.read(column, this.stage));
      else this.directory[3 * column + 1] = this.directory.byteOffset;
    });
    this.storeDense(this.interceptColumn, new Float64Array(rowCount).fill(1), 0, 1);
  }

  /** The address of a column's entry in the directory. */
  address(column: number): number {
    return this.directoryAddress + 12 * column;
  }

  areEqual(first: number, second: number): boolean {
    const { directory, workspace } = this;
    const [a, b] = [3 * first, 3 * second];
    const isDense = directory[a + 1] === 0;
    const length = directory[a + 2];
    return (
      length === directory[b + 2] &&
      isDense === (directory[b + 1] === 0) &&
      workspace.areEqual(directory[a], directory[b], length * workspace.realBytes) &&
      (isDense || workspace.areEqual(directory[a + 1], directory[b + 1], length * 4))
    );
  }

  private storeDense(column: number, values: Float64Array, mean: number, inverse: number): void {
    const { workspace, rowBytes } = this;
    const address = (this.directory[3 * column] = workspace.reserve(rowBytes));
    workspace.kernels.standardize(this.stage.hold(values), values.length, mean, inverse, rowBytes, address);
    this.directory[3 * column + 2] = this.costs[column] = this.rows;
  }

  private store(column: number, mean: number, scale: number, { values, rows }: Numbers): void {
    const inverse = 1 / scale;
    const { length } = values;
    let hash = length;
    if (!rows) {
      for (let row = 0; row < Math.min(length, 4); row++) hash = mix(hash, (values[row] - mean) * inverse * 2 ** 20);
      this.fingerprints[column] = hash;
      return this.storeDense(column, values, mean, inverse);
    }
    if (this.poolUsed + length >= this.poolRows.length) {
      const size = Math.max(length, Math.min(SPARSE_POOL, this.rows * this.interceptColumn));
      this.poolRows = this.workspace.ints(size);
      this.poolValues = this.workspace.reals(size);
      this.poolUsed = 0;
    }
    const { poolRows, poolValues, poolUsed, directory } = this;
    const { realBytes } = this.workspace;
    for (let entry = 0; entry < length; entry++) {
      poolRows[poolUsed + entry] = rows[entry] * realBytes;
      poolValues[poolUsed + entry] = values[entry] * inverse;
      hash = mix(hash, rows[entry]);
    }
    this.fingerprints[column] = hash;
    directory[3 * column] = poolValues.byteOffset + poolUsed * realBytes;
    directory[3 * column + 1] = poolRows.byteOffset + poolUsed * 4;
    directory[3 * column + 2] = length;
    this.poolUsed += length;
    this.shifts[column] = mean * inverse;
    this.costs[column] = SPARSE_COST * length;
  }
}

/** Stays within 30 bits, which a Map keys fastest. */
function mix(hash: number, value: number): number {
  return (Math.imul(hash ^ (hash >>> 15), 0x21f0aaad) + value) & 0x3fffffff;
}
