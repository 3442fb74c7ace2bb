import { Features } from '../features/features.js';
import { standardizedWeights } from '../model/effects.js';
import { Listing } from '../model/listing.js';
import type { Model } from '../model/model.js';

/** The 97.5th percentile of the standard normal distribution. */
const Z_95 = 1.959963984540054;

/** An unpenalized fit has the first four. An L2 fit has the last two, under its Gauss prior. Intervals are 95%. */
export interface Uncertainty {
  standardError?: number;
  z?: number;
  p?: number;
  interval?: [number, number];
  posteriorSd?: number;
  posteriorInterval?: [number, number];
}

export interface Estimate extends Uncertainty {
  /** Set with more than two classes. */
  class?: string;
  /** In the column's own units. */
  value: number;
}

export interface Coefficient extends Estimate {
  name: string;
  /** The weight of one standard deviation of the feature. */
  standardized: number;
  /** The share of subsamples that chose the feature. */
  stability?: number;
}

/** Every weight, zeros included, class after class. */
export function coefficientsOf(model: Model): Coefficient[] {
  const names = new Features(model).names();
  return model.weights.map((weight, at) => {
    const feature = at % names.length;
    const stability = model.stability?.[feature] ?? null;
    return {
      name: names[feature],
      ...estimate(model, Math.floor(at / names.length), weight, model.standardErrors?.[at]),
      standardized: weight * model.scales[feature],
      ...(stability !== null && { stability }),
    };
  });
}

export function interceptsOf(model: Model): Estimate[] {
  return model.intercepts.map((value, k) => estimate(model, k, value, model.fit.uncertainty?.intercepts[k]));
}

/** The intercepts as rows of a table of weights. */
export function namedIntercepts(model: Model): (Estimate & { name: string })[] {
  return interceptsOf(model).map((intercept) => ({ name: '(intercept)', ...intercept }));
}

/** The non-zero weights, largest standardized weight first. A curve or a pair is one, with only the size of its effect. */
export function leadingCoefficients(model: Model): (Partial<Coefficient> & { standardized: number })[] {
  const { names, lineOf, leaders, unsigned, effects } = new Listing(model);
  const weights = model.intercepts.map((_, output) => standardizedWeights(model, output));
  return coefficientsOf(model)
    .flatMap((coefficient, at) => {
      const [feature, output] = [at % lineOf.length, Math.floor(at / lineOf.length)];
      if (!unsigned.has(lineOf[feature])) return coefficient;
      if (leaders[lineOf[feature]] !== feature) return [];
      const standardized = effects.sizeOf(effects.features.termOf[feature], weights[output]);
      return { name: names[lineOf[feature]], class: coefficient.class, stability: coefficient.stability, standardized };
    })
    .filter(({ standardized }) => standardized !== 0)
    .sort((a, b) => Math.abs(b.standardized) - Math.abs(a.standardized));
}

function estimate(model: Model, k: number, value: number, spread?: number | null): Estimate {
  const plain = model.classes.length > 2 ? { class: model.classes[k], value } : { value };
  if (!spread) return plain;
  const interval = interval95(value, spread);
  if (model.fit.uncertainty?.kind === 'posterior')
    return { ...plain, posteriorSd: spread, posteriorInterval: interval };
  return { ...plain, standardError: spread, z: value / spread, p: twoSidedP(value / spread), interval };
}

export function interval95(value: number, spread: number): [number, number] {
  return [value - Z_95 * spread, value + Z_95 * spread];
}

/** The chance that a standard normal value lies further from 0 than `z`. */
export function twoSidedP(z: number): number {
  const x = Math.abs(z);
  const density = Math.exp((-x * x) / 2) / Math.sqrt(2 * Math.PI);
  if (x < 3) {
    let sum = 0;
    for (let term = x, n = 3; term > sum * Number.EPSILON; term *= (x * x) / n, n += 2) sum += term;
    return 1 - 2 * density * sum;
  }
  // Laplace's continued fraction keeps the digits of a tiny tail.
  let fraction = x;
  for (let n = 60; n > 0; n--) fraction = x + n / fraction;
  return (2 * density) / fraction;
}
