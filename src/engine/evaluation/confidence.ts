// From a score and its variance to a 95% interval that stays in the score's range.
import type { Estimate } from './influence.js';
import type { Interval } from './scores.js';

const NORMAL_QUANTILE = 1.959963984540054;
/** Fisher's expansion of Student's 97.5% quantile in powers of 1 / degrees. The last term makes it exact at 1. */
const STUDENT_TERMS = [NORMAL_QUANTILE, 2.372271, 2.822499, 2.55585, 1.589534, 0.732898, 0.673189];
/** Nearer to 0 or 1 than this many standard errors, a symmetric interval misses the true AUC too often. */
const SYMMETRIC_MARGIN = 3.5;

export function studentQuantile(degreesOfFreedom: number): number {
  return STUDENT_TERMS.reduceRight((rest, term) => term + rest / degreesOfFreedom);
}

export function marginOfError({ variance, degreesOfFreedom }: Estimate): number {
  return studentQuantile(degreesOfFreedom) * Math.sqrt(variance);
}

export function symmetricInterval(estimate: Estimate): Interval {
  const margin = marginOfError(estimate);
  return [estimate.value - margin, estimate.value + margin];
}

/** Wilson's interval, on the effective number of trials. */
export function proportionInterval(estimate: Estimate): Interval {
  const { value } = estimate;
  const pull = studentQuantile(estimate.degreesOfFreedom) ** 2 / effectiveTrials(estimate);
  const centre = value + pull / 2;
  const margin = Math.sqrt(pull * value * (1 - value) + pull ** 2 / 4);
  return within([(centre - margin) / (1 + pull), (centre + margin) / (1 + pull)], value, 0, 1);
}

/** The standard error that Wilson's interval implies, which is above 0 even for a perfect score. */
export function proportionError(estimate: Estimate): number {
  const trials = effectiveTrials(estimate);
  return Math.sqrt((estimate.value * (1 - estimate.value)) / trials + 1 / (2 * trials) ** 2);
}

/**
 * DeLong's interval. Near 0 or 1, and with groups or weights, it is Wilson's on DeLong's variance. A perfect AUC counts
 * as many trials as its rarer side has groups, since no AUC varies more than such a proportion (Birnbaum and Klose).
 */
export function aucInterval(estimate: Estimate): Interval {
  const { value, variance, degreesOfFreedom } = estimate;
  const room = Math.min(value, 1 - value);
  const clear = variance > Number.EPSILON && room > SYMMETRIC_MARGIN * Math.sqrt(variance);
  return clear && degreesOfFreedom === Infinity ? symmetricInterval(estimate) : proportionInterval(estimate);
}

/**
 * Symmetric in the logarithm, since losses have a long tail. Rows without a miss cannot show what misses cost, so the
 * upper end allows for as many as may have gone unseen, each at `leastMiss`.
 */
export function lossInterval(estimate: Estimate, leastMiss: number, most: number): Interval {
  const { value } = estimate;
  const factor = value > 0 ? Math.exp(marginOfError(estimate) / value) : 1;
  const [, unseen] = proportionInterval({ ...estimate, value: 0 });
  return within([value / factor, Math.max(value * factor, value + unseen * (leastMiss - value))], value, 0, most);
}

/** Cuts an interval to a range, and keeps rounding from leaving `value` outside it. */
export function within([low, high]: Interval, value: number, least: number, most: number): Interval {
  return [Math.min(Math.max(low, least), value), Math.max(Math.min(high, most), value)];
}

/**
 * As many independent trials would give the observed variance (Korn and Graubard). A variance that rests on few
 * misses says little, so the count then moves towards the number of groups, and reaches it at 0 and 1.
 */
function effectiveTrials({ value, variance, groups, rows }: Estimate): number {
  const room = Math.min(value, 1 - value);
  if (room <= 0) return groups;
  const observed = Math.min((value * (1 - value)) / variance, rows);
  return observed * (groups / observed) ** (1 / (1 + room * observed));
}
