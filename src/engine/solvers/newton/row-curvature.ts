import type { Kernels } from '../../kernels/kernels.js';
import type { Reals } from '../../kernels/workspace.js';
import type { LogLoss } from './log-loss.js';
import type { Matrix } from './matrix.js';

/** Each row's second derivatives, as they were at the last `capture`. */
export class RowCurvature {
  private readonly kernels: Kernels;
  private readonly matrix: Matrix;
  private readonly probabilities: Reals;
  private readonly weighted: number;
  private readonly variances: number;

  constructor(private readonly loss: LogLoss) {
    this.kernels = loss.workspace.kernels;
    this.matrix = loss.matrix;
    this.probabilities = loss.rowVectors();
    this.weighted = loss.rowVectors().byteOffset;
    this.variances = loss.rowVectors().byteOffset;
  }

  capture(): void {
    const { rowBytes } = this.matrix;
    this.probabilities.set(this.loss.probabilities);
    for (let at = 0; at < this.loss.outputs * rowBytes; at += rowBytes) {
      // prettier-ignore
      this.kernels.curvatureOfRows(this.probabilities.byteOffset + at, this.loss.rowWeights.byteOffset, rowBytes,
        this.weighted + at, this.variances + at);
    }
  }

  /** The Hessian's diagonal entry for a column in an output. */
  diagonal(column: number, output: number): number {
    const { rowBytes } = this.matrix;
    return this.kernels.weightedSquare(this.matrix.address(column), this.variances + output * rowBytes, rowBytes);
  }

  /** Adds to `out` how the residuals of output `other` change when a weight of output `own` moves by `amount`. */
  addResponse(column: number, own: number, other: number, amount: number, from: number, to: number, out: number): void {
    const { rowBytes } = this.matrix;
    const address = this.matrix.address(column);
    if (own === other) {
      this.kernels.addWeightedColumn(address, amount, this.variances + own * rowBytes, 0, from, to, out);
    } else {
      const probabilities = this.probabilities.byteOffset + other * rowBytes;
      this.kernels.addWeightedColumn(address, -amount, this.weighted + own * rowBytes, probabilities, from, to, out);
    }
  }
}
