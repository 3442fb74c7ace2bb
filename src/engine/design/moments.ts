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
export function momentsOf({ values, rows }: Numbers, rowCount: number, rowWeights?: Float64Array): Moments {
  const hasZeros = values.length < rowCount;
  // Sums around a value of the column lose no digits to a large offset, and are exactly 0 for a constant.
  const origin = hasZeros ? 0 : (values.find((value) => !Number.isNaN(value)) ?? 0);
  let missing = 0;
  let presentWeight = rowCount;
  let sum = 0;
  let squares = 0;
  for (let at = 0; at < values.length; at++) {
    const weight = rowWeights ? rowWeights[rows ? rows[at] : at] : 1;
    const distance = values[at] - origin;
    if (Number.isNaN(distance)) {
      missing++;
      presentWeight -= weight;
    } else {
      sum += weight * distance;
      squares += weight * distance * distance;
    }
  }
  if (missing === rowCount) return { mean: 0, scale: 0, missing };
  const shift = sum / presentWeight;
  const scale = Math.sqrt(Math.max(squares - shift * sum, 0) / rowCount);
  return { mean: origin + shift, scale: scale > ROUNDING * Math.abs(origin) ? scale : 0, missing };
}
