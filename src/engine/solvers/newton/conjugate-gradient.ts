import type { QuadraticModel } from './quadratic-model.js';
import type { WorkingSet } from './working-set.js';

/** Minimizes the model where it is smooth, with a Jacobi preconditioner (Hestenes and Stiefel, 1952). */
export class ConjugateGradient {
  private readonly residual: Float64Array;
  private readonly direction: Float64Array;
  private readonly product: Float64Array;
  /** Where the last run began. */
  readonly origin: Float64Array;
  /** The curvature that the penalty adds, and the inverse of the whole diagonal; 0 where a weight is held. */
  private readonly ridge: Float64Array;
  private readonly preconditioner: Float64Array;

  constructor(private readonly working: WorkingSet) {
    this.origin = working.newVector();
    this.residual = working.newVector();
    this.direction = working.newVector();
    this.product = working.newVector();
    this.ridge = working.newVector();
    this.preconditioner = working.newVector();
  }

  /**
   * Moves the model's point, and returns the decrease. It stops when an iteration gains less than `tolerance` of the
   * total, or `negligible`; or when a weight that crossed zero spoils the gain, or meets a bound.
   */
  run(model: QuadraticModel, tolerance: number, negligible: number): number {
    const { penalty, curvature, lambda, isSmooth, point } = model;
    const { origin, residual, direction, product, ridge, preconditioner } = this;
    const { size } = this.working;
    let squares = this.start(model);
    let gain = 0;
    let lastCrossing = 0;
    const firstSquares = squares;
    for (let iteration = 0; iteration < 50 + 3 * Math.min(size, 300) && squares > 0; iteration++) {
      curvature.multiply(direction, product);
      let along = 0;
      for (let slot = 0; slot < size; slot++)
        along += direction[slot] * (product[slot] += ridge[slot] * direction[slot]);
      if (!(along > 0)) break;
      const room = penalty.room(point, direction);
      let length = Math.min(squares / along, room);
      let stepGain = length * (squares - 0.5 * length * along);
      let crossing = isSmooth ? 0 : penalty.crossingCost(origin, point, direction, length, lambda);
      const isBlocked = length === room || crossing - lastCrossing > 0.5 * stepGain;
      for (let halvings = 0; crossing - lastCrossing > 0.5 * stepGain; halvings++) {
        if (halvings === 40) return gain - lastCrossing;
        length /= 2;
        stepGain = length * (squares - 0.5 * length * along);
        crossing = penalty.crossingCost(origin, point, direction, length, lambda);
      }
      gain += stepGain;
      lastCrossing = crossing;
      const lastSquares = squares;
      squares = 0;
      for (let slot = 0; slot < size; slot++) {
        point[slot] += length * direction[slot];
        residual[slot] -= length * product[slot];
        squares += residual[slot] ** 2 * preconditioner[slot];
      }
      penalty.confine(point);
      const isSettled =
        stepGain <= Math.max(tolerance * gain, negligible) && squares <= Math.sqrt(tolerance) * firstSquares;
      if (isBlocked || isSettled) break;
      const beta = squares / lastSquares;
      for (let slot = 0; slot < size; slot++)
        direction[slot] = residual[slot] * preconditioner[slot] + beta * direction[slot];
    }
    return gain - lastCrossing;
  }

  /** Linearizes the penalty, which fixes the signs and the zeros. Returns the preconditioned residual's square. */
  private start({ penalty, curvature, lambda, isSmooth, gradient, point }: QuadraticModel): number {
    const { count, starts, l2 } = penalty;
    const { origin, residual, direction, ridge, preconditioner } = this;
    const { diagonal } = curvature;
    if (!isSmooth) origin.set(point.subarray(0, this.working.size));
    let squares = 0;
    for (let group = 0; group < count; group++) {
      const [from, to] = [starts[group], starts[group + 1]];
      const shrinkage = penalty.shrinkage(group, point, lambda);
      if (shrinkage === Infinity || penalty.isAtBound(from, point[from])) {
        for (let slot = from; slot < to; slot++)
          residual[slot] = direction[slot] = ridge[slot] = preconditioner[slot] = 0;
        continue;
      }
      for (let slot = from; slot < to; slot++) {
        residual[slot] = -(gradient[slot] + (isSmooth ? 0 : curvature.productAt(slot)) + shrinkage * point[slot]);
        // A group's norm lies under the parabola that touches it here.
        ridge[slot] = to === from + 1 ? lambda * l2[group] : shrinkage;
        preconditioner[slot] = 1 / (diagonal[slot] + ridge[slot]);
        direction[slot] = residual[slot] * preconditioner[slot];
        squares += residual[slot] * direction[slot];
      }
    }
    return squares;
  }
}
