import { Features } from '../features/features.js';
import { kindOf } from '../features/terms/index.js';
import { standardizedWeights } from '../model/effects.js';
import { inferenceOf } from '../model/intervals.js';
import { Listing } from '../model/listing.js';
import type { Model } from '../model/model.js';
import { oddsRatioOf, type OddsRatio } from '../model/odds-ratios.js';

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
  /** The first that it reads. */
  column: string;
  /** The weight of one standard deviation of the feature. */
  standardized: number;
  /** For one unit, or for a level `against` its column's reference level. Absent for a span or a box, and if it overflows. */
  oddsRatio?: number;
  oddsRatioInterval?: [number, number];
  against?: string;
  /** The share of subsamples that chose the feature. */
  stability?: number;
}

/** Every weight, zeros included, class after class. */
export function coefficientsOf(model: Model): Coefficient[] {
  const features = new Features(model);
  const names = features.names();
  return model.weights.map((weight, at) => {
    const feature = at % names.length;
    const stability = model.stability?.[feature] ?? null;
    return {
      name: names[feature],
      column: features.input(feature).name,
      ...estimate(model, Math.floor(at / names.length), weight, model.standardErrors?.[at], at),
      standardized: weight * model.scales[feature],
      ...(!kindOf(features.term(feature)).whole && ratioFields(oddsRatioOf(features, model, at))),
      ...(stability !== null && { stability }),
    };
  });
}

export function interceptsOf(model: Model): Estimate[] {
  return model.intercepts.map((value, k) => estimate(model, k, value, model.fit.uncertainty?.intercepts[k], -1));
}

/** The intercepts as rows of a table of weights. */
export function namedIntercepts(model: Model): (Estimate & { name: string })[] {
  return interceptsOf(model).map((intercept) => ({ name: '(intercept)', ...intercept }));
}

/**
 * The weights that are not zero or differ from their reference level's, largest standardized weight first.
 * A curve or a pair is one, with only the size of its effect.
 */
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
    .filter(({ standardized, oddsRatio = 1 }: Partial<Coefficient>) => standardized !== 0 || oddsRatio !== 1)
    .sort((a, b) => Math.abs(b.standardized) - Math.abs(a.standardized));
}

function ratioFields({ logRatio, interval = [NaN, NaN], against }: OddsRatio): Partial<Coefficient> {
  const [low, high] = interval.map(Math.exp);
  return {
    ...(Math.exp(logRatio) < Infinity && { oddsRatio: Math.exp(logRatio) }),
    ...(high < Infinity && { oddsRatioInterval: [low, high] }),
    ...(against !== undefined && { against }),
  };
}

/** Some coefficients, each column's first level preceded by its reference level unless that is among them. */
export function withReferences<Row extends Partial<Coefficient>>(rows: Row[]): (Row | Partial<Coefficient>)[] {
  const listed = new Set(rows.map(({ name }) => name));
  return rows.flatMap((row) => {
    const name = `${row.column}=${row.against}`;
    if (row.against === undefined || listed.has(name)) return row;
    listed.add(name);
    return [{ name, column: row.column, oddsRatio: 1, against: row.against }, row];
  });
}

function estimate(model: Model, k: number, value: number, spread: number | null | undefined, at: number): Estimate {
  const plain = model.classes.length > 2 ? { class: model.classes[k], value } : { value };
  const inference = inferenceOf(value, spread, model.profiles?.at(at));
  if (!inference || !spread) return plain;
  const { interval, z } = inference;
  if (model.fit.uncertainty?.kind === 'posterior')
    return { ...plain, posteriorSd: spread, posteriorInterval: interval };
  return { ...plain, standardError: spread, z, p: twoSidedP(z), interval };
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
