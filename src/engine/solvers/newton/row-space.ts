// Under pure L2 the weights are a combination of the rows. With far more features than rows, a path is therefore
// fitted on as many artificial features as there are rows, which have the same inner products, and mapped back
// (Hastie and Tibshirani, 2004).
import type { Design } from '../../features/design.js';
import { padded, type Reals, Workspace } from '../../kernels/workspace.js';
import { ColumnBuffer } from '../../table/column-buffer.js';
import { expand } from '../../table/sparsity.js';
import type { Penalty, Problem, Solution } from '../problem.js';
import { NewtonSolver } from './solver.js';

const MOST_ROWS = 600;
const LEAST_FEATURES_PER_ROW = 8;
/** A row with less than this share of the longest one's squared length left is a combination of earlier rows. */
const DEPENDENT = 1e-6;
const BLOCK_BYTES = 2048;
const BATCH = 16;

export function suitsRowSpace({ design }: Problem, { l1Ratio, factors, bounds }: Penalty): boolean {
  const { rowCount, scales } = design;
  if (l1Ratio > 0 || factors || bounds || rowCount > MOST_ROWS || scales.length < LEAST_FEATURES_PER_ROW * rowCount)
    return false;
  const probes = Array.from({ length: 16 }, (_, probe) => Math.floor((probe * scales.length) / 16));
  const buffer = new ColumnBuffer(rowCount);
  return probes.filter((feature) => !design.read(feature, buffer).rows).length > probes.length / 2;
}

/** The solutions of a path of pure L2, in single precision. */
export function* solveInRowSpace(problem: Problem, lambdas: number[]): Generator<Solution> {
  const { design } = problem;
  const standardized = standardizedRows(design);
  const { columns, pivots } = pivotedCholesky(
    new RowMatrix(standardized, design.rowCount).innerProducts(),
    design.rowCount,
  );
  const scaling = { means: new Float64Array(columns.length), scales: new Float64Array(columns.length).fill(1) };
  const reduced = { ...scaling, rowCount: design.rowCount, read: (feature: number) => ({ values: columns[feature] }) };
  const solver = new NewtonSolver({ ...problem, design: reduced }, { l1Ratio: 0 }, 'single');
  const solutions = lambdas.map((lambda) => solver.solve(lambda));

  const rows = new RowMatrix(standardized, design.rowCount);
  const { length } = design.scales;
  for (let first = 0; first < solutions.length; first += BATCH) {
    const batch = solutions.slice(first, first + BATCH);
    const full = batch.map((small) => ({ ...small, weights: new Float64Array(length * small.intercepts.length) }));
    for (let k = 0; k < batch[0].intercepts.length; k++) {
      const mixes = batch.map(({ weights }) =>
        mixOfRows(columns, pivots, weights.subarray(k * columns.length), design.rowCount),
      );
      rows.combine(mixes).forEach((weights, at) => full[at].weights.set(weights.subarray(0, length), k * length));
    }
    yield* full;
  }
}

function standardizedRows(design: Design): Float32Array {
  const width = padded(design.scales.length);
  const cells = new Float32Array(design.rowCount * width);
  const column = new Float64Array(design.rowCount);
  const buffer = new ColumnBuffer(design.rowCount);
  design.scales.forEach((scale, feature) => {
    if (scale === 0) return;
    const mean = design.means[feature];
    expand(design.read(feature, buffer), column);
    for (let row = 0; row < column.length; row++) cells[row * width + feature] = (column[row] - mean) / scale;
  });
  return cells;
}

/** The rows of the design as the kernels' columns. */
class RowMatrix {
  private readonly workspace = new Workspace('single');
  private readonly cells: Reals;
  private readonly bytes: number;
  private readonly directory: number;
  private readonly order: number;
  private readonly mixes: Float64Array;
  private readonly sums: Reals;

  constructor(
    cells: Float32Array,
    private readonly count: number,
  ) {
    const { workspace } = this;
    this.bytes = cells.byteLength / count;
    // With a row of zeros, since the kernel takes vectors in pairs.
    this.cells = workspace.reals(cells.length + cells.length / count);
    this.cells.set(cells);
    const [directory, order] = workspace.listRows(this.cells, count, cells.length / count);
    [this.directory, this.order] = [directory.byteOffset, order.byteOffset];
    this.mixes = workspace.doubles(BATCH * count);
    this.sums = workspace.reals((BATCH * cells.length) / count);
  }

  /** Row after row. */
  innerProducts(): Float64Array {
    const { count, bytes, order } = this;
    const products = this.workspace.doubles((count + 1) * count);
    for (let from = 0; from < bytes; from += BLOCK_BYTES) {
      // prettier-ignore
      this.workspace.kernels.dotColumns(this.directory, order, order, count, from, Math.min(from + BLOCK_BYTES, bytes),
        this.cells.byteOffset, count + (count % 2), bytes, products.byteOffset, 8 * count);
    }
    return products;
  }

  /** For each mix, the sum of the rows in those amounts. Valid until the next call. */
  combine(mixes: Float64Array[]): Reals[] {
    const { count, bytes, order, workspace } = this;
    workspace.assertLive();
    const sums = workspace.clear(this.sums);
    mixes.forEach((mix, at) => this.mixes.set(mix, at * count));
    for (let from = 0; from < bytes; from += BLOCK_BYTES) {
      for (let at = 0; at < mixes.length; at++) {
        // prettier-ignore
        workspace.kernels.addColumns(this.directory, order, order, count, this.mixes.byteOffset + 8 * at * count, from,
          Math.min(from + BLOCK_BYTES, bytes), sums + at * bytes);
      }
    }
    return mixes.map((_, at) => this.sums.subarray((at * bytes) / 4));
  }
}

/** The columns of L in K = L L'. Column j is zero at the pivots before j. */
function pivotedCholesky(products: Float64Array, size: number): { columns: Float64Array[]; pivots: number[] } {
  const left = new Float64Array(size).map((_, row) => products[row * size + row]);
  const least = DEPENDENT * Math.max(...left);
  const columns: Float64Array[] = [];
  const pivots: number[] = [];
  for (let pivot: number; left[(pivot = left.indexOf(Math.max(...left)))] > least;) {
    const column = products.slice(pivot * size, (pivot + 1) * size);
    for (const earlier of columns) for (let row = 0; row < size; row++) column[row] -= earlier[pivot] * earlier[row];
    const root = Math.sqrt(left[pivot]);
    for (let row = 0; row < size; row++) left[row] -= (column[row] /= root) ** 2;
    left[pivot] = 0;
    columns.push(column);
    pivots.push(pivot);
  }
  return { columns, pivots };
}

/** The amounts of the rows whose sum has these weights on the artificial features. */
function mixOfRows(columns: Float64Array[], pivots: number[], weights: Float64Array, size: number): Float64Array {
  const mix = new Float64Array(size);
  for (let j = columns.length - 1; j >= 0; j--) {
    let rest = weights[j];
    for (let later = j + 1; later < columns.length; later++) rest -= columns[j][pivots[later]] * mix[pivots[later]];
    mix[pivots[j]] = rest / columns[j][pivots[j]];
  }
  return mix;
}
