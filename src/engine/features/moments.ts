import { Stage } from '../kernels/stage.js';
import { Workspace } from '../kernels/workspace.js';
import type { Design, Scaling } from './design.js';

/** Scales are taken after missing values are filled with the mean. */
export interface Moments extends Scaling {
  missing: Int32Array;
}

/** A feature that varies by less than this share of its size is constant but for rounding. */
const ROUNDING = 1e-14;

/** Of `count` features in which NaN is missing. `rowWeights` average 1. */
export function momentsOf(rowCount: number, count: number, read: Design['read'], rowWeights?: Float64Array): Moments {
  const [means, scales, missing] = [new Float64Array(count), new Float64Array(count), new Int32Array(count)];
  Workspace.borrow((workspace) => {
    const stage = new Stage(workspace, rowCount);
    for (let feature = 0; feature < count; feature++) {
      const numbers = read(feature, stage);
      const hasZeros = numbers.values.length < rowCount;
      // Sums around a value of the column lose no digits to a large offset, and are exactly 0 for a constant.
      const origin = hasZeros ? 0 : (numbers.values.find((value) => !Number.isNaN(value)) ?? 0);
      const sums = stage.sumAround(numbers, origin, rowWeights);
      if ((missing[feature] = sums[2]) === rowCount) continue;
      const shift = sums[0] / (rowCount - sums[3]);
      const scale = Math.sqrt(Math.max(sums[1] - shift * sums[0], 0) / rowCount);
      means[feature] = origin + shift;
      scales[feature] = scale > ROUNDING * Math.abs(origin) ? scale : 0;
    }
  });
  return { means, scales, missing };
}
