import { seededRandom, type Random } from '../../random.js';
import { outputCount, type Coefficients, type Epoch, type Penalty, type Problem, type Solution } from '../problem.js';
import { chooseColumns, drawRows } from './sampling.js';
import { addGradient, restrictRows, rowsOf, type Rows } from './rows.js';
import { proximalStep, repeatedSteps } from './lazy-updates.js';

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
const SWINGING_BOLDNESS = 0.1;
const LEAST_BOLDNESS = 0.01;
/** With more features than this, those that L1 holds at zero sit out. Rows are then shorter, and steps longer. */
const MOST_WITHOUT_SCREEN = 500;
/** The columns are chosen anew when those in play are this much closer to the optimum than all were last time. */
const SCREEN_AFTER = 0.3;

/** Every epoch at first and then ever fewer, so that a long fit reports a few hundred. */
export function isReported(epoch: number): boolean {
  return epoch % 2 ** Math.max(0, Math.floor(Math.log2(epoch / 16))) === 0;
}

/**
 * Stochastic average gradient (Schmidt, Le Roux and Bach), and its proximal form SAGA (Defazio, Bach and
 * Lacoste-Julien) where the penalty has an L1 part. Each solve starts from the last.
 */
export class SagSolver {
  private readonly allRows: Rows;
  /** With the columns in play only. */
  private rows: Rows;
  private readonly outputs: number;
  /** The features and the intercept. */
  private readonly width: number;
  private readonly random: Random;
  private readonly factors: Float64Array;
  /** Output after output, on the columns of `rows`. */
  private readonly weights: Float64Array;
  /** Each row's residuals when it was last drawn, and the mean gradient that they add up to. */
  private readonly remembered: Float64Array;
  private readonly average: Float64Array;
  /** What `survey` last found, at the current weights. */
  private readonly residuals: Float64Array;
  private readonly gradient: Float64Array;
  private readonly curvatures: Float64Array;
  private readonly squaredNorms: Float64Array;
  private readonly residual: Float64Array;
  private loss = 0;
  /** The step, as a multiple of one over the rows' mean curvature. */
  private boldness = 0.25;
  /** On many rows the stale average can make SAG swing at any step size. SAGA does not, and takes over. */
  private hasSwung = false;

  constructor(
    private readonly problem: Problem,
    private readonly penalty: Penalty,
    private readonly settings: SagSettings,
  ) {
    const { rowCount, scales } = problem.design;
    this.rows = this.allRows = rowsOf(problem.design);
    this.outputs = outputCount(problem.classCount);
    this.width = scales.length + 1;
    this.random = seededRandom(settings.seed);
    this.factors = Float64Array.from([...scales.map((_, j) => penalty.factors?.[j] ?? 1), 0]);
    this.weights = new Float64Array(this.outputs * this.width);
    this.gradient = new Float64Array(this.weights.length);
    this.residuals = new Float64Array(rowCount * this.outputs);
    this.residual = new Float64Array(this.outputs);
    this.curvatures = new Float64Array(rowCount);
    this.squaredNorms = new Float64Array(rowCount);
    this.remembered = this.residuals.slice();
    this.average = this.gradient.slice();
    this.play(this.allRows);
  }

  solve(lambda: number, onEpoch?: (epoch: Epoch) => void): Solution {
    const { epochs = SAG_EPOCHS, tolerance = TOLERANCE } = this.settings;
    const l1 = lambda * this.penalty.l1Ratio;
    const l2 = lambda - l1;
    const screens = this.width > MOST_WITHOUT_SCREEN && l1 > 0;
    if (!screens && this.rows !== this.allRows) this.play(this.allRows);
    for (let epoch = 0, screenAt = Infinity; ; epoch++) {
      let violation = this.violation(l1, l2);
      if (screens && violation <= screenAt) {
        violation = this.screen(l1, l2);
        screenAt = Math.max(SCREEN_AFTER * violation, tolerance);
      }
      const isFlat = violation <= tolerance;
      const last = isFlat || epoch === epochs;
      if (last || isReported(epoch)) onEpoch?.({ ...this.coefficients(), lambda, epoch, error: this.loss });
      if (last) {
        const objective = this.objective(l1, l2);
        // Where the classes separate, the gradient fades although no optimum exists.
        const converged = isFlat && !(lambda === 0 && this.loss < Math.LN2 / this.curvatures.length);
        return { ...this.coefficients(), lambda, loss: this.loss, objective, converged, iterations: epoch };
      }
      this.advance(l1, l2);
    }
  }

  /** One epoch. The step grows while the objective falls, and an epoch that overshoots badly is taken back. */
  private advance(l1: number, l2: number): void {
    const before = { weights: this.weights.slice(), objective: this.objective(l1, l2) };
    this.runEpoch(l1, l2);
    this.survey();
    const growth = this.objective(l1, l2) / before.objective;
    if (growth <= 1 + ROUNDING) this.boldness = Math.min(1, 1.05 * this.boldness);
    else this.boldness = Math.max(LEAST_BOLDNESS, (growth < OVERSHOOT ? 0.8 : 0.5) * this.boldness);
    this.hasSwung ||= this.boldness < SWINGING_BOLDNESS;
    if (!(growth < OVERSHOOT)) {
      this.weights.set(before.weights);
      this.restart();
    }
  }

  /** Looks at every column, and plays those with a weight and the worst of the rest. Returns the violation of all. */
  private screen(l1: number, l2: number): number {
    const { weights, width } = this;
    addGradient(this.allRows, this.residuals, this.gradient.fill(0));
    const violation = this.violation(l1, l2);
    const needs = new Float64Array(width).fill(-Infinity);
    weights.forEach((weight, at) => {
      needs[at % width] = Math.max(needs[at % width], weight === 0 ? this.miss(at, l1, l2) : Infinity);
    });
    needs[width - 1] = Infinity;
    this.play(restrictRows(this.allRows, chooseColumns(needs)));
    return violation;
  }

  private play(rows: Rows): void {
    const { starts, values } = (this.rows = rows);
    this.squaredNorms.fill(0).forEach((_, row, norms) => {
      for (let entry = starts[row]; entry < starts[row + 1]; entry++) norms[row] += values[entry] ** 2;
    });
    this.restart();
  }

  private restart(): void {
    this.survey();
    this.remembered.set(this.residuals);
    this.average.set(this.gradient);
  }

  /** As many steps as there are rows. A weight is brought up to date only when a row needs it. */
  private runEpoch(l1: number, l2: number): void {
    const { weights, average, remembered, residual, factors, outputs, width } = this;
    const { starts, columns, values } = this.rows;
    const { draws, rates, meanCurvature } = drawRows(this.curvatures, this.random);
    const step = this.boldness / meanCurvature;
    const stepsTaken = new Int32Array(width);
    const catchUp = (column: number, now: number): void => {
      const factor = step * factors[column];
      for (let at = column; at < weights.length; at += width) {
        weights[at] = repeatedSteps(
          weights[at],
          step * average[at],
          factor * l1,
          factor * l2,
          now - stepsTaken[column],
        );
      }
    };

    for (let now = 0; now < draws.length; now++) {
      const row = draws[now];
      const end = starts[row + 1];
      for (let entry = starts[row]; entry < end; entry++) {
        if (stepsTaken[columns[entry]] < now) catchUp(columns[entry], now);
        stepsTaken[columns[entry]] = now + 1;
      }
      this.judgeRow(row);
      // SAG steps along the new average. SAGA counts the news in full, which makes the step unbiased.
      const emphasis = l1 > 0 || this.hasSwung ? 1 / rates[row] : 1 / draws.length;
      for (let output = 0; output < outputs; output++) {
        const news = residual[output] - remembered[row * outputs + output];
        remembered[row * outputs + output] = residual[output];
        const share = news / draws.length;
        for (let entry = starts[row]; entry < end; entry++) {
          const at = output * width + columns[entry];
          const factor = step * factors[columns[entry]];
          const slope = step * (average[at] + emphasis * news * values[entry]);
          weights[at] = proximalStep(weights[at], slope, factor * l1, factor * l2);
          average[at] += share * values[entry];
        }
      }
    }
    for (let column = 0; column < width; column++) catchUp(column, draws.length);
  }

  /** Leaves the row's weighted residuals in `residual`, and returns its own class's probability. */
  private judgeRow(row: number): number {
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
  private survey(): void {
    const { residual, outputs } = this;
    const { rowCount } = this.problem.design;
    this.loss = 0;
    for (let row = 0; row < rowCount; row++) {
      const own = this.judgeRow(row);
      const rowWeight = this.problem.rowWeights?.[row] ?? 1;
      this.loss -= (rowWeight * Math.log(Math.max(own, Number.MIN_VALUE))) / rowCount;
      // The miss bounds p(1 - p), and stays large for a row that is wrong, which is about to move.
      this.curvatures[row] = rowWeight * this.squaredNorms[row] * Math.min(1 - own, 0.25) * Math.min(outputs, 2);
      for (let output = 0; output < outputs; output++) this.residuals[row * outputs + output] = residual[output];
    }
    addGradient(this.rows, this.residuals, this.gradient.fill(0));
  }

  private violation(l1: number, l2: number): number {
    let worst = 0;
    for (let at = 0; at < this.weights.length; at++) worst = Math.max(worst, this.miss(at, l1, l2));
    return worst;
  }

  /** How far one weight is from its optimality condition; below 0 for a zero with room to spare. */
  private miss(at: number, l1: number, l2: number): number {
    const column = at % this.width;
    const [weight, factor] = [this.weights[at], this.factors[column]];
    const centring = this.rows.offsets[column] * this.gradient[at - column + this.width - 1];
    const slope = this.gradient[at] - centring + factor * l2 * weight;
    return weight === 0 ? Math.abs(slope) - factor * l1 : Math.abs(slope + Math.sign(weight) * factor * l1);
  }

  private objective(l1: number, l2: number): number {
    let sum = this.loss;
    for (let at = 0; at < this.weights.length; at++) {
      const weight = this.weights[at];
      if (weight !== 0) sum += this.factors[at % this.width] * (l1 * Math.abs(weight) + (l2 / 2) * weight * weight);
    }
    return sum;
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
