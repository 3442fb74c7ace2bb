import { type Precision, Workspace } from '../../kernels/workspace.js';
import { nullIntercepts } from '../objective.js';
import { type ElasticNet, penaltyOfFeatures } from '../penalty.js';
import type { Coefficients, Epoch, Penalty, Problem, Solution } from '../problem.js';
import { Duplicates } from './duplicates.js';
import { LogLoss } from './log-loss.js';
import { NewtonStep } from './newton-step.js';
import { PathHistory } from './path-history.js';
import { Screen } from './screen.js';
import { WorkingSet } from './working-set.js';

/**
 * A fit ends when no optimality condition is violated by more than `violation`, and a Newton step promises less than
 * `gain` of the objective. That last step is then taken too. `noise` is the objective's relative rounding error.
 */
const TOLERANCES = {
  single: { violation: 1e-3, gain: 3e-7, noise: 5e-7 },
  double: { violation: 1e-8, gain: 1e-13, noise: 1e-13 },
};
const SMALLEST_OBJECTIVE = 1e-3;
const PERFECT_OBJECTIVE = 1e-9;
const MOST_ITERATIONS = 300;
/** Where steps have lately landed close to the optimum, the last one may be this many times as large. */
const MOST_TRUST = 10;
/** A step along the path that gains this share of the objective ages the Hessian in full. */
const AGEING_GAIN = 1e-5;
/** A row that is wrong and saturated has no curvature, and can ask for a step that is 1e16 times too long. */
const MOST_HALVINGS = 100;
/** At an optimum the last step moves no margin noticeably. Under separation it moves some by about 1, for ever. */
const DIVERGING_MARGIN = 0.2;
/**
 * With many weights a separation may never settle: the steps go on moving margins far, for less than `gain` of the
 * objective. A lone row on its way to a distant optimum moves by only 1.
 */
const STALL = { steps: 20, weights: 300, margin: 3, gain: 1e-6 };

/**
 * Proximal Newton (Lee, Sun and Saunders, 2014) on a working set. Each solve starts from the ones before it, so a path
 * is a loop over `solve`.
 */
export class NewtonSolver {
  private readonly workspace: Workspace;
  private readonly loss: LogLoss;
  private readonly duplicates: Duplicates;
  private readonly groups: ElasticNet;
  private readonly working: WorkingSet;
  private readonly screen: Screen;
  private readonly history: PathHistory;
  private readonly step: NewtonStep;
  private readonly hasFreeWeights: boolean;
  private readonly weights: Float64Array;
  private readonly gradient: Float64Array;
  private readonly origin: Float64Array;
  /** Where the gradient was taken, and in how many slots. */
  private readonly evaluated: { weights: Float64Array; loss: number; size: number };
  /** The share of its gain that a step has lately left for the next. */
  private contraction = 1;
  private lastLoss = Infinity;
  private lastLambda = Infinity;
  private largestLambda?: number;
  private reusedWeights?: Float64Array;

  /** Single precision is for paths, and is right to five or six digits of the objective; double, to the last ones. */
  constructor(
    problem: Problem,
    private readonly penalty: Penalty,
    private readonly precision: Precision = 'double',
  ) {
    this.workspace = new Workspace(precision);
    this.loss = new LogLoss(this.workspace, problem);
    this.duplicates = new Duplicates(this.loss.matrix, penalty);
    this.groups = penaltyOfFeatures(penalty, problem.design.scales, this.loss.outputs, this.duplicates.counts);
    this.working = new WorkingSet(this.loss);
    this.screen = new Screen(this.loss, this.groups, this.working);
    this.history = new PathHistory(this.working);
    this.weights = this.working.newVector();
    this.gradient = this.working.newVector();
    this.step = new NewtonStep(this.loss, this.working, this.weights, this.gradient);
    this.origin = this.working.newVector();
    this.evaluated = { weights: this.working.newVector(), loss: NaN, size: 0 };
    this.weights.set(nullIntercepts(problem));
    this.screen.admitWhere((group) => this.groups.l1[group] + this.groups.l2[group] === 0);
    this.working.penalty.confine(this.weights);
    this.hasFreeWeights = this.working.size > this.loss.outputs;
  }

  /** The smallest lambda at which every penalized weight is zero. Read it before the first solve. */
  get lambdaMax(): number {
    if (this.largestLambda === undefined) {
      if (this.hasFreeWeights) this.iterate(0, this.evaluate(0));
      this.evaluate(0);
      this.largestLambda = this.screen.highestEntryLambda();
    }
    return this.largestLambda;
  }

  startFrom({ weights, intercepts }: Coefficients): void {
    const start = { weights: this.duplicates.gather(weights), intercepts };
    const { starts, members } = this.groups;
    this.screen.admitWhere((group) => {
      for (let at = starts[group]; at < starts[group + 1]; at++) if (start.weights[members[at]] !== 0) return true;
      return false;
    });
    this.working.fromCoefficients(start, this.weights);
    this.working.penalty.confine(this.weights);
  }

  solve(lambda: number, onEpoch?: (epoch: Epoch) => void): Solution {
    this.workspace.assertLive();
    const isSmooth = this.isSmooth(lambda);
    if (this.isDense(lambda)) this.screen.admitWhere(() => true);
    // What was closest to entering at the last solution will probably enter now.
    if (!this.isDense(lambda) && !this.isFarOff(lambda))
      this.screen.admitViolators(lambda, this.admissionCutoff(lambda));
    const objective = this.hardlyMoves(lambda) ? this.returnToEvaluated(lambda) : this.evaluateGuess(lambda, isSmooth);
    const solution = this.iterate(lambda, objective, onEpoch);
    this.history.record(lambda, this.weights);
    this.lastLoss = solution.loss;
    this.lastLambda = lambda;
    return solution;
  }

  /** Solves one lambda after another. The solutions share one array of weights, so each lasts until the next. */
  *path(lambdas: number[]): Generator<Solution> {
    this.reusedWeights = new Float64Array(this.loss.matrix.interceptColumn * this.loss.outputs);
    for (const lambda of lambdas) yield this.solve(lambda);
    this.reusedWeights = undefined;
  }

  private coefficientsOf(vector: Float64Array): Coefficients {
    const coefficients = this.working.toCoefficients(vector, this.reusedWeights);
    this.duplicates.share(coefficients.weights);
    return coefficients;
  }

  private isDense(lambda: number): boolean {
    return lambda * this.penalty.l1Ratio === 0;
  }

  private isSmooth(lambda: number): boolean {
    return this.isDense(lambda) && !this.penalty.bounds;
  }

  private penaltyAt(lambda: number): number {
    return lambda * this.working.penalty.value(this.weights);
  }

  private evaluate(lambda: number): number {
    const { working, weights, evaluated } = this;
    evaluated.weights.set(weights.subarray(0, working.size));
    evaluated.size = working.size;
    evaluated.loss = this.loss.evaluate(working.coordinates, weights, this.gradient);
    return evaluated.loss + this.penaltyAt(lambda);
  }

  /** Towards the end of a path on many rows, one pass over the data serves for several lambdas. */
  private hardlyMoves(lambda: number): boolean {
    if (this.isFarOff(lambda) || !this.step.storesHessian) return false;
    return this.history.lastGain() <= this.trust * TOLERANCES[this.precision].gain * this.lastLoss;
  }

  private returnToEvaluated(lambda: number): number {
    this.weights.set(this.evaluated.weights.subarray(0, this.working.size));
    this.extendGradient();
    return this.evaluated.loss + this.penaltyAt(lambda);
  }

  /** How many times larger than the tolerance a last, unchecked step may be. */
  private get trust(): number {
    return Math.min(Math.max(0.1 / this.contraction, 1), MOST_TRUST);
  }

  /** Moves to the extrapolated weights, unless they are worse than the last solution. */
  private evaluateGuess(lambda: number, isSmooth: boolean): number {
    const { weights, origin, working } = this;
    const toBeat = (this.lastLoss + this.penaltyAt(lambda)) * (1 + TOLERANCES[this.precision].noise);
    origin.set(weights.subarray(0, working.size));
    if (this.history.extrapolate(lambda, isSmooth, weights)) {
      const objective = this.evaluate(lambda);
      if (objective <= toBeat) return objective;
      weights.set(origin.subarray(0, working.size));
    }
    return this.evaluate(lambda);
  }

  private iterate(lambda: number, objective: number, onEpoch?: (epoch: Epoch) => void): Solution {
    const { working, weights, gradient, step } = this;
    const tolerance = TOLERANCES[this.precision];
    const isSmooth = this.isSmooth(lambda);
    const mayDiverge = this.precision === 'double' && (lambda === 0 || this.hasFreeWeights);
    const finish = (converged: boolean, iterations: number): Solution => {
      const loss = objective - this.penaltyAt(lambda);
      return Object.assign(this.coefficientsOf(weights), { lambda, loss, objective, converged, iterations });
    };
    let lastGain = Infinity;
    const ageing = 0.1 * Math.min(this.history.lastGain() / AGEING_GAIN / objective, 1);
    this.contraction = Math.min((1 + ageing) * this.contraction, 1);
    // Near the last solution, the screen looks only after the last step. Far off, it looks until it finds nothing.
    let screensEarly = this.isFarOff(lambda);
    for (let iteration = 0; iteration < MOST_ITERATIONS; iteration++) {
      onEpoch?.({
        ...this.coefficientsOf(weights),
        lambda,
        epoch: iteration,
        error: objective - this.penaltyAt(lambda),
      });
      const isScreened: boolean = screensEarly && !this.admitViolators(lambda);
      screensEarly &&= !isScreened;

      const negligible = tolerance.gain * Math.max(objective, SMALLEST_OBJECTIVE);
      const gain = step.propose(lambda, isSmooth, mayDiverge ? 0 : negligible, lastGain < STALL.gain * objective);
      if (iteration === 1) this.contraction = Math.max(gain / lastGain, this.contraction / 2);
      const isOptimal =
        gain <= negligible * this.trust && working.penalty.violation(weights, gradient, lambda) <= tolerance.violation;
      const hasStalled = iteration >= STALL.steps && working.size > STALL.weights && gain < STALL.gain * objective;
      const isEndless =
        mayDiverge && (objective < PERFECT_OBJECTIVE || (hasStalled && this.marginsMove() > STALL.margin));
      if (isOptimal || isEndless) {
        if (!isScreened && this.admitViolators(lambda)) continue;
        if (mayDiverge && this.marginsMove() >= DIVERGING_MARGIN) {
          return { ...finish(false, iteration + 1), divergence: this.coefficientsOf(this.origin).weights };
        }
        weights.set(step.proposal.subarray(0, working.size));
        objective -= gain;
        return finish(true, iteration + 1);
      }
      step.reportStale(iteration === 0 ? 0.25 : 1.5 * (gain > lastGain / 2 ? iteration : 1));
      lastGain = gain;
      const lowered = this.searchLine(lambda, objective, gain);
      if (lowered === undefined) return finish(false, iteration + 1);
      objective = lowered;
    }
    return finish(false, MOST_ITERATIONS);
  }

  private isFarOff(lambda: number): boolean {
    return lambda < this.lastLambda / 2;
  }

  /** Extending a stored Hessian takes a pass over the data, so it pays to admit groups further ahead. */
  private admissionCutoff(lambda: number): number {
    return lambda * (this.step.storesHessian ? 0.85 : 0.98);
  }

  private admitViolators(lambda: number): boolean {
    if (this.isDense(lambda) || this.screen.isEmpty) return false;
    this.screen.measure(lambda);
    if (!this.screen.admitViolators(lambda, this.admissionCutoff(lambda))) return false;
    this.extendGradient();
    return true;
  }

  private extendGradient(): void {
    const { working, evaluated } = this;
    if (evaluated.size < working.size) this.loss.gradientOf(working.coordinates, this.gradient, evaluated.size);
    evaluated.size = working.size;
  }

  /** Backtracks from the proposal until the objective falls enough (Armijo, 1966), and returns it if it does. */
  private searchLine(lambda: number, objective: number, gain: number): number | undefined {
    const { weights, origin, step } = this;
    const { size } = this.working;
    const noise = TOLERANCES[this.precision].noise * Math.max(objective, SMALLEST_OBJECTIVE);
    origin.set(weights.subarray(0, size));
    weights.set(step.proposal.subarray(0, size));
    for (let halvings = 0; halvings < MOST_HALVINGS; halvings++) {
      const lowered = this.evaluate(lambda);
      if (lowered <= objective - (0.1 * gain) / 2 ** halvings + noise) return lowered;
      step.reportStale(2 ** halvings);
      for (let slot = 0; slot < size; slot++) weights[slot] = (weights[slot] + origin[slot]) / 2;
    }
    weights.set(origin.subarray(0, size));
    return undefined;
  }

  /** How far the proposed step moves the margins. It leaves that step in `origin`. */
  private marginsMove(): number {
    const { working, origin: step } = this;
    for (let slot = 0; slot < working.size; slot++) step[slot] = this.step.proposal[slot] - this.weights[slot];
    return this.loss.largestChange(working.coordinates, step);
  }
}
