import type { Reals } from '../kernels/workspace.js';
import { norm, type Units } from '../units.js';
import { Coordinates } from './coordinates.js';
import type { LogLoss } from './log-loss.js';
import type { WorkingSet } from './working-set.js';

/** The working set at most doubles in one go, since most violators of a distant point are not needed in the end. */
const FEWEST_ADMITTED = 48;

/**
 * Watches the units outside the working set. A unit's pressure is the lambda below which it leaves zero.
 * Pressure can rise only as far as the residuals move, so most units need no look at their columns.
 */
export class Screen {
  private readonly outside: Int32Array;
  private outsideCount: number;
  private readonly pressures: Float64Array;
  /** The most that a unit's pressure rises for each unit of drift. */
  private readonly reaches: Float64Array;
  private readonly checkedAt: Float64Array;
  private drift = 0;
  private readonly lastResiduals: Reals;
  private readonly suspects: Coordinates;
  private readonly suspectUnits: Int32Array;
  private readonly gradient: Float64Array;

  constructor(
    private readonly loss: LogLoss,
    private readonly units: Units,
    private readonly working: WorkingSet,
  ) {
    const { count } = units;
    this.outside = new Int32Array(count).map((_, unit) => unit);
    this.outsideCount = count;
    this.pressures = new Float64Array(count).fill(Infinity);
    this.reaches = new Float64Array(count);
    this.checkedAt = new Float64Array(count);
    this.lastResiduals = loss.rowVectors();
    this.suspects = new Coordinates(loss.workspace, loss.matrix, loss.outputs);
    this.suspectUnits = new Int32Array(count);
    this.gradient = working.newVector();
  }

  admitWhere(isWanted: (unit: number) => boolean): void {
    let kept = 0;
    for (let index = 0; index < this.outsideCount; index++) {
      const unit = this.outside[index];
      if (isWanted(unit)) this.working.add(this.units, unit);
      else this.outside[kept++] = unit;
    }
    this.outsideCount = kept;
  }

  /**
   * Checks the optimality of the units outside, at the weights last evaluated. If any fails, admits the worst,
   * together with those whose pressure is above `soon`.
   */
  admitViolators(lambda: number, soon: number): boolean {
    const { pressures } = this;
    if (!this.measure(lambda).some((unit) => pressures[unit] > lambda)) return false;
    const candidates = this.outside.subarray(0, this.outsideCount).filter((unit) => pressures[unit] > soon);
    const most = Math.max(FEWEST_ADMITTED, this.working.count);
    const least =
      Float64Array.from(candidates, (unit) => pressures[unit])
        .sort()
        .at(-most) ?? soon;
    this.admitWhere((unit) => pressures[unit] >= least);
    return true;
  }

  /** The highest pressure outside, with each unit's lasso share taken to be at least `leastShare` of its penalty. */
  highestPressure(leastShare: number): number {
    const { lasso, ridge, starts } = this.units;
    let highest = 0;
    let slot = 0;
    for (const unit of this.measure(-1)) {
      const pull = norm(this.gradient, slot, (slot += starts[unit + 1] - starts[unit]));
      highest = Math.max(highest, pull / Math.max(lasso[unit], leastShare * ridge[unit]));
    }
    return highest;
  }

  /** Takes the exact pressure of every unit outside whose pressure may exceed `lambda`, and returns those units. */
  private measure(lambda: number): Int32Array {
    const { loss, outside, pressures, reaches, checkedAt, suspects, suspectUnits, gradient } = this;
    const { starts, members, lasso } = this.units;
    if (this.outsideCount === 0) return suspectUnits.subarray(0, 0);
    const { residuals, workspace } = loss;
    const moved = workspace.kernels.followVector(
      residuals.byteOffset,
      this.lastResiduals.byteOffset,
      residuals.byteLength,
    );
    const drift = (this.drift += Math.sqrt(moved));
    let count = 0;
    suspects.clear();
    for (let index = 0; index < this.outsideCount; index++) {
      const unit = outside[index];
      if (pressures[unit] + reaches[unit] * (drift - checkedAt[unit]) <= lambda) continue;
      suspectUnits[count++] = unit;
      for (let member = starts[unit]; member < starts[unit + 1]; member++) suspects.addWeight(members[member]);
    }
    loss.gradientOf(suspects, gradient);
    for (let index = 0, from = 0; index < count; index++) {
      const unit = suspectUnits[index];
      const to = from + starts[unit + 1] - starts[unit];
      if (reaches[unit] === 0) reaches[unit] = this.normOfColumns(from, to) / lasso[unit];
      pressures[unit] = norm(gradient, from, to) / lasso[unit];
      checkedAt[unit] = drift;
      from = to;
    }
    return suspectUnits.subarray(0, count);
  }

  private normOfColumns(from: number, to: number): number {
    let squares = 0;
    for (let slot = from; slot < to; slot++) squares += this.loss.matrix.norm(this.suspects.columns[slot]) ** 2;
    return Math.sqrt(squares);
  }
}
