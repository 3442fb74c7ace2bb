import type { Reals, Workspace } from '../../kernels/workspace.js';
import { outputCount, type Problem } from '../problem.js';
import type { Coordinates } from './coordinates.js';
import { Matrix } from './matrix.js';

/** A block of rows this large is still in the cache when its gradient is taken. */
const BLOCK_BYTES = 1 << 21;
/** A column's part of a block must be worth finding: at least this many dense entries. */
const LEAST_PART = 2000;
/** Also bounds how many terms a 32-bit sum takes. */
const MOST_BLOCK_ROWS = 16_384;
/** Far below what the rows that drive a separation have left when the fit ends. */
const SETTLED_RESIDUAL = 1e-40;

/** The mean log-loss of a problem, with its derivatives at the weights last evaluated. */
export class LogLoss {
  readonly matrix: Matrix;
  readonly outputs: number;
  /** They add up to 1, and are 0 on padding. */
  readonly rowWeights: Reals;
  /** One vector of rows for each output. */
  readonly probabilities: Reals;
  readonly residuals: Reals;
  readonly labels: Reals;
  private readonly changes: Reals;

  constructor(
    readonly workspace: Workspace,
    { design, labels, classCount, rowWeights }: Problem,
  ) {
    this.matrix = new Matrix(workspace, design);
    this.outputs = outputCount(classCount);
    const { rows } = this.matrix;
    this.labels = workspace.reals(rows);
    this.labels.set(labels);
    this.rowWeights = workspace.reals(rows).fill(1 / design.rowCount, 0, design.rowCount);
    rowWeights?.forEach((weight, row) => (this.rowWeights[row] = weight / design.rowCount));
    this.probabilities = this.rowVectors();
    this.residuals = this.rowVectors();
    this.changes = this.rowVectors();
  }

  rowVectors(): Reals {
    return this.workspace.reals(this.matrix.rows * this.outputs);
  }

  /** Takes margins, loss and gradient in one pass over the matrix. Weights and gradient lie in the workspace. */
  evaluate(coordinates: Coordinates, weights: Float64Array, gradient?: Float64Array): number {
    const { kernels } = this.workspace;
    const margins = this.workspace.clear(this.probabilities);
    const labels = this.labels.byteOffset;
    const rowWeights = this.rowWeights.byteOffset;
    const residuals = this.residuals.byteOffset;
    let loss = 0;
    if (gradient) this.workspace.clear(gradient, coordinates.size);
    this.inBlocks(coordinates, (from, to) => {
      this.addColumns(coordinates, weights, from, to, margins);
      loss +=
        this.outputs === 1
          ? kernels.logisticLoss(margins, labels, rowWeights, from, to, residuals)
          : kernels.softmaxLoss(margins, labels, rowWeights, from, to, residuals, this.outputs, this.matrix.rowBytes);
      if (gradient) this.dotColumns(coordinates, residuals, from, to, gradient);
    });
    return loss;
  }

  /** The gradient in further coordinates, from the residuals at hand. No column is read twice, so blocks are long. */
  gradientOf(coordinates: Coordinates, gradient: Float64Array, firstSlot: number = 0): void {
    if (firstSlot === 0) this.workspace.clear(gradient, coordinates.size);
    else gradient.fill(0, firstSlot, coordinates.size);
    const residuals = this.residuals.byteOffset;
    this.inBlocks(
      coordinates,
      (from, to) => this.dotColumns(coordinates, residuals, from, to, gradient, firstSlot),
      Infinity,
    );
  }

  multiplyByHessian(coordinates: Coordinates, vector: Float64Array, out: Float64Array): void {
    const { kernels } = this.workspace;
    const changes = this.workspace.clear(this.changes);
    const probabilities = this.probabilities.byteOffset;
    const rowWeights = this.rowWeights.byteOffset;
    this.workspace.clear(out, coordinates.size);
    this.inBlocks(coordinates, (from, to) => {
      this.addColumns(coordinates, vector, from, to, changes);
      kernels.applyCurvature(changes, probabilities, rowWeights, from, to, this.outputs, this.matrix.rowBytes);
      this.dotColumns(coordinates, changes, from, to, out);
    });
  }

  /**
   * The length of `scale` times the residuals or, with `last`, their distance from it; they then replace it.
   * Its product with a standardized column is no larger.
   */
  followResiduals(scale: number, last?: Reals): number {
    const { residuals, rowWeights } = this;
    const { rowBytes } = this.matrix;
    let squares = 0;
    for (let at = 0; at < residuals.byteLength; at += rowBytes) {
      const other = last ? last.byteOffset + at : 0;
      squares += this.workspace.kernels.followVector(
        residuals.byteOffset + at,
        scale,
        other,
        rowWeights.byteOffset,
        rowBytes,
      );
    }
    return Math.sqrt(squares);
  }

  /** The result lasts until the next call, or the next product with the Hessian. */
  changeOfMargins(coordinates: Coordinates, step: Float64Array): Reals {
    this.addColumns(coordinates, step, 0, this.matrix.rowBytes, this.workspace.clear(this.changes));
    return this.changes;
  }

  /** The most that a step moves the margin of a row that still counts. An outlier's moves far with any step. */
  largestChange(coordinates: Coordinates, step: Float64Array): number {
    const [changes, { residuals }] = [this.changeOfMargins(coordinates, step), this];
    let largest = 0;
    for (let at = 0; at < changes.length; at++) {
      if (Math.abs(residuals[at]) > SETTLED_RESIDUAL) largest = Math.max(largest, Math.abs(changes[at]));
    }
    return largest;
  }

  private inBlocks(
    coordinates: Coordinates,
    visit: (from: number, to: number) => void,
    mostBytes: number = BLOCK_BYTES,
  ): void {
    const { rows, rowBytes } = this.matrix;
    const { cost, size } = coordinates;
    const wanted = Math.max((cost * this.workspace.realBytes) / mostBytes, rows / MOST_BLOCK_ROWS);
    const blocks = Math.floor(Math.min(wanted, cost / size / LEAST_PART)) || 1;
    const blockBytes = Math.ceil(rowBytes / blocks / 64) * 64;
    for (let from = 0; from < rowBytes; from += blockBytes) visit(from, Math.min(from + blockBytes, rowBytes));
  }

  private addColumns(list: Coordinates, weights: Float64Array, from: number, to: number, out: number): void {
    const { directory, rowBytes } = this.matrix;
    for (let k = 0; k < this.outputs; k++) {
      // prettier-ignore
      this.workspace.kernels.addColumns(directory.byteOffset, list.columns.byteOffset, list.slots[k].byteOffset,
        list.counts[k], weights.byteOffset, from, to, out + k * rowBytes);
    }
  }

  private dotColumns(
    list: Coordinates,
    vectors: number,
    from: number,
    to: number,
    out: Float64Array,
    firstSlot: number = 0,
  ): void {
    const { directory, rowBytes } = this.matrix;
    for (let k = 0; k < this.outputs; k++) {
      const skipped = firstSlot && list.countBefore(firstSlot, k);
      const slots = list.slots[k].byteOffset + 4 * skipped;
      // prettier-ignore
      this.workspace.kernels.dotColumns(directory.byteOffset, list.columns.byteOffset, slots,
        list.counts[k] - skipped, from, to, vectors + k * rowBytes, 1, 0, out.byteOffset, 0);
    }
  }
}
