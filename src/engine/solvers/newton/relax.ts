import type { Precision } from '../../kernels/workspace.js';
import { onlyFeatures } from '../objective.js';
import type { Penalty, Problem, Solution } from '../problem.js';
import { NewtonSolver } from './solver.js';

/**
 * The relaxed lasso (Meinshausen, 2007), as glmnet has it: `gamma` times each solution, plus the rest times an
 * unpenalized fit of its features. The loss and the objective stay those of the penalized solution.
 */
export function* relaxed(
  problem: Problem,
  { bounds }: Penalty,
  solutions: Solution[],
  gamma: number,
  precision: Precision,
): Generator<Solution> {
  let last: { chosen: string; refit: Solution } | undefined;
  for (const solution of solutions) {
    const chosen = [...solution.weights.keys()].filter((feature) => solution.weights[feature] !== 0);
    if (last?.chosen !== String(chosen)) {
      const solver = new NewtonSolver(onlyFeatures(problem, chosen), { l1Ratio: 0, bounds }, precision);
      solver.startFrom(solution);
      last = { chosen: String(chosen), refit: solver.solve(0) };
    }
    const { refit } = last;
    const blend = (own: Float64Array, other: Float64Array): Float64Array =>
      own.map((value, at) => value + (1 - gamma) * (other[at] - value));
    yield {
      ...solution,
      weights: blend(solution.weights, refit.weights),
      intercepts: blend(solution.intercepts, refit.intercepts),
      converged: solution.converged && refit.converged,
      divergence: solution.divergence ?? refit.divergence,
    };
  }
}
