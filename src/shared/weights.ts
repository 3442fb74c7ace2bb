import { bisectLeft } from 'd3-array';
import { standardizedWeights } from '../engine/model/effects.js';
import { Listing, type SparseWeights } from '../engine/model/listing.js';
import type { Model } from '../engine/model/model.js';

export type { SparseWeights };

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

/** By the lines of the model's listing. */
export function weightsOfModel(model: Model, output: number, listing: Listing): SparseWeights {
  return listing.fold(sparseOf(standardizedWeights(model, output)));
}

/** Softmax ignores what all classes share, and each penalty shares it out in its own way. Less that, fits compare. */
function centredWeights(model: Model, output: number): number[] {
  const all = model.intercepts.map((_, k) => standardizedWeights(model, k));
  if (all.length === 1) return all[0];
  return all[output].map((weight, feature) => weight - all.reduce((sum, own) => sum + own[feature], 0) / all.length);
}

/**
 * Several models' standardized weights, centred over the classes, under one list of names, which starts with `first`.
 * NaN where a model lacks a feature, as one without a penalty lacks each reference level.
 */
export function alignWeights(
  models: readonly { model: Model; output: number }[],
  first: readonly string[] = [],
): { names: string[]; weights: number[][]; unsigned: Set<number> } {
  const sized = new Set<string>();
  const byName = models.map(({ model, output }) => {
    const listing = new Listing(model);
    const weights = denseOf(listing.fold(sparseOf(centredWeights(model, output))), listing.names.length);
    for (const line of listing.unsigned) sized.add(listing.names[line]);
    return new Map(listing.names.map((name, line) => [name, weights[line]]));
  });
  const names = [...new Set([...first, ...byName.flatMap((weights) => [...weights.keys()])])];
  const unsigned = new Set(names.flatMap((name, line) => (sized.has(name) ? line : [])));
  return { names, unsigned, weights: byName.map((weights) => names.map((name) => weights.get(name) ?? NaN)) };
}
