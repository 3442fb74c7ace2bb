import { ElasticNet, INTERCEPT } from '../penalty.js';
import type { Coefficients } from '../problem.js';
import { Coordinates } from './coordinates.js';
import type { LogLoss } from './log-loss.js';

/** The intercepts, and then the groups that the solver works on; all other weights are zero. It only grows. */
export class WorkingSet {
  readonly coordinates: Coordinates;
  readonly penalty: ElasticNet;

  constructor(private readonly loss: LogLoss) {
    this.coordinates = new Coordinates(loss.workspace, loss.matrix, loss.outputs);
    const intercepts = new Int32Array(loss.outputs).fill(INTERCEPT);
    this.penalty = new ElasticNet({ l1Ratio: 0 }, intercepts, { capacity: this.coordinates.capacity });
    for (let k = 0; k < loss.outputs; k++) this.coordinates.add(loss.matrix.interceptColumn, k);
  }

  get size(): number {
    return this.coordinates.size;
  }

  /** A vector over the slots, which the kernels can reach. */
  newVector(): Float64Array {
    return this.loss.workspace.doubles(this.coordinates.capacity);
  }

  add(groups: ElasticNet, group: number): void {
    this.coordinates.addGroup(groups, group);
    this.penalty.add(groups, group);
  }

  /** `weights` may be those of an earlier call, since the set only grows. */
  toCoefficients(vector: Float64Array, weights?: Float64Array): Coefficients {
    const { outputs: outputCount, matrix } = this.loss;
    weights ??= new Float64Array(matrix.interceptColumn * outputCount);
    const { size, columns, outputs } = this.coordinates;
    const { members } = this.penalty;
    const intercepts = vector.slice(0, outputCount);
    for (let slot = outputCount; slot < size; slot++) {
      weights[members[slot]] = vector[slot];
      intercepts[outputs[slot]] += vector[slot] * matrix.shifts[columns[slot]];
    }
    return { weights, intercepts };
  }

  fromCoefficients({ weights, intercepts }: Coefficients, vector: Float64Array): void {
    const { size, columns, outputs } = this.coordinates;
    vector.set(intercepts);
    for (let slot = intercepts.length; slot < size; slot++) {
      vector[slot] = weights[this.penalty.members[slot]];
      vector[outputs[slot]] -= vector[slot] * this.loss.matrix.shifts[columns[slot]];
    }
  }
}
