import fc from 'fast-check';
import { expect, test } from 'vitest';
import { seededRandom } from '../../../src/engine/random.js';
import { marginsOf } from '../../../src/engine/solvers/objective.js';
import { squaredErrorOf } from '../../../src/engine/solvers/swarm/squared-error.js';
import { SWARM_WEIGHT_LIMIT, SwarmSolver } from '../../../src/engine/solvers/swarm/solver.js';
import { mixedProblem, problemOf } from '../lessons/problems.js';

/** The definition, without the kernels. */
function plainError({ design, labels, rowWeights }, coefficients) {
  const outputs = coefficients.intercepts.length;
  const margins = marginsOf(design, coefficients);
  let sum = 0;
  labels.forEach((label, row) => {
    const odds = [...margins.subarray(row * outputs, (row + 1) * outputs)].map(Math.exp);
    const total = odds.reduce((a, b) => a + b);
    const misses = outputs === 1 ? [total / (1 + total) - label] : odds.map((o, k) => o / total - Number(k === label));
    sum += (rowWeights?.[row] ?? 1) * Math.hypot(...misses) ** 2;
  });
  return sum / labels.length;
}

test('the kernel computes the mean squared error, and gives up only past its limit', () => {
  fc.assert(
    fc.property(
      fc.nat(),
      fc.constantFrom(2, 3, 4),
      fc.boolean(),
      fc.constantFrom(38, 900),
      (seed, classes, weighted, rows) => {
        const problem = mixedProblem(seed, classes, weighted, rows);
        const outputs = classes === 2 ? 1 : classes;
        const random = seededRandom(seed, 1);
        const isConstant = (at) => problem.design.scales[at % 8] === 0;
        const intercepts = new Float64Array(outputs).map(() => 4 * random() - 2);
        const weights = new Float64Array(8 * outputs).map((_, at) => (isConstant(at) ? 0 : 4 * random() - 2));
        const expected = plainError(problem, { intercepts, weights });
        const errorAt = squaredErrorOf(problem);
        const position = Float64Array.of(...intercepts, ...weights);
        expect(errorAt(position, Infinity)).toBeCloseTo(expected, 11);
        expect(errorAt(position, expected / 10)).toBeGreaterThanOrEqual(expected / 10);
      },
    ),
    { seed: 1, numRuns: 40 },
  );
});

test('it finds the least squared error where that is known', () => {
  // One indicator: the best probabilities are the two groups' shares, 1/4 and 3/4.
  const problem = problemOf([[0, 0, 0, 0, 1, 1, 1, 1]], [0, 0, 0, 1, 0, 1, 1, 1]);
  const solution = new SwarmSolver(problem, { l1Ratio: 1 }, { seed: 1 }).solve(0);
  expect(solution.weights[0]).toBeCloseTo(Math.log(3), 5);
  expect(solution.error).toBeCloseTo(3 / 16, 10);
  expect(solution.converged).toBe(true);
});

test('its objective mixes both penalties, spares the intercepts and gives a constant no weight', () => {
  const problem = mixedProblem(2, 3);
  const solution = new SwarmSolver(problem, { l1Ratio: 0.25 }, { seed: 1 }).solve(0.01);
  const price = solution.weights.reduce((sum, w) => sum + 0.25 * Math.abs(w) + 0.75 * w * w, 0);
  expect(solution.objective).toBeCloseTo(plainError(problem, solution) + 0.01 * price, 5);
  expect([6, 14, 22].map((at) => solution.weights[at])).toEqual([0, 0, 0]);
});

test('it streams a thinned record of its particles', () => {
  const epochs = [];
  const solution = new SwarmSolver(mixedProblem(1, 2), { l1Ratio: 1 }, { seed: 1 }).solve(0, (e) => epochs.push(e));
  expect(epochs.length).toBeLessThan(150);
  expect([epochs[0].epoch, epochs[1].epoch, epochs.at(-1).epoch]).toEqual([0, 1, 1000]);
  expect(epochs[0].particles).toHaveLength(10 * 9);
  expect(epochs.at(-1).weights).toEqual(solution.weights);
  epochs.slice(1).forEach(({ error }, at) => expect(error).toBeLessThanOrEqual(epochs[at].error));
});

test('it refuses a table that is too wide', () => {
  const problem = problemOf(Array(SWARM_WEIGHT_LIMIT + 1).fill([0, 1]), [0, 1]);
  expect(() => new SwarmSolver(problem, { l1Ratio: 1 }, { seed: 1 })).toThrow(/at most 500 weights.*needs 501/);
});
