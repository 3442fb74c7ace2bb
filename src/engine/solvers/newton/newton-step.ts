import type { Precision } from '../kernels/workspace.js';
import { ConjugateGradient } from './conjugate-gradient.js';
import { CoordinateDescent } from './coordinate-descent.js';
import type { QuadraticModel } from './quadratic-model.js';
import type { WorkingSet } from './working-set.js';

export const T: any = ((globalThis as any).T ??= {});
const MOST_ROUNDS = 40;

/** Minimizes a quadratic model: sweeps find the zeros, and conjugate gradients take over where sweeps crawl. */
export class NewtonStep {
  private readonly descent: CoordinateDescent;
  private readonly conjugateGradient: ConjugateGradient;
  private readonly before: Float64Array;

  constructor(working: WorkingSet, precision: Precision) {
    this.descent = new CoordinateDescent(working.coordinates.capacity);
    this.conjugateGradient = new ConjugateGradient(working, precision);
    this.before = new Float64Array(working.coordinates.capacity);
  }

  /** Returns the model's decrease. What is left is about `looseness` of that, or `negligible`. */
  minimize(model: QuadraticModel, isSmooth: boolean, looseness: number, negligible: number): number {
    if (isSmooth) return this.conjugateGradient.run(model, false, looseness, negligible);
    const { curvature, point, working } = model;
    curvature.clearStep();
    let total = 0;
    for (let round = 0; round < MOST_ROUNDS; round++) {
      let last = 0;
      for (let sweep = 0; sweep < (T.sweeps ?? 6); sweep++) {
        const decrease = this.descent.sweep(model);
        total += decrease;
        // If the gains shrink geometrically, this is the sum of those to come.
        const remaining = decrease < last ? decrease ** 2 / (last - decrease) : Infinity;
        if (decrease === 0 || Math.max(remaining, decrease) <= Math.max(looseness * total, negligible)) return total;
        last = decrease;
      }
      this.before.set(point.subarray(0, working.size));
      total += this.conjugateGradient.run(model, true, looseness, Math.max(looseness * total, negligible));
      for (let slot = 0; slot < working.size; slot++) {
        if (point[slot] !== this.before[slot]) curvature.move(slot, point[slot] - this.before[slot]);
      }
    }
    return total + this.descent.sweep(model);
  }
}
