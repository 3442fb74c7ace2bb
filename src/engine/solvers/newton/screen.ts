import type { Reals } from '../../kernels/workspace.js';
import { type ElasticNet, LEAST_L1_SHARE } from '../penalty.js';
import { Coordinates } from './coordinates.js';
import type { LogLoss } from './log-loss.js';
import type { WorkingSet } from './working-set.js';

/** The working set at most doubles in one go, since most violators of a distant point are not needed in the end. */
const FEWEST_ADMITTED = 48;
const MOSTLY_INSIDE = 0.8;

/**
 * Watches the groups outside the working set. A group's entry lambda can rise only as far as the residuals drift, so
 * most groups need no look at their columns (as in Johnson and Guestrin, 2017).
 */
export class Screen {
  /** As last measured; -Infinity once a group is inside. */
  private readonly entryLambdas: Float64Array;
  /** A group's entry lambda is at most `bases[group] + rates[group] * drift` times the residuals' length. */
  private readonly bases: Float64Array;
  private readonly rates: Float64Array;
  private drift = 0;
  private readonly lastResiduals: Reals;
  /** The groups last measured, their weights and the gradient in those. */
  private measured: Int32Array;
  private readonly found: Int32Array;
  private readonly unscreened: Coordinates;
  private readonly gradient: Float64Array;

  constructor(
    private readonly loss: LogLoss,
    private readonly groups: ElasticNet,
    private readonly working: WorkingSet,
  ) {
    const { count, starts, members, l1 } = groups;
    const { shifts, interceptColumn: featureCount } = loss.matrix;
    this.entryLambdas = new Float64Array(count);
    this.bases = loss.workspace.doubles(count).fill(Infinity);
    this.rates = loss.workspace.doubles(count);
    for (let group = 0; group < count; group++) {
      let squares = 0;
      for (let at = starts[group]; at < starts[group + 1]; at++) squares += 1 + shifts[members[at] % featureCount] ** 2;
      this.rates[group] = Math.sqrt(squares) / l1[group];
    }
    this.lastResiduals = loss.rowVectors();
    this.found = loss.workspace.ints(count);
    this.measured = this.found.subarray(0, 0);
    this.unscreened = new Coordinates(loss.workspace, loss.matrix, loss.outputs);
    this.gradient = working.newVector();
  }

  get isEmpty(): boolean {
    return this.working.penalty.count - this.loss.outputs === this.groups.count;
  }

  admitWhere(isWanted: (group: number) => boolean): void {
    if (this.isEmpty) return;
    for (let group = 0; group < this.groups.count; group++) {
      if (this.entryLambdas[group] !== -Infinity && isWanted(group)) this.admit(group);
    }
  }

  /**
   * If one of the groups last measured would enter at `lambda`, admits the first of those that would at `cutoff`, much
   * as a strong rule does (Tibshirani et al., 2012). Returns whether it did.
   */
  admitViolators(lambda: number, cutoff: number): boolean {
    const { entryLambdas, measured } = this;
    const candidates: number[] = [];
    for (let at = 0; at < measured.length; at++) if (entryLambdas[measured[at]] > cutoff) candidates.push(measured[at]);
    if (!candidates.some((group) => entryLambdas[group] > lambda)) return false;
    const most = Math.max(FEWEST_ADMITTED, this.working.penalty.count);
    const least =
      Float64Array.from(candidates, (group) => entryLambdas[group])
        .sort()
        .at(-most) ?? cutoff;
    for (const group of candidates) if (entryLambdas[group] >= least) this.admit(group);
    // Letting the last few in one by one would cost more than carrying them.
    if (this.working.penalty.count > MOSTLY_INSIDE * this.groups.count) this.admitWhere(() => true);
    return true;
  }

  /** The highest entry lambda outside, which is finite for pure L2 too. */
  highestEntryLambda(): number {
    const { groups } = this;
    let highest = 0;
    let from = 0;
    this.measure(-1);
    for (const group of this.measured) {
      highest = Math.max(highest, groups.entryLambda(group, this.gradient, from, LEAST_L1_SHARE));
      from += groups.starts[group + 1] - groups.starts[group];
    }
    return highest;
  }

  /** Takes the exact entry lambda, at the weights last evaluated, of every group that may enter at `lambda`. */
  measure(lambda: number): void {
    const { loss } = this;
    // Along a path the residuals mostly shrink and hardly turn, so only their turning counts as drift.
    const length = loss.followResiduals(1) || 1;
    this.drift += loss.followResiduals(1 / length, this.lastResiduals);
    this.findUnscreened(lambda / length);
    this.unscreened.clear();
    for (let at = 0; at < this.measured.length; at++) this.unscreened.addGroup(this.groups, this.measured[at]);
    loss.gradientOf(this.unscreened, this.gradient);
    this.record(1 / length);
  }

  private findUnscreened(limit: number): void {
    const { bases, rates, found } = this;
    // prettier-ignore
    this.measured = found.subarray(0, this.loss.workspace.kernels.findAbove(bases.byteOffset, rates.byteOffset,
      this.groups.count, this.drift, limit, found.byteOffset));
  }

  private record(inverseLength: number): void {
    const { groups, measured, entryLambdas, bases, rates, gradient, drift } = this;
    for (let index = 0, from = 0; index < measured.length; index++) {
      const group = measured[index];
      entryLambdas[group] = groups.entryLambda(group, gradient, from);
      bases[group] = entryLambdas[group] * inverseLength - rates[group] * drift;
      from += groups.starts[group + 1] - groups.starts[group];
    }
  }

  private admit(group: number): void {
    this.working.add(this.groups, group);
    this.entryLambdas[group] = this.bases[group] = -Infinity;
    this.rates[group] = 0;
  }
}
