import { norm } from '../penalty.js';
import type { QuadraticModel } from './quadratic-model.js';
import type { WorkingSet } from './working-set.js';

/** Minimizes the model over the units that are not held at zero, where it is smooth. Collinearity slows it little. */
export class ConjugateGradient {
  private readonly residual: Float64Array;
  private readonly direction: Float64Array;
  private readonly product: Float64Array;
  /** The curvature that the penalty adds, and the inverse of the whole diagonal; 0 where a weight is held. */
  private readonly bend: Float64Array;
  private readonly preconditioner: Float64Array;

  constructor(working: WorkingSet) {
    this.residual = working.newVector();
    this.direction = working.newVector();
    this.product = working.newVector();
    this.bend = working.newVector();
    this.preconditioner = working.newVector();
  }

  /**
   * Moves the model's point, but not its curvature's step, and returns the decrease. It stops when an iteration gains
   * less than `looseness` of the total, or `negligible`; or when a weight that crossed zero spoils the gain.
   */
  run(model: QuadraticModel, hasStep: boolean, looseness: number, negligible: number): number {
    const { working, curvature, point } = model;
    const { residual, direction, product, bend, preconditioner } = this;
    const { size } = working;
    const signed = this.start(model, hasStep);
    let energy = 0;
    for (let slot = 0; slot < size; slot++) {
      direction[slot] = residual[slot] * preconditioner[slot];
      energy += residual[slot] * direction[slot];
    }
    let gain = 0;
    let spoiled = 0;
    const firstEnergy = energy;
    for (let iteration = 0; iteration < 50 + 3 * Math.min(size, 300) && energy > 0; iteration++) {
      curvature.multiply(direction, product);
      let curve = 0;
      for (let slot = 0; slot < size; slot++)
        curve += direction[slot] * (product[slot] += bend[slot] * direction[slot]);
      if (!(curve > 0)) break;
      let length = energy / curve;
      let stepGain = 0.5 * length * energy;
      let crossing = this.crossingCost(model, signed, length);
      const isBlocked = crossing - spoiled > 0.5 * stepGain;
      for (let halvings = 0; crossing - spoiled > 0.5 * stepGain; halvings++) {
        if (halvings === 40) return gain - spoiled;
        length /= 2;
        stepGain = length * (energy - 0.5 * length * curve);
        crossing = this.crossingCost(model, signed, length);
      }
      gain += stepGain;
      spoiled = crossing;
      const lastEnergy = energy;
      energy = 0;
      for (let slot = 0; slot < size; slot++) {
        point[slot] += length * direction[slot];
        residual[slot] -= length * product[slot];
        energy += residual[slot] ** 2 * preconditioner[slot];
      }
      const isSettled =
        stepGain <= Math.max(looseness * gain, negligible) && energy <= Math.sqrt(looseness) * firstEnergy;
      if (isBlocked || isSettled) break;
      const keep = energy / lastEnergy;
      for (let slot = 0; slot < size; slot++)
        direction[slot] = residual[slot] * preconditioner[slot] + keep * direction[slot];
    }
    return gain - spoiled;
  }

  /** Linearizes the penalty. Returns the single units whose sign that fixes, complemented where it is negative. */
  private start({ working, curvature, lambda, gradient, point }: QuadraticModel, hasStep: boolean): number[] {
    const { count, starts, lasso, ridge } = working;
    const { residual, bend, preconditioner } = this;
    const { diagonal } = curvature;
    const signed: number[] = [];
    for (let unit = 0; unit < count; unit++) {
      const [from, to] = [starts[unit], starts[unit + 1]];
      const threshold = lambda * lasso[unit];
      const size = threshold > 0 ? norm(point, from, to) : 1;
      if (size === 0) {
        for (let slot = from; slot < to; slot++) residual[slot] = bend[slot] = preconditioner[slot] = 0;
        continue;
      }
      const pull = threshold / size + lambda * ridge[unit];
      const isSingle = to === from + 1;
      if (isSingle && threshold > 0) signed.push(point[from] > 0 ? unit : ~unit);
      for (let slot = from; slot < to; slot++) {
        residual[slot] = -(gradient[slot] + (hasStep ? curvature.productAt(slot) : 0) + pull * point[slot]);
        // A group's norm lies under the parabola that touches it here.
        bend[slot] = isSingle ? lambda * ridge[unit] : pull;
        preconditioner[slot] = 1 / (diagonal[slot] + bend[slot]);
      }
    }
    return signed;
  }

  /** By how much the true penalty would exceed the linearized one after a step of this length. */
  private crossingCost({ working, lambda, point }: QuadraticModel, signed: number[], length: number): number {
    let cost = 0;
    for (const entry of signed) {
      const unit = entry < 0 ? ~entry : entry;
      const slot = working.starts[unit];
      const weight = point[slot] + length * this.direction[slot];
      if (entry < 0 ? weight > 0 : weight < 0) cost += 2 * lambda * working.lasso[unit] * Math.abs(weight);
    }
    return cost;
  }
}
