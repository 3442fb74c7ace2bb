import { seededRandom, type Random } from '../../random.js';
import { ElasticNet, INTERCEPT } from '../penalty.js';
import { isReported, outputCount } from '../problem.js';
import type { Coefficients, Epoch, Penalty, Problem, Solution } from '../problem.js';
import { addGradient, restrictRows, rowsOf, type Rows } from './rows.js';
import { chooseColumns, drawRows } from './sampling.js';

export interface SagSettings {
  seed: number;
  /** The most epochs for one lambda. */
  epochs?: number;
  /** How far the optimality conditions may be from holding. */
  tolerance?: number;
}

const SAG_EPOCHS = 1000;
const TOLERANCE = 1e-6;
const ROUNDING = 1e-13;
const OVERSHOOT = 1.1;
const OSCILLATING_SCALE = 0.1;
const LEAST_SCALE = 0.01;
/** With more features than this, those that L1 holds at zero are left out. Rows are then shorter, and steps longer. */
const MOST_WITHOUT_SCREEN = 500;
/** The columns are chosen anew when the active ones are this much closer to the optimum than all were last time. */
const SCREEN_AFTER = 0.3;

/**
 * Stochastic average gradient (Schmidt, Le Roux and Bach, 2017), and its proximal form SAGA (Defazio, Bach and
 * Lacoste-Julien, 2014) where the penalty has an L1 part. Each solve starts from the last.
 */
export class SagSolver {
  private readonly allRows: Rows;
  /** With the active columns only. */
  private rows: Rows;
  private readonly outputs: number;
  /** The features and the intercept. */
  private readonly width: number;
  private readonly random: Random;
  private readonly penalty: ElasticNet;
  /** Output after output, on the columns of `rows`. */
  private readonly weights: Float64Array;
  /** Each row's residuals when it was last drawn, and the mean gradient that they add up to. */
  private readonly stored: Float64Array;
  private readonly average: Float64Array;
  /** What `evaluate` last found, at the current weights. */
  private readonly residuals: Float64Array;
  private readonly gradient: Float64Array;
  private readonly curvatures: Float64Array;
  private readonly squaredNorms: Float64Array;
  private readonly residual: Float64Array;
  /** The gradient in the standardized weights, which the optimality conditions are about. */
  private readonly centred: Float64Array;
  private readonly l1Ratio: number;
  private loss = 0;
  /** The step, as a multiple of one over the rows' mean curvature. */
  private stepScale = 0.25;
  /** On many rows the stale average can make SAG oscillate at any step size. SAGA does not, and takes over. */
  private hasOscillated = false;

  constructor(
    private readonly problem: Problem,
    penalty: Penalty,
    private readonly settings: SagSettings,
  ) {
    const { rowCount, scales } = problem.design;
    this.rows = this.allRows = rowsOf(problem.design);
    this.outputs = outputCount(problem.classCount);
    this.width = scales.length + 1;
    this.random = seededRandom(settings.seed);
    this.l1Ratio = penalty.l1Ratio;
    const members = new Int32Array(this.outputs * this.width).map((_, at) =>
      at % this.width === scales.length ? INTERCEPT : at - Math.floor(at / this.width),
    );
    this.penalty = new ElasticNet(penalty, members);
    this.weights = new Float64Array(members.length);
    this.gradient = new Float64Array(this.weights.length);
    this.residuals = new Float64Array(rowCount * this.outputs);
    this.residual = new Float64Array(this.outputs);
    this.curvatures = new Float64Array(rowCount);
    this.squaredNorms = new Float64Array(rowCount);
    this.stored = this.residuals.slice();
    this.average = this.gradient.slice();
    this.centred = this.gradient.slice();
    this.activate(this.allRows);
  }

  solve(lambda: number, onEpoch?: (epoch: Epoch) => void): Solution {
    const { epochs = SAG_EPOCHS, tolerance = TOLERANCE } = this.settings;
    const screens = this.width > MOST_WITHOUT_SCREEN && lambda * this.l1Ratio > 0;
    if (!screens && this.rows !== this.allRows) this.activate(this.allRows);
    for (let epoch = 0, screenAt = Infinity; ; epoch++) {
      let violation = this.violation(lambda);
      if (screens && violation <= screenAt) {
        violation = this.screen(lambda);
        screenAt = Math.max(SCREEN_AFTER * violation, tolerance);
      }
      const isStationary = violation <= tolerance;
      const last = isStationary || epoch === epochs;
      if (last || isReported(epoch)) onEpoch?.({ ...this.coefficients(), lambda, epoch, error: this.loss });
      if (last) {
        const objective = this.objective(lambda);
        // Where the classes separate, the gradient fades although no optimum exists.
        const converged = isStationary && !(lambda === 0 && this.loss < Math.LN2 / this.curvatures.length);
        return { ...this.coefficients(), lambda, loss: this.loss, objective, converged, iterations: epoch };
      }
      this.advance(lambda);
    }
  }

  /** One epoch. The step grows while the objective falls, and an epoch that overshoots badly is taken back. */
  private advance(lambda: number): void {
    const before = { weights: this.weights.slice(), objective: this.objective(lambda) };
    this.runEpoch(lambda);
    this.evaluate();
    const growth = this.objective(lambda) / before.objective;
    if (growth <= 1 + ROUNDING) this.stepScale = Math.min(1, 1.05 * this.stepScale);
    else this.stepScale = Math.max(LEAST_SCALE, (growth < OVERSHOOT ? 0.8 : 0.5) * this.stepScale);
    this.hasOscillated ||= this.stepScale < OSCILLATING_SCALE;
    if (!(growth < OVERSHOOT)) {
      this.weights.set(before.weights);
      this.restart();
    }
  }

  /** Activates the columns with a weight, and the worst of the rest. Returns the violation of all columns. */
  private screen(lambda: number): number {
    const { weights, width } = this;
    addGradient(this.allRows, this.residuals, this.gradient.fill(0));
    const violation = this.violation(lambda);
    const distances = new Float64Array(width).fill(-Infinity);
    weights.forEach((weight, at) => {
      const distance = weight === 0 ? this.penalty.distance(at, weights, this.centred, lambda) : Infinity;
      distances[at % width] = Math.max(distances[at % width], distance);
    });
    distances[width - 1] = Infinity;
    this.activate(restrictRows(this.allRows, chooseColumns(distances)));
    return violation;
  }

  private activate(rows: Rows): void {
    const { starts, values } = (this.rows = rows);
    this.squaredNorms.fill(0).forEach((_, row, norms) => {
      for (let entry = starts[row]; entry < starts[row + 1]; entry++) norms[row] += values[entry] ** 2;
    });
    this.restart();
  }

  private restart(): void {
    this.evaluate();
    this.stored.set(this.residuals);
    this.average.set(this.gradient);
  }

  /** As many steps as there are rows. A weight is brought up to date only when a row distances it. */
  private runEpoch(lambda: number): void {
    const { weights, average, stored, residual, penalty, outputs, width } = this;
    const { starts, columns, values } = this.rows;
    const { draws, rates, meanCurvature } = drawRows(this.curvatures, this.random);
    const step = this.stepScale / meanCurvature;
    const stepsTaken = new Int32Array(width);
    const isSaga = lambda * this.l1Ratio > 0 || this.hasOscillated;
    const catchUp = (column: number, now: number): void => {
      const missed = now - stepsTaken[column];
      for (let at = column; at < weights.length; at += width) {
        weights[at] = penalty.repeatProximal(column, weights[at], step * average[at], step * lambda, missed);
      }
    };

    for (let now = 0; now < draws.length; now++) {
      const row = draws[now];
      const end = starts[row + 1];
      for (let entry = starts[row]; entry < end; entry++) {
        if (stepsTaken[columns[entry]] < now) catchUp(columns[entry], now);
        stepsTaken[columns[entry]] = now + 1;
      }
      this.evaluateRow(row);
      // SAG steps along the new average. SAGA counts the change in full, which makes the step unbiased.
      const importance = isSaga ? 1 / rates[row] : 1 / draws.length;
      for (let output = 0; output < outputs; output++) {
        const change = residual[output] - stored[row * outputs + output];
        stored[row * outputs + output] = residual[output];
        const share = change / draws.length;
        for (let entry = starts[row]; entry < end; entry++) {
          const at = output * width + columns[entry];
          const slope = step * (average[at] + importance * change * values[entry]);
          weights[at] = penalty.proximal(columns[entry], weights[at] - slope, 1, step * lambda);
          average[at] += share * values[entry];
        }
      }
    }
    for (let column = 0; column < width; column++) catchUp(column, draws.length);
  }

  /** Leaves the row's weighted residuals in `residual`, and returns its own class's probability. */
  private evaluateRow(row: number): number {
    const { weights, residual, outputs, width } = this;
    const { starts, columns, values } = this.rows;
    const label = this.problem.labels[row];
    const rowWeight = this.problem.rowWeights?.[row] ?? 1;
    let largest = -Infinity;
    for (let output = 0; output < outputs; output++) {
      let margin = 0;
      for (let entry = starts[row], end = starts[row + 1]; entry < end; entry++) {
        margin += values[entry] * weights[output * width + columns[entry]];
      }
      residual[output] = margin;
      largest = Math.max(largest, margin);
    }
    if (outputs === 1) {
      const own = 1 / (1 + Math.exp(label === 1 ? -largest : largest));
      residual[0] = rowWeight * (label === 1 ? own - 1 : 1 - own);
      return own;
    }
    let total = 0;
    for (let output = 0; output < outputs; output++) total += residual[output] = Math.exp(residual[output] - largest);
    const own = residual[label] / total;
    for (let output = 0; output < outputs; output++) residual[output] *= rowWeight / total;
    residual[label] -= rowWeight;
    return own;
  }

  /** One exact pass over the rows, for the loss, its gradient and each row's curvature. */
  private evaluate(): void {
    const { residual, outputs } = this;
    const { rowCount } = this.problem.design;
    this.loss = 0;
    for (let row = 0; row < rowCount; row++) {
      const own = this.evaluateRow(row);
      const rowWeight = this.problem.rowWeights?.[row] ?? 1;
      this.loss -= (rowWeight * Math.log(Math.max(own, Number.MIN_VALUE))) / rowCount;
      // The residual bounds p(1 - p), and stays large for a row that is wrong, which is about to move.
      this.curvatures[row] = rowWeight * this.squaredNorms[row] * Math.min(1 - own, 0.25) * Math.min(outputs, 2);
      for (let output = 0; output < outputs; output++) this.residuals[row * outputs + output] = residual[output];
    }
    addGradient(this.rows, this.residuals, this.gradient.fill(0));
  }

  private violation(lambda: number): number {
    const { gradient, centred, width } = this;
    const { offsets } = this.rows;
    for (let first = 0; first < gradient.length; first += width) {
      for (let j = 0; j < width; j++)
        centred[first + j] = gradient[first + j] - offsets[j] * gradient[first + width - 1];
    }
    return this.penalty.violation(this.weights, centred, lambda);
  }

  private objective(lambda: number): number {
    return this.loss + lambda * this.penalty.value(this.weights);
  }

  private coefficients(): Coefficients {
    const { outputs, width } = this;
    const weights = new Float64Array(outputs * (width - 1));
    const intercepts = new Float64Array(outputs).map((_, output) => {
      const own = this.weights.subarray(output * width, (output + 1) * width - 1);
      weights.set(own, output * own.length);
      return own.reduce(
        (sum, weight, j) => sum + weight * this.rows.offsets[j],
        this.weights[(output + 1) * width - 1],
      );
    });
    return { weights, intercepts };
  }
}
