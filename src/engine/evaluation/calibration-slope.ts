import { type Estimate, Influence } from './influence.js';
import type { Sample } from './sample.js';

type Line = [intercept: number, slope: number];

interface Fit {
  line: Line;
  loss: number;
  /** Newton's step, and twice the fall in loss that it promises. */
  step: Line;
  decrement: number;
  /** The mean of the log-odds, weighted by curvature. Measured from there, the slope is independent of the intercept. */
  centre: number;
}

const MOST_STEPS = 100;
const TOLERANCE = 1e-9;
/** Log-odds that are closer than this differ by the solver's rounding alone. */
const RESOLUTION = 1e-4;

/** The slope of a logistic fit of `outcomes` (0 or 1) on `logOdds`. Null where they do not overlap, and none is finite. */
export function calibrationSlope(sample: Sample, logOdds: Float64Array, outcomes: Float64Array): Estimate | null {
  if (!overlap(sample, logOdds, outcomes)) return null;
  const fitAt = (line: Line): Fit => fitOf(sample, logOdds, outcomes, line);
  const rate = sample.mean(outcomes);
  const flatLoss = -rate * Math.log(rate) - (1 - rate) * Math.log(1 - rate);
  // Most models are nearly calibrated, which saves half of the steps.
  let fit = fitAt([0, 1]);
  if (!(fit.loss < flatLoss && fit.decrement < 1)) fit = fitAt([Math.log(rate / (1 - rate)), 0]);
  for (let steps = 0, length = 1; !(fit.decrement < TOLERANCE * flatLoss); steps++) {
    if (steps === MOST_STEPS) return null;
    const next = fitAt(advance(fit, length));
    [fit, length] = next.loss <= fit.loss ? [next, 1] : [fit, length / 2];
  }
  const [intercept, slope] = advance(fit, 1);
  const { centre } = fit;
  const fitted = sample.map((row) => 1 / (1 + Math.exp(-intercept - slope * logOdds[row])));
  const residuals = sample.map((row) => (logOdds[row] - centre) * (outcomes[row] - fitted[row]));
  const information = sample.map((row) => (logOdds[row] - centre) ** 2 * fitted[row] * (1 - fitted[row]));
  return new Influence(sample).add(slope, [sample.rows], residuals, information).estimate();
}

function advance({ line, step }: Fit, length: number): Line {
  return [line[0] + length * step[0], line[1] + length * step[1]];
}

function overlap({ rows }: Sample, logOdds: Float64Array, outcomes: Float64Array): boolean {
  const least = [Infinity, Infinity];
  const most = [-Infinity, -Infinity];
  for (let at = 0; at < rows.length; at++) {
    const side = outcomes[rows[at]];
    least[side] = Math.min(least[side], logOdds[rows[at]]);
    most[side] = Math.max(most[side], logOdds[rows[at]]);
  }
  return Math.min(most[0] - least[1], most[1] - least[0]) > RESOLUTION;
}

function fitOf({ rows, weights }: Sample, logOdds: Float64Array, outcomes: Float64Array, line: Line): Fit {
  const [intercept, slope] = line;
  // Sums about a row's own value keep their digits where the predictions hardly differ.
  const origin = logOdds[rows[0]];
  let [total, loss, residual, residualMoment, curvature, firstMoment, secondMoment] = [0, 0, 0, 0, 0, 0, 0];
  for (let at = 0; at < rows.length; at++) {
    const row = rows[at];
    const weight = weights[row];
    const x = logOdds[row] - origin;
    const margin = intercept + slope * logOdds[row];
    const odds = Math.exp(-Math.abs(margin));
    const likelier = 1 / (1 + odds);
    const error = weight * (outcomes[row] - (margin > 0 ? likelier : odds * likelier));
    const bend = weight * odds * likelier * likelier;
    total += weight;
    loss += weight * (Math.max(margin, 0) - outcomes[row] * margin - Math.log(likelier));
    residual += error;
    residualMoment += error * x;
    curvature += bend;
    firstMoment += bend * x;
    secondMoment += bend * x * x;
  }
  const mean = firstMoment / curvature;
  const slopeGradient = residualMoment - mean * residual;
  const slopeStep = slopeGradient / (secondMoment - mean * firstMoment);
  const centre = origin + mean;
  return {
    line,
    loss: loss / total,
    step: [residual / curvature - centre * slopeStep, slopeStep],
    decrement: Math.abs(residual ** 2 / curvature + slopeGradient * slopeStep) / total,
    centre,
  };
}
