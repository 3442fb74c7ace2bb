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
/** So many lost iterations come only from a step that had to be halved twice, or that gained too slowly. */
const SEVERE_ITERATIONS = 2;
const MOST_STORED = 2048;
/** The exponential and the logarithm of one row cost as much as this many dense entries. */
const ROW_COST = 60;
/** The forcing term: the share of a step's gain that may be left unfound. */
const FORCING = { least: 1e-3, thorough: 0.1, most: 0.3 };
/** Conjugate gradients that find this many times what sweeps may leave show that columns nearly repeat each other. */
const ILL_CONDITIONED_GAIN = 30;
/** Separation is judged by the last step. Those before it need less care, which is costly without a stored Hessian. */
const EXACTNESS = { last: 1e-16, onTheWay: 1e-3 };

/**
 * An inexact Newton step (Dembo, Eisenstat and Steihaug, 1982). Sweeps find the zeros of the quadratic model, and
 * conjugate gradients take over where collinearity slows the sweeps.
 */
export class NewtonStep {
  /** The minimum last found. */
  readonly proposal: Float64Array;
  private curvature: Curvature;
  private readonly descent: CoordinateDescent;
  private readonly conjugateGradient: ConjugateGradient;
  private isIllConditioned = false;

  constructor(
    private readonly loss: LogLoss,
    private readonly working: WorkingSet,
    private readonly weights: Float64Array,
    private readonly gradient: Float64Array,
  ) {
    this.proposal = working.newVector();
    this.curvature = new StoredHessian(loss, working.coordinates);
    this.descent = new CoordinateDescent(working.coordinates.capacity);
    this.conjugateGradient = new ConjugateGradient(working);
  }

  get storesHessian(): boolean {
    return this.curvature instanceof StoredHessian;
  }

  /** Reports iterations that an exact Hessian would probably have saved. */
  reportStale(iterations: number): void {
    const cost = iterations * (this.passCost + 6 * this.curvature.productCost);
    this.curvature.reportStale(cost, iterations >= SEVERE_ITERATIONS);
  }

  /**
   * Finds the proposal, and returns the gain that it promises. `negligible` is a gain too small to care about, and 0
   * asks for the exact step. `isLast` says that the step before gained next to nothing.
   */
  propose(lambda: number, isSmooth: boolean, negligible: number, isLast: boolean): number {
    const { working, loss, weights, gradient, proposal: point } = this;
    const { size, cost } = working.coordinates;
    const isExact = negligible === 0;
    const paysToStore = size <= MOST_STORED && (isExact || 2 * size ** 2 <= cost * loss.outputs);
    if (!paysToStore && this.storesHessian) this.curvature = new ImplicitHessian(loss, working.coordinates);
    const { curvature } = this;
    curvature.update(isExact ? 'exact' : isSmooth ? 'products' : 'sweeps');
    point.set(weights.subarray(0, size));

    // The cheaper the model is beside the data, the more exactly it is worth solving.
    const forcing = Math.min(Math.max((2 * curvature.productCost) / this.passCost, FORCING.least), FORCING.most);
    const exactness = this.storesHessian || isLast ? EXACTNESS.last : EXACTNESS.onTheWay;
    const tolerance = isExact ? exactness : Math.min(forcing / 3, 0.05);
    const model = { penalty: working.penalty, curvature, lambda, isSmooth, gradient, point };
    if (isSmooth) return this.conjugateGradient.run(model, tolerance, forcing * negligible);
    const isThorough = forcing < (this.isIllConditioned ? FORCING.most : FORCING.thorough);
    return this.minimizeWithZeros(model, tolerance, forcing * negligible, isThorough);
  }

  private get passCost(): number {
    return 2 * this.working.coordinates.cost + ROW_COST * this.loss.matrix.rows * this.loss.outputs;
  }

  /**
   * What it leaves is about `tolerance` of the gain that it returns, or `negligible`. Sweeps can seem settled in a
   * flat valley, so a thorough solve tries conjugate gradients at least once.
   */
  private minimizeWithZeros(model: QuadraticModel, tolerance: number, negligible: number, isThorough: boolean): number {
    const { curvature, point } = model;
    const { origin } = this.conjugateGradient;
    curvature.clearStep();
    let total = 0;
    for (let round = 0; round < MOST_ROUNDS; round++) {
      let last = 0;
      for (let sweep = 0; sweep < SWEEPS_PER_ROUND; sweep++) {
        const gain = this.descent.sweep(model, sweep % 2 === 1);
        total += gain;
        // If the gains shrink geometrically, this is the sum of those to come.
        const remaining = gain < last ? gain ** 2 / (last - gain) : Infinity;
        const isSettled = Math.max(remaining, gain) <= Math.max(tolerance * total, negligible);
        if (gain === 0 || (isSettled && (round > 0 || !isThorough))) return total;
        last = gain;
      }
      const allowed = Math.max(tolerance * total, negligible);
      const found = this.conjugateGradient.run(model, tolerance, allowed);
      total += found;
      this.isIllConditioned ||= found > ILL_CONDITIONED_GAIN * allowed;
      for (let slot = 0; slot < this.working.size; slot++) {
        if (point[slot] !== origin[slot]) curvature.move(slot, point[slot] - origin[slot]);
      }
    }
    return total + this.descent.sweep(model);
  }
}
