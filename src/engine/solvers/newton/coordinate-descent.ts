import { type Random, seededRandom, shuffle } from '../../random.js';
import { norm } from '../penalty.js';
import type { QuadraticModel } from './quadratic-model.js';

/** Minimizes the model one unit at a time. It is what finds the exact zeros. */
export class CoordinateDescent {
  private readonly random: Random = seededRandom(0);
  private readonly order: Int32Array;
  private readonly slopes: Float64Array;
  private readonly proposal: Float64Array;

  constructor(capacity: number) {
    this.order = new Int32Array(capacity).map((_, unit) => unit);
    this.slopes = new Float64Array(capacity);
    this.proposal = new Float64Array(capacity);
  }

  /** Visits every unit once, or only the single weights that are not zero, and returns the model's decrease. */
  sweep(model: QuadraticModel, skipsZeros: boolean = false): number {
    const { working, curvature, lambda, gradient, point } = model;
    const { count, starts, lasso, ridge } = working;
    const { diagonal } = curvature;
    // On correlated columns a fixed order needs twenty times as many sweeps.
    shuffle(this.order, this.random, count);
    let decrease = 0;
    for (let index = 0; index < count; index++) {
      const unit = this.order[index];
      const slot = starts[unit];
      if (starts[unit + 1] > slot + 1) {
        decrease += this.moveGroup(model, unit);
        continue;
      }
      if (skipsZeros && point[slot] === 0) continue;
      const threshold = lambda * lasso[unit];
      const bend = diagonal[slot] + lambda * ridge[unit];
      const before = point[slot];
      const pull = diagonal[slot] * before - gradient[slot] - curvature.productAt(slot);
      const after = pull > threshold ? (pull - threshold) / bend : pull < -threshold ? (pull + threshold) / bend : 0;
      if (after === before) continue;
      point[slot] = after;
      curvature.move(slot, after - before);
      decrease += 0.5 * bend * (after - before) ** 2;
      if (after * before <= 0) decrease += threshold * Math.abs(before) - (pull - bend * after) * before;
    }
    return decrease;
  }

  /** Takes the group's Hessian for a multiple of its diagonal, and doubles that until the move is a descent. */
  private moveGroup({ working, curvature, lambda, gradient, point }: QuadraticModel, unit: number): number {
    const { slopes, proposal } = this;
    const [from, to] = [working.starts[unit], working.starts[unit + 1]];
    const threshold = lambda * working.lasso[unit];
    const ridge = lambda * working.ridge[unit];
    for (let slot = from; slot < to; slot++) slopes[slot] = gradient[slot] + curvature.productAt(slot);
    for (let stiffness = 1; ; stiffness *= 2) {
      const bendAt = (slot: number): number => stiffness * curvature.diagonal[slot] + ridge;
      for (let slot = from; slot < to; slot++) proposal[slot] = (bendAt(slot) - ridge) * point[slot] - slopes[slot];
      shrinkGroup(proposal, from, to, bendAt, threshold);
      const [sizeBefore, sizeAfter] = [norm(point, from, to), norm(proposal, from, to)];
      if (sizeBefore === 0 && sizeAfter === 0) return 0;
      for (let slot = from; slot < to; slot++) curvature.move(slot, proposal[slot] - point[slot]);
      let assumed = 0;
      let actual = 0;
      for (let slot = from; slot < to; slot++) {
        const change = proposal[slot] - point[slot];
        assumed += bendAt(slot) * change ** 2;
        actual += change * (gradient[slot] + curvature.productAt(slot) - slopes[slot] + ridge * change);
      }
      // No Hessian exceeds its diagonal by more than its size, whatever rounding says.
      if (actual <= 1.5 * assumed || stiffness >= to - from) {
        point.set(proposal.subarray(from, to), from);
        return Math.max(assumed - actual / 2, 0);
      }
      for (let slot = from; slot < to; slot++) curvature.move(slot, point[slot] - proposal[slot]);
    }
  }
}

/** Replaces pulls z by the w that minimizes sum(bend * w² / 2 - z * w) + threshold * norm(w). */
function shrinkGroup(
  pulls: Float64Array,
  from: number,
  to: number,
  bendAt: (slot: number) => number,
  threshold: number,
): void {
  if (norm(pulls, from, to) <= threshold) return void pulls.fill(0, from, to);
  // Newton's method on the norm of w, which it approaches from below.
  let size = threshold === 0 ? 1 : 0;
  for (let iteration = 0; threshold > 0 && iteration < 50; iteration++) {
    let squares = 0;
    let slope = 0;
    for (let slot = from; slot < to; slot++) {
      const divisor = bendAt(slot) * size + threshold;
      const square = (pulls[slot] / divisor) ** 2;
      squares += square;
      slope += (square * bendAt(slot)) / divisor;
    }
    const step = (squares * (Math.sqrt(squares) - 1)) / slope;
    size += step;
    if (step <= 1e-14 * size) break;
  }
  for (let slot = from; slot < to; slot++) pulls[slot] *= size / (bendAt(slot) * size + threshold);
}
