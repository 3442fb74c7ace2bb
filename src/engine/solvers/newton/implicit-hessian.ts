import type { Reals } from '../../kernels/workspace.js';
import type { Coordinates } from './coordinates.js';
import { type Curvature, DAMPING, type Need } from './curvature.js';
import type { LogLoss } from './log-loss.js';
import { RowCurvature } from './row-curvature.js';

/** A diagonal that only preconditions serves for this many steps. */
const PRECONDITIONER_LIFE = 8;

/** The exact Hessian, applied through the columns. It suits many coordinates with short or sparse columns. */
export class ImplicitHessian implements Curvature {
  readonly diagonal: Float64Array;
  private updates = 0;
  private readonly rows: RowCurvature;
  /** How the step changes the residuals. */
  private readonly response: Reals;
  private readonly responseAddress: number;

  constructor(
    private readonly loss: LogLoss,
    private readonly coordinates: Coordinates,
  ) {
    this.diagonal = new Float64Array(coordinates.capacity);
    this.rows = new RowCurvature(loss);
    this.response = loss.rowVectors();
    this.responseAddress = this.response.byteOffset;
  }

  get productCost(): number {
    return 2 * this.coordinates.cost;
  }

  update(need: Need): void {
    if (need === 'products' && this.updates++ % PRECONDITIONER_LIFE > 0) return;
    const { size, columns, outputs } = this.coordinates;
    const { floor } = DAMPING[this.loss.workspace.precision];
    this.rows.capture();
    for (let slot = 0; slot < size; slot++) {
      this.diagonal[slot] = this.rows.diagonal(columns[slot], outputs[slot]) + floor;
    }
  }

  reportStale(): void {}

  clearStep(): void {
    this.loss.workspace.clear(this.response);
  }

  move(slot: number, amount: number): void {
    const { rowBytes } = this.loss.matrix;
    const { columns, outputs } = this.coordinates;
    for (let k = 0; k < this.loss.outputs; k++) {
      this.rows.addResponse(columns[slot], outputs[slot], k, amount, 0, rowBytes, this.responseAddress + k * rowBytes);
    }
  }

  productAt(slot: number): number {
    const { matrix, workspace } = this.loss;
    const { columns, outputs } = this.coordinates;
    const response = this.responseAddress + outputs[slot] * matrix.rowBytes;
    return workspace.kernels.dotColumn(matrix.address(columns[slot]), matrix.rowBytes, response);
  }

  multiply(vector: Float64Array, out: Float64Array): void {
    this.loss.multiplyByHessian(this.coordinates, vector, out);
    const { share, floor } = DAMPING[this.loss.workspace.precision];
    for (let slot = 0; slot < this.coordinates.size; slot++)
      out[slot] += (share * this.diagonal[slot] + floor) * vector[slot];
  }
}
