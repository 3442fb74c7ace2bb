import { Workspace, type Reals } from '../../kernels/workspace.js';
import { penaltyOfFeatures } from '../penalty.js';
import type { Penalty, Problem } from '../problem.js';
import { DAMPING } from './curvature.js';
import { LogLoss } from './log-loss.js';
import { StoredHessian } from './stored-hessian.js';
import { WorkingSet } from './working-set.js';

/** The exact Hessian of the objective over every weight, as its Cholesky factor. Its vectors are indexed as `slots`. */
export class Information {
  readonly loss: LogLoss;
  readonly working: WorkingSet;
  /** Softmax ignores what all classes share, so whatever the penalty does not pin down is held fixed in the first. An offset is fixed too. */
  readonly slots: number[];
  /** Over all slots of the working set. */
  readonly point: Float64Array;
  diagonal: number[] = [];
  /** The rows of the lower triangle L of L L'. */
  private factor: Float64Array[] = [];
  private readonly hessian: StoredHessian;
  private readonly step: Float64Array;

  constructor(
    private readonly problem: Problem,
    penalty: Penalty,
    private readonly lambda: number,
  ) {
    const loss = (this.loss = new LogLoss(new Workspace('double'), problem));
    const singles = penaltyOfFeatures({ ...penalty, groups: undefined }, problem.design.scales, loss.outputs);
    const working = (this.working = new WorkingSet(loss));
    for (let group = 0; group < singles.count; group++) working.add(singles, group);
    [this.point, this.step] = [working.newVector(), working.newVector()];
    this.hessian = new StoredHessian(loss, working.coordinates);
    const { bounds } = working.penalty;
    const isFixed = (slot: number): boolean => bounds !== undefined && bounds.lower[slot] === bounds.upper[slot];
    this.slots = [...Array(working.size).keys()].filter(
      (slot) => !isFixed(slot) && (loss.outputs === 1 || working.coordinates.outputs[slot] > 0 || this.prior(slot) > 0),
    );
  }

  /** Catches up with `point`, and returns the mean log-loss there. */
  update(): number {
    const loss = this.loss.evaluate(this.working.coordinates, this.point);
    this.factorize();
    return loss;
  }

  /** Catches up with the loss's row weights. */
  factorize(): void {
    const { hessian, slots } = this;
    hessian.update('exact');
    // Beside an outlier, a standardized column's true curvature can be as small as the solver's floor.
    const { floor } = DAMPING.double;
    this.diagonal = slots.map((slot) => Math.max(hessian.diagonal[slot] - floor, floor ** 2) + this.prior(slot));
    this.factor = [];
    this.diagonal.forEach((diagonal, i) => {
      const row = new Float64Array(i + 1).map((_, j) => hessian.entryAt(slots[i], slots[j]));
      row[i] = Math.sqrt(Math.max(diagonal - this.whiten(row), DAMPING.double.share * diagonal));
      this.factor.push(row);
    });
  }

  get logDeterminant(): number {
    return 2 * this.factor.reduce((sum, row) => sum + Math.log(row.at(-1)!), 0);
  }

  /** How much a column's standardized weight adds to an intercept in the columns' own units. */
  interceptAmount(column: number): number {
    const { means, scales } = this.problem.design;
    return column < scales.length ? this.loss.matrix.shifts[column] - means[column] / scales[column] : 1;
  }

  /** Solves L x = vector in place and returns |x|², which is the vector's quadratic form in the inverse. */
  whiten(vector: Float64Array): number {
    const { factor } = this;
    const first = vector.findIndex((value) => value !== 0);
    let squares = 0;
    for (let i = first; i >= 0 && i < factor.length; i++) {
      const row = factor[i];
      let rest = vector[i];
      for (let j = first; j < i; j++) rest -= row[j] * vector[j];
      vector[i] = rest / row[i];
      squares += vector[i] ** 2;
    }
    return squares;
  }

  /** Solves L' x = vector in place. After `whiten`, that is the product with the inverse. */
  unwhiten(vector: Float64Array): Float64Array {
    for (let i = this.factor.length - 1; i >= 0; i--) {
      const row = this.factor[i];
      vector[i] /= row[i];
      for (let j = 0; j < i && vector[i] !== 0; j++) vector[j] -= row[j] * vector[i];
    }
    return vector;
  }

  /** How a step moves each row's margins. The result lasts until the next call. */
  changeOfMargins(vector: Float64Array): Reals {
    this.slots.forEach((slot, i) => (this.step[slot] = vector[i]));
    return this.loss.changeOfMargins(this.working.coordinates, this.step);
  }

  private prior(slot: number): number {
    return this.lambda * this.working.penalty.l2[slot];
  }
}
