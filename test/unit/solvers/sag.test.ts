import fc from 'fast-check';
import { expect, test } from 'vitest';
import { NewtonSolver } from '../../../src/engine/solvers/newton/solver.js';
import { meanLogLoss } from '../../../src/engine/solvers/objective.js';
import { ElasticNet } from '../../../src/engine/solvers/penalty.js';
import { SagSolver } from '../../../src/engine/solvers/sag/solver.js';
import { generate, problemOf } from '../../support/generate.js';
import { mixedProblem, separableProblem } from '../lessons/problems.js';

test('run to convergence, it agrees with the Newton solver, zeros included', () => {
  const cases = fc.record({
    seed: fc.nat(1000),
    classCount: fc.constantFrom(2, 3),
    l1Ratio: fc.constantFrom(0, 0.5, 1),
    lambda: fc.constantFrom(0.1, 0.02, 0.004),
    weighted: fc.boolean(),
    factors: fc.constantFrom(undefined, Float64Array.of(0, 2, 1, 0.5, 1, 1, 3, 1)),
  });
  fc.assert(
    fc.property(cases, ({ seed, classCount, l1Ratio, lambda, weighted, factors }) => {
      const problem = mixedProblem(seed, classCount, weighted);
      const penalty = { l1Ratio, factors };
      const exact = new NewtonSolver(problem, penalty).solve(lambda);
      const found = new SagSolver(problem, penalty, { seed, tolerance: 1e-8, epochs: 5000 }).solve(lambda);
      expect(found.converged).toBe(true);
      expect(found.objective).toBeCloseTo(exact.objective, 9);
      const net = new ElasticNet(penalty, Int32Array.from(found.weights.keys()));
      expect(meanLogLoss(problem, found) + lambda * net.value(found.weights)).toBeCloseTo(exact.objective, 9);
      // The weights of several classes need not be unique.
      if (classCount > 2) return;
      expect(found.intercepts[0]).toBeCloseTo(exact.intercepts[0], 5);
      exact.weights.forEach((weight, j) => expect(found.weights[j]).toBeCloseTo(weight, 5));
      expect([...found.weights].map((w) => w === 0)).toEqual([...exact.weights].map((w) => w === 0));
    }),
    { seed: 1, numRuns: 60 },
  );
});

test('a warm start takes fewer epochs, and a seed gives one result', () => {
  const solver = () => new SagSolver(mixedProblem(1, 2), { l1Ratio: 1 }, { seed: 3 });
  const warm = solver();
  warm.solve(0.0101);
  expect(warm.solve(0.01).iterations).toBeLessThan(solver().solve(0.01).iterations);
  expect(solver().solve(0.01)).toEqual(solver().solve(0.01));
});

test('it reports its epochs, from the start to the solution, and admits stopping short', () => {
  const epochs = [];
  const solution = new SagSolver(mixedProblem(1, 2), { l1Ratio: 0 }, { seed: 1, epochs: 3 }).solve(0.01, (epoch) =>
    epochs.push(epoch),
  );
  expect(solution.converged).toBe(false);
  expect(epochs.map(({ epoch }) => epoch)).toEqual([0, 1, 2, 3]);
  expect(epochs[0].error).toBeCloseTo(Math.LN2, 12);
  expect(epochs[3].weights).toEqual(solution.weights);
});

test('separable classes without a penalty never count as converged', () => {
  const solution = new SagSolver(separableProblem(), { l1Ratio: 0 }, { seed: 1 }).solve(0);
  expect(solution.converged).toBe(false);
  expect(solution.weights[0]).toBeGreaterThan(5);
  expect(solution.weights[0]).toBeLessThan(Infinity);
});

test.each([2, 3])('on a wide table of %i classes, the columns that sit out change nothing', (classCount) => {
  const problem = problemOf(generate({ seed: 2, rows: 60, features: 900, classCount, sparseShare: 0.3 }));
  const solver = new SagSolver(problem, { l1Ratio: 0.9 }, { seed: 1, tolerance: 1e-8, epochs: 5000 });
  for (const lambda of [0.15, 0.05]) {
    const exact = new NewtonSolver(problem, { l1Ratio: 0.9 }).solve(lambda);
    const found = solver.solve(lambda);
    expect(found.converged).toBe(true);
    expect(found.objective).toBeCloseTo(exact.objective, 9);
    expect([...found.weights].map((w) => w === 0)).toEqual([...exact.weights].map((w) => w === 0));
  }
});

test('it settles on a long table of levels, where plain SAG swings', () => {
  const data = generate({ seed: 1, rows: 6000, features: 4, correlation: 0.5 });
  const cuts = [-9, -1.6, -0.6, 0, 0.6, 1.6, 9];
  const columns = data.columns.flatMap((column) =>
    cuts.slice(1).map((cut, at) => column.map((x) => Number(x >= cuts[at] && x < cut))),
  );
  const problem = problemOf({ ...data, columns });
  const found = new SagSolver(problem, { l1Ratio: 0 }, { seed: 1, epochs: 100 }).solve(0.01);
  expect(found.converged).toBe(true);
  expect(found.objective).toBeCloseTo(new NewtonSolver(problem, { l1Ratio: 0 }).solve(0.01).objective, 8);
});
