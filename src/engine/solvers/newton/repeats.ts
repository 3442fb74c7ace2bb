import type { Penalty } from '../problem.js';
import type { Matrix } from './matrix.js';

/**
 * Marks the columns that are exact copies of an earlier one with the same penalty. Pure L1 is indifferent between
 * copies, so leaving the later ones at zero is optimal, and is both sparser and faster than sharing the weight out.
 */
export function findRepeats(matrix: Matrix, { l1Ratio, factors, groups }: Penalty): Uint8Array {
  const repeats = new Uint8Array(matrix.interceptColumn);
  if (l1Ratio < 1 || groups) return repeats;
  const firstWith = new Map<number, number>();
  for (let column = 0; column < repeats.length; column++) {
    const first = firstWith.get(matrix.fingerprints[column]);
    if (first === undefined) firstWith.set(matrix.fingerprints[column], column);
    else if (factors?.[first] === factors?.[column] && factors?.[column] !== 0 && matrix.areEqual(first, column))
      repeats[column] = 1;
  }
  return repeats;
}
