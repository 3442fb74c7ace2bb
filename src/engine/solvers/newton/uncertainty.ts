import { Workspace } from '../../kernels/workspace.js';
import { penaltyOfFeatures } from '../penalty.js';
import type { Coefficients, Penalty, Problem, Solution } from '../problem.js';
import { DAMPING } from './curvature.js';
import { LogLoss } from './log-loss.js';
import { StoredHessian } from './stored-hessian.js';
import { WorkingSet } from './working-set.js';

/** A variance inflated this much by other columns comes from the damping: the data does not determine that weight. */
const UNDETERMINED = 1e10;

/**
 * Standard deviations from the curvature at an optimum without L1: of the standardized weights, and of the intercepts
 * in the columns' own units. NaN marks a weight that is not determined. `observations` is the rows' total weight.
 * Without a penalty, several classes are measured against the first.
 */
export function standardDeviations(
  problem: Problem,
  penalty: Penalty,
  solution: Solution,
  observations: number,
): Coefficients {
  const { means, scales } = problem.design;
  const loss = new LogLoss(new Workspace('double'), problem);
  const singles = penaltyOfFeatures({ ...penalty, groups: undefined }, scales, loss.outputs);
  const working = new WorkingSet(loss);
  for (let group = 0; group < singles.count; group++) working.add(singles, group);
  const point = working.newVector();
  working.fromCoefficients(solution, point);
  loss.evaluate(working.coordinates, point);
  const hessian = new StoredHessian(loss, working.coordinates);
  hessian.update('exact');

  // Softmax ignores what all classes share, so whatever the penalty does not pin down is held fixed in the first.
  const { columns, outputs } = working.coordinates;
  const prior = (slot: number): number => solution.lambda * working.penalty.l2[slot];
  const slots = [...Array(working.size).keys()].filter(
    (slot) => loss.outputs === 1 || outputs[slot] > 0 || prior(slot) > 0,
  );
  const diagonal = slots.map((slot) => hessian.diagonal[slot] + prior(slot));
  const factor = cholesky(slots.length, (i, j) => (i === j ? diagonal[i] : hessian.entryAt(slots[i], slots[j])));
  const deviation = (contrast: (slot: number) => number): number => {
    const vector = Float64Array.from(slots, contrast);
    const alone = vector.reduce((sum, value, i) => sum + value ** 2 / diagonal[i], 0);
    const variance = inverseForm(factor, vector);
    return variance <= UNDETERMINED * alone ? Math.sqrt(variance / observations) : NaN;
  };

  const weights = new Float64Array(solution.weights.length).fill(NaN);
  for (let own = loss.outputs; own < working.size; own++)
    weights[working.penalty.members[own]] = deviation((slot) => Number(slot === own));
  const centring = solution.lambda > 0 && loss.outputs > 1 ? 1 / loss.outputs : 0;
  const intercepts = solution.intercepts.map((_, output) =>
    deviation((slot) => {
      const column = columns[slot];
      const effect = column < scales.length ? loss.matrix.shifts[column] - means[column] / scales[column] : 1;
      return effect * (Number(outputs[slot] === output) - centring);
    }),
  );
  return { weights, intercepts };
}

/** The rows of the lower triangle L of A = L L'. */
function cholesky(size: number, entry: (row: number, column: number) => number): Float64Array[] {
  const rows: Float64Array[] = [];
  for (let i = 0; i < size; i++) {
    const row = new Float64Array(i + 1).map((_, j) => entry(i, j));
    const diagonal = row[i];
    const explained = inverseForm(rows, row);
    row[i] = Math.sqrt(Math.max(diagonal - explained, DAMPING.double.share * diagonal));
    rows.push(row);
  }
  return rows;
}

/** Solves L x = vector in place and returns |x|², which is the vector's quadratic form in the inverse of A. */
function inverseForm(factor: Float64Array[], vector: Float64Array): number {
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
