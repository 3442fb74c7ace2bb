import type { Listing } from '../../src/engine/model/listing.js';
import type { Stability } from '../../src/engine/training/events.js';
import { sparseOf, type SparseWeights } from '../../src/shared/weights.js';

export function byLine(stability: Stability, { lineOf }: Listing): Stability {
  const standIns = stability.standIns.map(({ features: [first, second], ...rest }): Stability['standIns'][number] => ({
    features: [lineOf[first], lineOf[second]],
    ...rest,
  }));
  return { ...stability, standIns, features: stability.features.map((feature) => lineOf[feature]) };
}

/** How often each feature was chosen at one lambda. */
export function sharesAt({ features, shares, lambdas }: Stability, index: number): SparseWeights {
  const at = Math.min(index, lambdas.length - 1);
  const chosen = sparseOf(Float32Array.from(features, (_, row) => shares[row * lambdas.length + at]));
  return { features: Int32Array.from(chosen.features, (row) => features[row]), values: chosen.values };
}
