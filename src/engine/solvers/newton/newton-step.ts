import { ConjugateGradient } from './conjugate-gradient.js';
import { CoordinateDescent } from './coordinate-descent.js';
import type { Curvature } from './curvature.js';
import { ImplicitHessian } from './implicit-hessian.js';
import type { LogLoss } from './log-loss.js';
import type { QuadraticModel } from './quadratic-model.js';
import { StoredHessian } from './stored-hessian.js';
import type { WorkingSet } from './working-set.js';

const SWEEPS_PER_ROUND = 4;
const MOST_ROUNDS = 60;
/** So much blame comes only from a step that had to be halved twice, or that gained too slowly. */
const GRAVE_ITERATIONS = 2;
const MOST_STORED = 2048;
/** The exponential and the logarithm of one row cost as much as this many dense entries. */
const ROW_COST = 60;
/** The share of a step's gain that may be left on the table. */
const SLACK = { least: 1e-3, thorough: 0.1, most: 0.3 };
/** Conjugate gradients that find this many times what sweeps may leave show that columns nearly repeat each other. */
const VALLEY_GAIN = 30;
/** Separation is judged by the last step. Those before it need less care, which is costly without a stored Hessian. */
const EXACTNESS = { last: 1e-16, onTheWay: 1e-3 };

export interface StepRequest {
  weights: Float64Array;
  gradient: Float64Array;
  lambda: number;
  /** No weight is held at zero by the penalty. */
  isSmooth: boolean;
  /** A gain too small to care about; 0 asks for the exact Newton step. */
  negligible: number;
  /** The step before gained next to nothing. */
  isLast: boolean;
}

/** Minimizes the quadratic model: sweeps find the zeros, and conjugate gradients take over where sweeps crawl. */
export class NewtonStep {
  /** The minimum last found. */
  readonly proposal: Float64Array;
  private curvature: Curvature;
  private readonly descent: CoordinateDescent;
  private readonly conjugateGradient: ConjugateGradient;
  private readonly before: Float64Array;
  private hasValley = false;

  constructor(
    private readonly loss: LogLoss,
    private readonly working: WorkingSet,
  ) {
    this.proposal = working.newVector();
    this.curvature = new StoredHessian(loss, working.coordinates);
    this.descent = new CoordinateDescent(working.coordinates.capacity);
    this.conjugateGradient = new ConjugateGradient(working);
    this.before = new Float64Array(working.coordinates.capacity);
  }

  get storesHessian(): boolean {
    return this.curvature instanceof StoredHessian;
  }

  /** Reports iterations that an exact Hessian would probably have saved. */
  blame(iterations: number): void {
    this.curvature.blame(iterations * (this.passCost + 6 * this.curvature.productCost), iterations >= GRAVE_ITERATIONS);
  }

  /** Finds the proposal, and returns the gain that it promises. */
  propose({ weights, gradient, lambda, isSmooth, negligible, isLast }: StepRequest): number {
    const { working, loss, proposal: point } = this;
    const { size, cost } = working.coordinates;
    const isExact = negligible === 0;
    const paysToStore = size <= MOST_STORED && (isExact || 2 * size ** 2 <= cost * loss.outputs);
    if (!paysToStore && this.storesHessian) this.curvature = new ImplicitHessian(loss, working.coordinates);
    const { curvature } = this;
    curvature.update(isExact ? 'exact' : isSmooth ? 'products' : 'sweeps');
    point.set(weights.subarray(0, size));

    // The cheaper the model is beside the data, the more exactly it is worth solving.
    const slack = Math.min(Math.max((2 * curvature.productCost) / this.passCost, SLACK.least), SLACK.most);
    const exactness = this.storesHessian || isLast ? EXACTNESS.last : EXACTNESS.onTheWay;
    const looseness = isExact ? exactness : Math.min(slack / 3, 0.05);
    const model = { working, curvature, lambda, gradient, point };
    if (isSmooth) return this.conjugateGradient.run(model, false, looseness, slack * negligible);
    return this.minimizeWithZeros(
      model,
      looseness,
      slack * negligible,
      slack < (this.hasValley ? SLACK.most : SLACK.thorough),
    );
  }

  private get passCost(): number {
    return 2 * this.working.coordinates.cost + ROW_COST * this.loss.matrix.rows * this.loss.outputs;
  }

  /**
   * What it leaves is about `looseness` of the gain that it returns, or `negligible`. Sweeps can seem settled in a
   * flat valley, so a thorough solve tries conjugate gradients at least once.
   */
  private minimizeWithZeros(model: QuadraticModel, looseness: number, negligible: number, isThorough: boolean): number {
    const { curvature, point, working } = model;
    curvature.clearStep();
    let total = 0;
    for (let round = 0; round < MOST_ROUNDS; round++) {
      let last = 0;
      for (let sweep = 0; sweep < SWEEPS_PER_ROUND; sweep++) {
        const gain = this.descent.sweep(model, sweep % 2 === 1);
        total += gain;
        // If the gains shrink geometrically, this is the sum of those to come.
        const remaining = gain < last ? gain ** 2 / (last - gain) : Infinity;
        const isSettled = Math.max(remaining, gain) <= Math.max(looseness * total, negligible);
        if (gain === 0 || (isSettled && (round > 0 || !isThorough))) return total;
        last = gain;
      }
      this.before.set(point.subarray(0, working.size));
      const allowed = Math.max(looseness * total, negligible);
      const found = this.conjugateGradient.run(model, true, looseness, allowed);
      total += found;
      this.hasValley ||= found > VALLEY_GAIN * allowed;
      for (let slot = 0; slot < working.size; slot++) {
        if (point[slot] !== this.before[slot]) curvature.move(slot, point[slot] - this.before[slot]);
      }
    }
    return total + this.descent.sweep(model);
  }
}
