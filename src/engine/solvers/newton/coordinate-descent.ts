import { type Random, seededRandom, shuffle } from '../../random.js';
import { norm } from '../penalty.js';
import type { QuadraticModel } from './quadratic-model.js';

/** Minimizes the model one group at a time (Friedman, Hastie and Tibshirani, 2010). It finds the exact zeros. */
export class CoordinateDescent {
  private readonly random: Random = seededRandom(0);
  private readonly order: Int32Array;
  private readonly slopes: Float64Array;
  private readonly curvatures: Float64Array;
  private readonly proposal: Float64Array;

  constructor(capacity: number) {
    this.order = new Int32Array(capacity).map((_, group) => group);
    this.slopes = new Float64Array(capacity);
    this.curvatures = new Float64Array(capacity);
    this.proposal = new Float64Array(capacity);
  }

  /** Visits every group once, or only the single weights that are not zero, and returns the model's decrease. */
  sweep(model: QuadraticModel, skipsZeros: boolean = false): number {
    const { penalty, curvature, lambda, gradient, point } = model;
    const { count, starts } = penalty;
    const { diagonal } = curvature;
    // On correlated columns a fixed order needs twenty times as many sweeps.
    shuffle(this.order, this.random, count);
    let decrease = 0;
    for (let index = 0; index < count; index++) {
      const group = this.order[index];
      const slot = starts[group];
      if (starts[group + 1] > slot + 1) {
        decrease += this.moveGroup(model, group);
        continue;
      }
      const before = point[slot];
      if (skipsZeros && before === 0) continue;
      const z = diagonal[slot] * before - gradient[slot] - curvature.productAt(slot);
      const after = penalty.proximal(group, z, diagonal[slot], lambda);
      if (after === before) continue;
      point[slot] = after;
      curvature.move(slot, after - before);
      decrease += penalty.proximalGain(group, z, diagonal[slot], lambda, before, after);
    }
    return decrease;
  }

  /** Takes the group's Hessian for a multiple of its diagonal (Tseng and Yun, 2009), doubled until it descends. */
  private moveGroup({ penalty, curvature, lambda, gradient, point }: QuadraticModel, group: number): number {
    const { slopes, curvatures, proposal } = this;
    const [from, to] = [penalty.starts[group], penalty.starts[group + 1]];
    const ridge = lambda * penalty.l2[group];
    for (let slot = from; slot < to; slot++) slopes[slot] = gradient[slot] + curvature.productAt(slot);
    for (let multiple = 1; ; multiple *= 2) {
      for (let slot = from; slot < to; slot++) {
        curvatures[slot] = multiple * curvature.diagonal[slot];
        proposal[slot] = curvatures[slot] * point[slot] - slopes[slot];
      }
      penalty.proximalGroup(group, proposal, curvatures, lambda);
      if (norm(point, from, to) === 0 && norm(proposal, from, to) === 0) return 0;
      for (let slot = from; slot < to; slot++) curvature.move(slot, proposal[slot] - point[slot]);
      let assumed = 0;
      let actual = 0;
      for (let slot = from; slot < to; slot++) {
        const change = proposal[slot] - point[slot];
        assumed += (curvatures[slot] + ridge) * change ** 2;
        actual += change * (gradient[slot] + curvature.productAt(slot) - slopes[slot] + ridge * change);
      }
      // No Hessian exceeds its diagonal by more than its size, whatever rounding says.
      if (actual <= 1.5 * assumed || multiple >= to - from) {
        point.set(proposal.subarray(from, to), from);
        return Math.max(assumed - actual / 2, 0);
      }
      for (let slot = from; slot < to; slot++) curvature.move(slot, point[slot] - proposal[slot]);
    }
  }
}
