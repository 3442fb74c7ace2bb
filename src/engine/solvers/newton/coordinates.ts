import type { Workspace } from '../../kernels/workspace.js';
import type { ElasticNet } from '../penalty.js';
import type { Matrix } from './matrix.js';

/** A list of weights, each one a column in an output. Vectors over the list are indexed by slot. */
export class Coordinates {
  size = 0;
  /** The cost of reading all their columns. */
  cost = 0;
  readonly capacity: number;
  readonly columns: Int32Array;
  readonly outputs: Int32Array;
  /** The slots of each output, ascending, and how many there are. */
  readonly slots: Int32Array[];
  readonly counts: Int32Array;

  constructor(
    workspace: Workspace,
    private readonly matrix: Matrix,
    outputCount: number,
  ) {
    const columnCount = matrix.interceptColumn + 1;
    this.capacity = columnCount * outputCount;
    this.columns = workspace.ints(this.capacity);
    this.outputs = new Int32Array(this.capacity);
    this.slots = Array.from({ length: outputCount }, () => workspace.ints(columnCount));
    this.counts = new Int32Array(outputCount);
  }

  add(column: number, output: number): number {
    this.columns[this.size] = column;
    this.outputs[this.size] = output;
    this.slots[output][this.counts[output]++] = this.size;
    this.cost += this.matrix.costs[column];
    return this.size++;
  }

  /** Adds the coordinate of an index into `Coefficients.weights`. */
  addWeight(index: number): number {
    const featureCount = this.matrix.interceptColumn;
    return index < featureCount ? this.add(index, 0) : this.add(index % featureCount, Math.floor(index / featureCount));
  }

  addGroup({ starts, members }: ElasticNet, group: number): void {
    for (let at = starts[group]; at < starts[group + 1]; at++) this.addWeight(members[at]);
  }

  /** How many of an output's slots lie before this one. It is quick for a late slot. */
  countBefore(slot: number, output: number): number {
    let count = this.counts[output];
    while (count > 0 && this.slots[output][count - 1] >= slot) count--;
    return count;
  }

  clear(): void {
    this.size = this.cost = 0;
    this.counts.fill(0);
  }
}
