import { bisectLeft } from 'd3-array';
import type { Model } from '../engine/model/model.js';
import { weightedFeatures } from '../engine/model/weights.js';
import type { PathPoint } from '../engine/training/events.js';
import type { SparseWeights } from './weights.js';

/** One class's standardized weights along a descending grid. `steps` is shorter than `lambdas` until the fit ends. */
export interface WeightPath {
  names: readonly string[];
  /** See `Listing.unsigned`. */
  unsigned?: ReadonlySet<number>;
  lambdas: readonly number[];
  steps: readonly SparseWeights[];
  /** The features that ever have a weight, in order of entry; of those that enter together, the largest first. */
  order: readonly number[];
  /** Each feature's largest size along the path. */
  peaks: Float32Array;
}

export function weightsOfPoint({ indices, values }: PathPoint, output: number, featureCount: number): SparseWeights {
  const offset = output * featureCount;
  const start = bisectLeft(indices, offset);
  const end = bisectLeft(indices, offset + featureCount);
  const own = indices.subarray(start, end);
  return { features: offset === 0 ? own : own.map((index) => index - offset), values: values.subarray(start, end) };
}

export function weightPath(
  names: readonly string[],
  lambdas: readonly number[],
  steps: readonly SparseWeights[],
): WeightPath {
  const peaks = new Float32Array(names.length);
  const entries = new Int32Array(names.length).fill(-1);
  const order: number[] = [];
  for (const [step, { features, values }] of steps.entries()) {
    for (let at = 0; at < features.length; at++) {
      const feature = features[at];
      if (entries[feature] < 0) {
        entries[feature] = step;
        order.push(feature);
      }
      const size = Math.abs(values[at]);
      if (size > peaks[feature]) peaks[feature] = size;
    }
  }
  order.sort((a, b) => entries[a] - entries[b] || peaks[b] - peaks[a]);
  return { names, lambdas, steps, order, peaks };
}

/** How many features have a weight in any class. */
export function featuresInUse({ indices, intercepts }: PathPoint, featureCount: number): number {
  if (intercepts.length === 1) return indices.length;
  const seen = new Uint8Array(featureCount);
  let used = 0;
  for (let at = 0; at < indices.length; at++) {
    const feature = indices[at] % featureCount;
    used += 1 - seen[feature];
    seen[feature] = 1;
  }
  return used;
}

export function featuresInModel(model: Model): number {
  return weightedFeatures(model).length;
}
