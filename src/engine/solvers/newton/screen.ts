import type { Reals } from '../../kernels/workspace.js';
import { norm, type Units } from '../penalty.js';
import { Coordinates } from './coordinates.js';
import type { LogLoss } from './log-loss.js';
import type { WorkingSet } from './working-set.js';

/** The working set at most doubles in one go, since most violators of a distant point are not needed in the end. */
const FEWEST_ADMITTED = 48;
const MOSTLY_INSIDE = 0.8;

/**
 * Watches the units outside the working set. A unit's pressure is the lambda below which it leaves zero.
 * Pressure can rise only as far as the residuals drift, so most units need no look at their columns.
 */
export class Screen {
  /** As last measured; -Infinity once a unit is inside. */
  private readonly pressures: Float64Array;
  /** A unit's pressure is at most `floors[unit] + reaches[unit] * drift` times the residuals' length. */
  private readonly floors: Float64Array;
  private readonly reaches: Float64Array;
  private drift = 0;
  private readonly lastResiduals: Reals;
  /** The units last measured, their weights and the gradient in those. */
  private measured: Int32Array;
  private readonly found: Int32Array;
  private readonly suspects: Coordinates;
  private readonly gradient: Float64Array;

  constructor(
    private readonly loss: LogLoss,
    private readonly units: Units,
    private readonly working: WorkingSet,
  ) {
    const { count, starts, members, lasso } = units;
    const { shifts, interceptColumn: featureCount } = loss.matrix;
    this.pressures = new Float64Array(count);
    this.floors = loss.workspace.doubles(count).fill(Infinity);
    this.reaches = loss.workspace.doubles(count);
    for (let unit = 0; unit < count; unit++) {
      let squares = 0;
      for (let at = starts[unit]; at < starts[unit + 1]; at++) squares += 1 + shifts[members[at] % featureCount] ** 2;
      this.reaches[unit] = Math.sqrt(squares) / lasso[unit];
    }
    this.lastResiduals = loss.rowVectors();
    this.found = loss.workspace.ints(count);
    this.measured = this.found.subarray(0, 0);
    this.suspects = new Coordinates(loss.workspace, loss.matrix, loss.outputs);
    this.gradient = working.newVector();
  }

  get isEmpty(): boolean {
    return this.working.count - this.loss.outputs === this.units.count;
  }

  admitWhere(isWanted: (unit: number) => boolean): void {
    if (this.isEmpty) return;
    for (let unit = 0; unit < this.units.count; unit++) {
      if (this.pressures[unit] !== -Infinity && isWanted(unit)) this.admit(unit);
    }
  }

  /**
   * If one of the units last measured has a pressure above `lambda`, admits the worst of those above `soon`.
   * Returns whether it did.
   */
  admitPressing(lambda: number, soon: number): boolean {
    const { pressures, measured } = this;
    const candidates: number[] = [];
    for (let at = 0; at < measured.length; at++) if (pressures[measured[at]] > soon) candidates.push(measured[at]);
    if (!candidates.some((unit) => pressures[unit] > lambda)) return false;
    const most = Math.max(FEWEST_ADMITTED, this.working.count);
    const least =
      Float64Array.from(candidates, (unit) => pressures[unit])
        .sort()
        .at(-most) ?? soon;
    for (const unit of candidates) if (pressures[unit] >= least) this.admit(unit);
    // Letting the last few in one by one would cost more than carrying them.
    if (this.working.count > MOSTLY_INSIDE * this.units.count) this.admitWhere(() => true);
    return true;
  }

  /** The highest pressure outside, with each unit's lasso share taken to be at least `leastShare` of its penalty. */
  highestPressure(leastShare: number): number {
    const { lasso, ridge, starts } = this.units;
    let highest = 0;
    let slot = 0;
    this.measure(-1);
    for (const unit of this.measured) {
      const pull = norm(this.gradient, slot, (slot += starts[unit + 1] - starts[unit]));
      highest = Math.max(highest, pull / Math.max(lasso[unit], leastShare * ridge[unit]));
    }
    return highest;
  }

  /** Takes the exact pressure, at the weights last evaluated, of every unit outside where it may exceed `lambda`. */
  measure(lambda: number): void {
    const { loss } = this;
    // Along a path the residuals mostly shrink and hardly turn, so only their turning counts as drift.
    const length = loss.followResiduals(1) || 1;
    this.drift += loss.followResiduals(1 / length, this.lastResiduals);
    this.findSuspects(lambda / length);
    this.listSuspects();
    loss.gradientOf(this.suspects, this.gradient);
    this.recordPressures(1 / length);
  }

  private findSuspects(limit: number): void {
    const { floors, reaches, found } = this;
    // prettier-ignore
    this.measured = found.subarray(0, this.loss.workspace.kernels.findAbove(floors.byteOffset, reaches.byteOffset,
      this.units.count, this.drift, limit, found.byteOffset));
  }

  private listSuspects(): void {
    const { measured, suspects } = this;
    const { starts, members } = this.units;
    suspects.clear();
    for (let index = 0; index < measured.length; index++) {
      const unit = measured[index];
      for (let at = starts[unit]; at < starts[unit + 1]; at++) suspects.addWeight(members[at]);
    }
  }

  private recordPressures(inverseLength: number): void {
    const { measured, pressures, floors, reaches, gradient, drift } = this;
    const { starts, lasso } = this.units;
    for (let index = 0, from = 0; index < measured.length; index++) {
      const unit = measured[index];
      const to = from + starts[unit + 1] - starts[unit];
      const pressure = (pressures[unit] = norm(gradient, from, to) / lasso[unit]);
      floors[unit] = pressure * inverseLength - reaches[unit] * drift;
      from = to;
    }
  }

  private admit(unit: number): void {
    this.working.add(this.units, unit);
    this.pressures[unit] = this.floors[unit] = -Infinity;
    this.reaches[unit] = 0;
  }
}
