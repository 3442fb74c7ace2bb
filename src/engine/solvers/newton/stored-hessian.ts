import { padded, type Reals, type Workspace } from '../../kernels/workspace.js';
import type { Coordinates } from './coordinates.js';
import { type Curvature, DAMPING, type Need } from './curvature.js';
import type { LogLoss } from './log-loss.js';
import { RowCurvature } from './row-curvature.js';

/** The Hessian is built this many rows at a time, from blocks of the data that stay in the cache. */
const BATCH = 32;
const BLOCK_BYTES = 4096;
/** A tile does this many multiplications in the time that a pass over the data does one. */
const TILE_SPEED = 2.5;
/** A rebuild this cheap is always made. */
const CHEAP_REBUILD = 25_000;
/** Evenly spaced rows stand in for all (Byrd et al., 2011): at least this many in all, and for each coordinate. */
const SAMPLE = { rows: 8000, rowsPerCoordinate: 50 };
/** A sample that misses a diagonal entry by more than this share has missed a rare level or an outlier. */
const SAMPLE_ERROR = 0.15;

/**
 * The Hessian as a matrix, kept from one lambda to the next. It is rebuilt once its age has cost as much as
 * rebuilding does. Until then it is only scaled to the current total curvature, and extended to new coordinates.
 */
export class StoredHessian implements Curvature {
  readonly diagonal: Float64Array;
  private readonly workspace: Workspace;
  private readonly builtAt: RowCurvature;
  private readonly panels: Reals;
  private size = 0;
  private stride = 0;
  private scale = 1;
  private totalWhenBuilt = 1;
  private staleCost = Infinity;
  /** One block of rows in this many is used. */
  private spacing: number;
  /** The number of slots whose diagonal the sample has matched. */
  private checked = 0;
  private entries: Reals;
  /** The rows of `entries` as the kernels' columns, and the numbers from 0 on. */
  private directory: Int32Array;
  private order: Int32Array;
  private batchRows: Float64Array;
  private stepProduct: Reals;
  private stepProductAddress = 0;
  private scratch: Reals;

  constructor(
    private readonly loss: LogLoss,
    private readonly coordinates: Coordinates,
  ) {
    this.workspace = loss.workspace;
    this.diagonal = new Float64Array(coordinates.capacity);
    this.builtAt = new RowCurvature(loss);
    this.panels = this.workspace.reals((BATCH * BLOCK_BYTES) / this.workspace.realBytes);
    this.entries = this.stepProduct = this.scratch = this.workspace.reals(0);
    this.batchRows = this.workspace.doubles(0);
    this.directory = this.order = this.workspace.ints(0);
    const sampleRows = Math.max(SAMPLE.rows, SAMPLE.rowsPerCoordinate * coordinates.capacity);
    this.spacing = Math.max(Math.floor(loss.matrix.rows / sampleRows), 1);
  }

  get productCost(): number {
    return this.size ** 2;
  }

  update(need: Need): void {
    const { size, cost } = this.coordinates;
    if (need === 'exact') this.spacing = 1;
    if (need === 'exact' || this.staleCost + CHEAP_REBUILD >= (size * cost) / 2 / TILE_SPEED / this.spacing)
      this.restart();
    else this.scale = this.totalCurvature() / this.totalWhenBuilt;
    if (size > this.stride) this.reserve(Math.min(2 * size, this.coordinates.capacity));
    while (this.size < size) {
      this.addRows(Math.min(BATCH, size - this.size));
      if (this.spacing === 1 || this.matchesDiagonal()) continue;
      this.spacing = 1;
      this.restart();
    }
    for (let slot = 0; slot < size; slot++) this.diagonal[slot] = this.scale * this.entryAt(slot, slot);
  }

  entryAt(row: number, column: number): number {
    return this.entries[row * this.stride + column];
  }

  reportStale(cost: number, isSevere: boolean): void {
    this.staleCost += cost;
    if (isSevere && this.spacing > 1) [this.spacing, this.staleCost] = [1, Infinity];
  }

  clearStep(): void {
    this.workspace.clear(this.stepProduct);
  }

  move(slot: number, amount: number): void {
    const { kernels, realBytes } = this.workspace;
    kernels.addVector(this.directory[3 * slot], amount * this.scale, this.size * realBytes, this.stepProductAddress);
  }

  productAt(slot: number): number {
    return this.stepProduct[slot];
  }

  multiply(vector: Float64Array, out: Float64Array): void {
    const { scratch, size, scale, workspace } = this;
    const order = this.order.byteOffset;
    // prettier-ignore
    workspace.kernels.addColumns(this.directory.byteOffset, order, order, size, vector.byteOffset, 0,
      size * workspace.realBytes, workspace.clear(scratch, size));
    for (let slot = 0; slot < size; slot++) out[slot] = scale * scratch[slot];
  }

  private restart(): void {
    this.builtAt.capture();
    this.totalWhenBuilt = this.totalCurvature();
    this.size = this.staleCost = 0;
    this.scale = 1;
  }

  private matchesDiagonal(): boolean {
    const { columns, outputs } = this.coordinates;
    for (let slot = this.checked; slot < this.size; this.checked = ++slot) {
      const exact = this.builtAt.diagonal(columns[slot], outputs[slot]);
      if (!(Math.abs(this.entryAt(slot, slot) - exact) <= SAMPLE_ERROR * exact)) return false;
    }
    return true;
  }

  private totalCurvature(): number {
    const { probabilities, rowWeights, matrix } = this.loss;
    let total = DAMPING[this.workspace.precision].floor;
    for (let at = 0; at < probabilities.byteLength; at += matrix.rowBytes) {
      total += this.workspace.kernels.totalCurvature(
        probabilities.byteOffset + at,
        rowWeights.byteOffset,
        matrix.rowBytes,
      );
    }
    return total;
  }

  private reserve(capacity: number): void {
    const { entries, stride, size, workspace } = this;
    // Rows a power of two apart would share cache lines' slots.
    this.stride = padded(capacity) | 8;
    this.entries = workspace.reals(this.stride ** 2);
    for (let row = 0; row < size; row++) {
      this.entries.set(entries.subarray(row * stride, row * stride + size), row * this.stride);
    }
    this.batchRows = workspace.doubles(BATCH * this.stride);
    this.stepProduct = workspace.reals(this.stride);
    this.scratch = workspace.reals(this.stride);
    [this.directory, this.order] = workspace.listRows(this.entries, this.stride, this.stride);
    this.stepProductAddress = this.stepProduct.byteOffset;
  }

  private addRows(count: number): void {
    const { entries, batchRows, stride, size: first } = this;
    const { share, floor } = DAMPING[this.workspace.precision];
    this.workspace.clear(batchRows, (count + (count % 2)) * stride);
    for (let k = 0; k < this.loss.outputs; k++) this.crossWithOutput(first, count, k);
    for (let row = first; row < first + count; row++) {
      const offset = (row - first) * stride;
      batchRows[offset + row] += share * batchRows[offset + row] + floor;
      for (let slot = 0; slot <= row; slot++) {
        entries[row * stride + slot] = entries[slot * stride + row] = batchRows[offset + slot];
      }
    }
    this.size += count;
  }

  private crossWithOutput(first: number, count: number, output: number): void {
    const { kernels } = this.workspace;
    const { directory, rowBytes } = this.loss.matrix;
    const { columns, outputs, slots } = this.coordinates;
    const panels = this.panels.byteOffset;
    const vectorCount = count === 1 ? 1 : count + (count % 2);
    const period = this.spacing * BLOCK_BYTES;
    const amount = rowBytes / (Math.floor(rowBytes / period) * BLOCK_BYTES + Math.min(rowBytes % period, BLOCK_BYTES));
    const earlier = this.coordinates.countBefore(first + count, output);
    for (let from = 0; from < rowBytes; from += period) {
      const to = Math.min(from + BLOCK_BYTES, rowBytes);
      kernels.clear(panels, vectorCount * BLOCK_BYTES);
      for (let index = 0; index < count; index++) {
        const panel = panels + index * BLOCK_BYTES - from;
        this.builtAt.addResponse(columns[first + index], outputs[first + index], output, amount, from, to, panel);
      }
      // prettier-ignore
      kernels.dotColumns(directory.byteOffset, columns.byteOffset, slots[output].byteOffset, earlier, from, to,
        panels - from, vectorCount, BLOCK_BYTES, this.batchRows.byteOffset, this.stride * 8);
    }
  }
}
