import { Stage } from '../kernels/stage.js';
import type { Numbers } from '../table/sparsity.js';

export interface Moments {
  mean: number;
  /** The population SD after missing values are filled with the mean. Exactly 0 for a constant. */
  scale: number;
  missing: number;
}

/** A column that varies by less than this share of its size is constant but for rounding. */
const ROUNDING = 1e-14;

/** NaN is missing. `rowWeights` average 1. */
export function momentsOf(numbers: Numbers, rowCount: number, rowWeights?: Float64Array): Moments {
  const { values } = numbers;
  const hasZeros = values.length < rowCount;
  // Sums around a value of the column lose no digits to a large offset, and are exactly 0 for a constant.
  const origin = hasZeros ? 0 : (values.find((value) => !Number.isNaN(value)) ?? 0);
  const sums = Stage.for(rowCount).sumAround(numbers, origin, rowWeights);
  const [sum, squares, missing, missingWeight] = [sums[0], sums[1], sums[2], sums[3]];
  if (missing === rowCount) return { mean: 0, scale: 0, missing };
  const shift = sum / (rowCount - missingWeight);
  const scale = Math.sqrt(Math.max(squares - shift * sum, 0) / rowCount);
  return { mean: origin + shift, scale: scale > ROUNDING * Math.abs(origin) ? scale : 0, missing };
}
