import { nullIntercepts } from '../objective.js';
import type { Penalty, Problem, Solution } from '../problem.js';
import { Information } from './information.js';

/** A 95% interval in the column's own units, and the likelihood-ratio statistic against zero. */
export type Profile = [low: number, high: number, chiSquared: number];

const CHI_SQUARED_95 = 3.841458820694124;
const MOST_STEPS = 300;
/** In standardized weights. */
const LONGEST_STEP = 2;
const SETTLED = { fit: 1e-9, profile: 1e-5 };
/** A row with more leverage than this bends the penalty enough for the steps to allow for it. */
const HIGH_LEVERAGE = 0.05;

/** Given the whitened gradient and the objective, the multiple of the whitened contrast that a step adds. */
type Steering = {
  contrast: Float64Array;
  multiple(gradient: Float64Array, contrast: Float64Array, objective: number): number;
};

/** The likelihood of two classes under Jeffreys' prior (Firth, 1993), whose optimum is finite under separation too. */
export class Firth {
  private readonly information: Information;
  private readonly gradient: Float64Array;
  private readonly rowWeights: Float64Array;
  private readonly leverages: Float64Array;
  private best?: { point: Float64Array; objective: number };
  private meanLoss = NaN;

  /** `observations` is the rows' total weight. */
  constructor(
    private readonly problem: Problem,
    penalty: Penalty,
    private readonly observations: number,
  ) {
    const { point, working, loss } = (this.information = new Information(problem, penalty, 0));
    point.set(nullIntercepts(problem));
    working.penalty.confine(point);
    this.gradient = working.newVector();
    this.rowWeights = Float64Array.from(loss.rowWeights);
    this.leverages = new Float64Array(problem.labels.length);
  }

  solve(): Solution {
    const { point, working } = this.information;
    const { objective, iterations, converged } = this.descend(SETTLED.fit);
    this.best = { point: point.slice(), objective };
    return { ...working.toCoefficients(point), lambda: 0, loss: this.meanLoss, objective, converged, iterations };
  }

  /** By the profile likelihood (Venzon and Moolgavkar, 1988), after `solve`. Without a feature, of the intercept. */
  profile(feature?: number): Profile | null {
    const { information, observations, best } = this;
    const { slots, point, working } = information;
    // Over all slots, since the offset's, which is fixed, adds to the intercept too.
    const amounts = Float64Array.from({ length: working.size }, (_, slot) => {
      const column = working.coordinates.columns[slot];
      return feature === undefined
        ? information.interceptAmount(column)
        : Number(column === feature) / this.problem.design.scales[feature];
    });
    const contrast = Float64Array.from(slots, (slot) => amounts[slot]);
    const value = (): number => dot(amounts, point);
    const reach = (multiple: Steering['multiple']): number => {
      point.set(best!.point);
      const { objective, converged } = this.descend(SETTLED.profile, { contrast, multiple });
      return converged ? objective : NaN;
    };
    const goal = best!.objective + CHI_SQUARED_95 / (2 * observations);
    const [low, high] = [-1, 1].map((side) => {
      const objective = reach(
        (gradient, own, now) =>
          side * Math.sqrt(Math.max(2 * (goal - now) + dot(gradient, gradient), 0) / dot(own, own)),
      );
      return Number.isNaN(objective) ? NaN : value();
    });
    const atZero = reach((gradient, own) => (dot(own, gradient) - value()) / dot(own, own));
    const profile: Profile = [low, high, Math.max(2 * observations * (atZero - best!.objective), 0)];
    return profile.every(Number.isFinite) ? profile : null;
  }

  private descend(
    tolerance: number,
    steering?: Steering,
  ): { objective: number; iterations: number; converged: boolean } {
    const { information } = this;
    const { slots, point } = information;
    let objective = this.evaluate();
    for (let iterations = 1; iterations <= MOST_STEPS; iterations++) {
      const gradient = Float64Array.from(slots, (slot) => this.gradient[slot]);
      const contrast = steering?.contrast.slice() ?? gradient.map(() => 0);
      const squares = information.whiten(gradient);
      information.whiten(contrast);
      const multiple = steering?.multiple(gradient, contrast, objective) ?? 0;
      const step = information.unwhiten(gradient.map((slope, i) => multiple * contrast[i] - slope));
      // Measured by the curvature, since a weight that the data does not determine may drift.
      const size = Math.sqrt(
        Math.max(squares - 2 * multiple * dot(gradient, contrast) + multiple ** 2 * dot(contrast, contrast), 0) *
          this.observations,
      );
      if (size <= tolerance) return { objective, iterations, converged: true };
      const [origin, before] = [point.slice(), objective];
      let length = Math.min(1, LONGEST_STEP / Math.max(...step.map(Math.abs)));
      do {
        slots.forEach((slot, i) => (point[slot] = origin[slot] + length * step[i]));
        objective = this.evaluate();
      } while (!steering && objective > before + 1e-12 && (length /= 2) > 1e-6);
    }
    return { objective, iterations: MOST_STEPS, converged: false };
  }

  /** Returns the objective, and leaves its gradient and a factor of nearly its Hessian. */
  private evaluate(): number {
    const { information, leverages, rowWeights, observations } = this;
    const { loss, slots, working } = information;
    const objective = (this.meanLoss = information.update()) - information.logDeterminant / (2 * observations);
    leverages.fill(0);
    for (let i = 0; i < slots.length; i++) {
      const unit = new Float64Array(slots.length).fill(1, i, i + 1);
      addSquares(information.changeOfMargins(information.unwhiten(unit)), leverages);
    }
    // The penalty acts as if each row also had its leverage in weight, half in each class.
    const { probabilities, residuals } = loss;
    let highest = 0;
    for (let row = 0; row < leverages.length; row++) {
      const leverage = (leverages[row] * probabilities[row] * (1 - probabilities[row])) / observations;
      residuals[row] += rowWeights[row] * leverage * (probabilities[row] - 0.5);
      loss.rowWeights[row] *= 1 + leverage;
      highest = Math.max(highest, leverage);
    }
    loss.gradientOf(working.coordinates, this.gradient);
    if (highest > HIGH_LEVERAGE) information.factorize();
    loss.rowWeights.set(rowWeights);
    return objective;
  }
}

function addSquares(values: ArrayLike<number>, sums: Float64Array): void {
  for (let row = 0; row < sums.length; row++) sums[row] += values[row] * values[row];
}

function dot(first: Float64Array, second: Float64Array): number {
  return first.reduce((sum, value, at) => sum + value * second[at], 0);
}
