import type { Workspace } from '../../kernels/workspace.js';
import type { Coefficients } from '../problem.js';
import { norm, type Units } from '../penalty.js';
import { Coordinates } from './coordinates.js';
import type { LogLoss } from './log-loss.js';

/**
 * The units that the solver works on; all other weights are zero. It only grows.
 * The intercepts come first, as units without a penalty. A unit's slots are consecutive.
 */
export class WorkingSet implements Units {
  count = 0;
  readonly starts: Int32Array;
  readonly members: Int32Array;
  readonly lasso: Float64Array;
  readonly ridge: Float64Array;
  readonly coordinates: Coordinates;
  readonly featureCount: number;
  private readonly workspace: Workspace;

  constructor(private readonly loss: LogLoss) {
    this.workspace = loss.workspace;
    this.featureCount = loss.matrix.interceptColumn;
    this.coordinates = new Coordinates(loss.workspace, loss.matrix, loss.outputs);
    const { capacity } = this.coordinates;
    this.starts = new Int32Array(capacity + 1);
    this.members = new Int32Array(capacity);
    this.lasso = new Float64Array(capacity);
    this.ridge = new Float64Array(capacity);
    for (let k = 0; k < loss.outputs; k++) {
      this.coordinates.add(loss.matrix.interceptColumn, k);
      this.starts[++this.count] = this.coordinates.size;
    }
  }

  get size(): number {
    return this.coordinates.size;
  }

  /** A vector over the slots, which the kernels can reach. */
  newVector(): Float64Array {
    return this.workspace.doubles(this.coordinates.capacity);
  }

  add({ starts, members, lasso, ridge }: Units, unit: number): void {
    for (let member = starts[unit]; member < starts[unit + 1]; member++) {
      this.members[this.coordinates.addWeight(members[member])] = members[member];
    }
    this.lasso[this.count] = lasso[unit];
    this.ridge[this.count] = ridge[unit];
    this.starts[++this.count] = this.size;
  }

  /** How far the worst unit is from its optimality condition. */
  violation(weights: Float64Array, gradient: Float64Array, lambda: number): number {
    const { count, starts, lasso, ridge } = this;
    let worst = 0;
    for (let unit = 0; unit < count; unit++) {
      const [from, to] = [starts[unit], starts[unit + 1]];
      const size = norm(weights, from, to);
      if (size === 0) {
        worst = Math.max(worst, norm(gradient, from, to) - lambda * lasso[unit]);
        continue;
      }
      const pull = lambda * (lasso[unit] / size + ridge[unit]);
      for (let slot = from; slot < to; slot++) worst = Math.max(worst, Math.abs(gradient[slot] + pull * weights[slot]));
    }
    return worst;
  }

  /** `weights` may be those of an earlier call, since the set only grows. */
  toCoefficients(
    vector: Float64Array,
    weights: Float64Array = new Float64Array(this.featureCount * this.loss.outputs),
  ): Coefficients {
    const { outputs: outputCount, matrix } = this.loss;
    const { size, columns, outputs } = this.coordinates;
    const intercepts = vector.slice(0, outputCount);
    for (let slot = outputCount; slot < size; slot++) {
      weights[this.members[slot]] = vector[slot];
      intercepts[outputs[slot]] += vector[slot] * matrix.shifts[columns[slot]];
    }
    return { weights, intercepts };
  }

  fromCoefficients({ weights, intercepts }: Coefficients, vector: Float64Array): void {
    const { size, columns, outputs } = this.coordinates;
    vector.set(intercepts);
    for (let slot = intercepts.length; slot < size; slot++) {
      vector[slot] = weights[this.members[slot]];
      vector[outputs[slot]] -= vector[slot] * this.loss.matrix.shifts[columns[slot]];
    }
  }
}
