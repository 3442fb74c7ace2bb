import type { Penalty } from '../problem.js';
import type { Matrix } from './matrix.js';

/**
 * Exact copies of a column, with the same penalty, are fitted as one: the first carries the sum of their weights.
 * A ridge shares that sum out equally. Pure L1 is indifferent, so there the first keeps it, which is sparsest.
 */
export class Duplicates {
  /** For each column, how many it stands for; 0 for a later copy. */
  readonly counts: Int32Array;
  /** Each later copy, followed by its first. */
  private readonly pairs: number[] = [];
  private readonly firsts: number[] = [];
  private readonly isShared: boolean;

  constructor(matrix: Matrix, { l1Ratio, factors, bounds, groups }: Penalty) {
    this.counts = new Int32Array(matrix.interceptColumn).fill(1);
    this.isShared = l1Ratio < 1;
    const firstWith = new Map<number, number>();
    for (let column = 0; column < this.counts.length && !groups && !bounds; column++) {
      if (matrix.costs[column] === 0) continue;
      const first = firstWith.get(matrix.fingerprints[column]);
      if (first === undefined) firstWith.set(matrix.fingerprints[column], column);
      else if (factors?.[first] === factors?.[column] && matrix.areEqual(first, column)) {
        if (this.counts[first]++ === 1) this.firsts.push(first);
        this.counts[column] = 0;
        this.pairs.push(column, first);
      }
    }
  }

  /** Turns the sums into the weights of all copies, in place. */
  share(weights: Float64Array): void {
    const { pairs, counts } = this;
    for (let start = 0; start < weights.length && this.isShared && pairs.length > 0; start += counts.length) {
      for (const first of this.firsts) weights[start + first] /= counts[first];
      for (let at = 0; at < pairs.length; at += 2) weights[start + pairs[at]] = weights[start + pairs[at + 1]];
    }
  }

  /** A copy of the weights with each sum in its first column. */
  gather(weights: Float64Array): Float64Array {
    const { pairs, counts } = this;
    const sums = weights.slice();
    for (let start = 0; start < weights.length; start += counts.length) {
      for (let at = 0; at < pairs.length; at += 2) sums[start + pairs[at + 1]] += weights[start + pairs[at]];
    }
    return sums;
  }
}
