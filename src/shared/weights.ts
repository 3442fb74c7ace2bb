import { bisectLeft } from 'd3-array';
import { Features } from '../engine/features/features.js';
import type { Model } from '../engine/model/model.js';

/** One class's non-zero weights, by ascending feature. */
export interface SparseWeights {
  features: ArrayLike<number>;
  values: ArrayLike<number>;
}

export interface Weight {
  feature: number;
  value: number;
}

export const NO_WEIGHTS: SparseWeights = { features: [], values: [] };

/** Leaves out zeros and NaNs. */
export function sparseOf(dense: ArrayLike<number>): SparseWeights {
  const features: number[] = [];
  const values: number[] = [];
  for (let feature = 0; feature < dense.length; feature++) {
    if (!dense[feature]) continue;
    features.push(feature);
    values.push(dense[feature]);
  }
  return { features, values };
}

export function denseOf({ features, values }: SparseWeights, featureCount: number): Float64Array {
  const dense = new Float64Array(featureCount);
  for (let at = 0; at < features.length; at++) dense[features[at]] = values[at];
  return dense;
}

export function weightOf({ features, values }: SparseWeights, feature: number): number {
  const at = bisectLeft(features, feature);
  return features[at] === feature ? values[at] : 0;
}

/** The `limit` largest weights by size, largest first. It takes one pass, since it runs on every slider frame. */
export function largestWeights({ features, values }: SparseWeights, limit: number): Weight[] {
  const kept: Weight[] = [];
  let smallest = 0;
  for (let at = 0; at < values.length; at++) {
    const size = Math.abs(values[at]);
    if (size <= smallest) continue;
    let place = kept.length;
    while (place > 0 && Math.abs(kept[place - 1].value) < size) place--;
    kept.splice(place, 0, { feature: features[at], value: values[at] });
    if (kept.length > limit) smallest = Math.abs(kept.pop()!.value);
  }
  return kept;
}

export function largestSize(weights: SparseWeights): number {
  return Math.abs(largestWeights(weights, 1)[0]?.value ?? 0);
}

export function weightsOfModel(model: Model, output: number): SparseWeights {
  return sparseOf(standardized(model, output));
}

function standardized({ weights, scales }: Model, output: number): number[] {
  return scales.map((scale, feature) => weights[output * scales.length + feature] * scale);
}

/**
 * Several models' standardized weights over one list of names, which starts with `first`. NaN where a model lacks a
 * feature, as one without a penalty lacks each reference level.
 */
export function alignWeights(
  models: readonly { model: Model; output: number }[],
  first: readonly string[] = [],
): { names: string[]; weights: number[][] } {
  const byName = models.map(({ model, output }) => {
    const weights = standardized(model, output);
    return new Map(new Features(model).names().map((name, feature) => [name, weights[feature]]));
  });
  const names = [...new Set([...first, ...byName.flatMap((weights) => [...weights.keys()])])];
  return { names, weights: byName.map((weights) => names.map((name) => weights.get(name) ?? NaN)) };
}
