import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { seededRandom } from '../../../src/engine/random.js';
import { NewtonSolver } from '../../../src/engine/solvers/newton/solver.js';
import { solveInRowSpace } from '../../../src/engine/solvers/newton/row-space.js';
import { generate, problemOf } from '../../support/generate.js';
import { audit } from '../../support/optimality.js';

const shapes = fc.record({
  seed: fc.nat(),
  rows: fc.integer({ min: 12, max: 300 }),
  features: fc.integer({ min: 1, max: 70 }),
  classCount: fc.constantFrom(2, 2, 3, 5),
  correlation: fc.constantFrom(0, 0.5, 0.98),
  sparseShare: fc.constantFrom(0, 0.5, 1),
});
const ratios = fc.constantFrom(1, 1, 0.5, 0.05, 0);
const lambdas = fc.constantFrom(0.3, 0.05, 0.01, 1e-3, 1e-4);

function expectOptimal(data, penalty, lambda) {
  const solution = new NewtonSolver(problemOf(data), penalty).solve(lambda);
  const { objective, violation } = audit(data, penalty, solution);
  expect(solution.converged).toBe(true);
  expect(violation).toBeLessThan(1e-7);
  expect(solution.objective).toBeCloseTo(objective, 10);
}

describe('the Newton solver', () => {
  it('meets the optimality conditions from a cold start', () => {
    fc.assert(
      fc.property(shapes, ratios, lambdas, (shape, l1Ratio, lambda) =>
        expectOptimal(generate(shape), { l1Ratio }, lambda),
      ),
      { seed: 1, numRuns: 200 },
    );
  });

  it('meets them with groups and penalty factors', () => {
    fc.assert(
      fc.property(shapes, ratios, lambdas, fc.integer({ min: 1, max: 4 }), (shape, l1Ratio, lambda, size) => {
        const groups = new Int32Array(shape.features).map((_, j) => Math.floor(j / size));
        const factors = Float64Array.from(groups, (group) => [1, 0.5, 3][group % 3]);
        expectOptimal(generate(shape), { l1Ratio, groups, factors }, lambda);
      }),
      { seed: 2, numRuns: 100 },
    );
  });

  it('meets them within bounds, and with an offset, which is a weight that cannot move', () => {
    const RANGES = [
      [-Infinity, Infinity],
      [0, Infinity],
      [-Infinity, 0],
      [-0.05, 0.2],
      [0, 0],
    ];
    fc.assert(
      fc.property(shapes, ratios, lambdas, fc.boolean(), (shape, l1Ratio, lambda, hasOffset) => {
        const random = seededRandom(shape.seed);
        const ranges = Array.from({ length: shape.features }, () => RANGES[Math.floor(random() * RANGES.length)]);
        if (hasOffset) ranges[0] = [0.7, 0.7];
        const [lower, upper] = [0, 1].map((end) => Float64Array.from(ranges, (range) => range[end]));
        const factors = lower.map((low) => Number(low <= 0));
        expectOptimal(generate({ ...shape, classCount: 2 }), { l1Ratio, factors, bounds: { lower, upper } }, lambda);
      }),
      { seed: 6, numRuns: 200 },
    );
  });

  it('keeps a path in single precision close to the optimum, even on tiny degenerate tables', () => {
    fc.assert(
      fc.property(shapes, ratios, (shape, l1Ratio) => {
        const data = generate(shape);
        const fast = new NewtonSolver(problemOf(data), { l1Ratio }, 'single');
        const { lambdaMax } = fast;
        const path = Array.from({ length: 50 }, (_, index) => fast.solve(lambdaMax * 0.9 ** index));
        const exact = new NewtonSolver(problemOf(data), { l1Ratio });
        for (const solution of path.filter((_, index) => index % 7 === 0)) {
          const best = audit(data, { l1Ratio }, exact.solve(solution.lambda));
          expect(best.violation).toBeLessThan(1e-7);
          expect(audit(data, { l1Ratio }, solution).objective / best.objective - 1).toBeLessThan(2e-5);
        }
      }),
      { seed: 3, numRuns: 60 },
    );
  });

  it('fits an L2 path of a wide table in the space of its rows, repeated ones included', () => {
    fc.assert(
      fc.property(shapes, (shape) => {
        const data = generate({
          ...shape,
          rows: 12 + (shape.rows % 30),
          features: 400 + shape.features,
          sparseShare: 0.2,
        });
        for (const column of data.columns) column[11] = column[10];
        const path = [
          ...solveInRowSpace(
            problemOf(data),
            Array.from({ length: 40 }, (_, index) => 100 * 0.8 ** index),
          ),
        ];
        const exact = new NewtonSolver(problemOf(data), { l1Ratio: 0 });
        for (const solution of path.filter((_, index) => index % 6 === 0)) {
          const best = audit(data, { l1Ratio: 0 }, exact.solve(solution.lambda));
          expect(audit(data, { l1Ratio: 0 }, solution).objective / best.objective - 1).toBeLessThan(1e-5);
        }
      }),
      { seed: 5, numRuns: 20 },
    );
  });

  it('finds the lambda at which the first weight leaves zero', () => {
    fc.assert(
      fc.property(shapes, (shape) => {
        const solver = new NewtonSolver(problemOf(generate(shape)), { l1Ratio: 1 });
        const { lambdaMax } = solver;
        expect(solver.solve(lambdaMax * 1.0001).weights.some((weight) => weight !== 0)).toBe(false);
        expect(solver.solve(lambdaMax * 0.999).weights.some((weight) => weight !== 0)).toBe(lambdaMax > 0);
      }),
      { seed: 4, numRuns: 40 },
    );
  });

  it('solves tables of several blocks of rows, and more weights than it stores a Hessian for', () => {
    expectOptimal(generate({ seed: 5, rows: 40_001, features: 9, sparseShare: 0.5 }), { l1Ratio: 0 }, 0);
    expectOptimal(generate({ seed: 6, rows: 60, features: 3000, sparseShare: 0.3 }), { l1Ratio: 0.01 }, 0.01);
  });

  it('gives the L1 weight to the first of identical columns', () => {
    const data = generate({ seed: 8, rows: 200, features: 6, sparseShare: 0.5, signals: 6 });
    const doubled = { ...data, columns: [...data.columns, ...data.columns] };
    const solution = new NewtonSolver(problemOf(doubled), { l1Ratio: 1 }).solve(1e-3);
    expect(audit(doubled, { l1Ratio: 1 }, solution).violation).toBeLessThan(1e-7);
    expect([...solution.weights].map((weight) => weight !== 0)).toEqual(doubled.columns.map((_, j) => j < 6));
  });

  it.each([0, 0.5])('shares the weight of identical columns at L1 ratio %d, also from a warm start', (l1Ratio) => {
    const data = generate({ seed: 9, rows: 200, features: 6, sparseShare: 0.5, classCount: 3 });
    const tripled = { ...data, columns: [...data.columns, ...data.columns.slice(2), ...data.columns.slice(4)] };
    const start = new NewtonSolver(problemOf(tripled), { l1Ratio }).solve(0.01);
    expect(audit(tripled, { l1Ratio }, start).violation).toBeLessThan(1e-7);
    const warm = new NewtonSolver(problemOf(tripled), { l1Ratio });
    warm.startFrom(start);
    expect(warm.solve(0.01).iterations).toBe(1);
  });

  it('refuses to go on once a newer solver has its memory', () => {
    const problem = problemOf(generate({ seed: 7, rows: 20, features: 2 }));
    const older = new NewtonSolver(problem, { l1Ratio: 1 });
    new NewtonSolver(problem, { l1Ratio: 1 }).solve(0.1);
    expect(() => older.solve(0.1)).toThrow(/newer solver/);
  });
});

describe('on many rows, where the Hessian comes from a sample of them', () => {
  const flaws = {
    'nothing unusual': () => {},
    'an outlier': ({ columns }, row) => (columns[3][row] = 300),
    'twins that differ in ten rows': ({ columns, labels }, row) => {
      columns[3] = columns[0].map((x, at) => (at >= row && at < row + 10 ? x + 2 * labels[at] - 1 : x));
    },
    'a column that matters in one stretch': ({ columns, labels }, row) => {
      columns[3] = columns[1].map((x, at) => (at >= row && at < row + 400 ? x + labels[at] - columns[3][at] : x));
    },
  };
  // The sample starts with the first rows, and skips the next ones.
  const cases = Object.keys(flaws).flatMap((flaw) => [20, 1500].map((row) => [flaw, row]));

  it.each(cases)('finds the optimum with %s, from row %i', (flaw, row) => {
    const data = generate({ seed: 4, rows: 40_000, features: 5, correlation: 0.5 });
    flaws[flaw](data, row);
    expectOptimal(data, { l1Ratio: 1 }, 1e-5);
    const path = Array.from({ length: 30 }, (_, at) => 0.3 * 0.7 ** at);
    const solve = (precision) => {
      const solver = new NewtonSolver(problemOf(data), { l1Ratio: 1 }, precision);
      return path.map((lambda) => solver.solve(lambda)).filter((_, at) => at % 4 === 1);
    };
    const exact = solve('double');
    solve('single').forEach((solution, at) => {
      expect(audit(data, { l1Ratio: 1 }, solution).objective / exact[at].objective - 1).toBeLessThan(1e-6);
    });
  });
});

it('soon finds a partial separation among many words', () => {
  const random = seededRandom(1);
  const columns = Array.from({ length: 2500 }, (_, word) => {
    const column = Array.from({ length: 400 }, () => Number(random() < 0.002 + 1 / (word + 3)));
    // Equal rows with other labels keep the loss above zero.
    return column.map((x, row) => (row < 20 ? column[row - (row % 2)] : x));
  });
  const labels = columns[0].map((_, row) => (row < 20 ? row % 2 : Number(random() < 0.5)));
  const solution = new NewtonSolver(problemOf({ columns, labels, classCount: 2 }), { l1Ratio: 0 }).solve(0);
  expect(solution).toMatchObject({ converged: false, divergence: expect.any(Float64Array) });
  expect(solution.loss).toBeCloseTo((20 * Math.LN2) / 400, 6);
  expect(solution.iterations).toBeLessThan(40);
});

it.each([1, 40])('does not take %i outliers on the right side for a separation', (outliers) => {
  const [x, y] = [
    [1, 2, 3, 4, 5, 6, 7, 8],
    [0, 0, 1, 0, 1, 0, 1, 1],
  ];
  const slopeOf = (column, labels) => {
    const problem = problemOf({ columns: [column], labels, classCount: 2 });
    const { converged, weights } = new NewtonSolver(problem, { l1Ratio: 0 }).solve(0);
    expect(converged).toBe(true);
    return weights[0] / problem.design.scales[0];
  };
  // Such rows have no loss, so they leave the optimum where it was.
  const far = slopeOf(
    [...x, ...Array(outliers).fill(outliers > 1 ? 999_999 : 9_999_999)],
    [...y, ...Array(outliers).fill(1)],
  );
  expect(far).toBeCloseTo(slopeOf(x, y), 4);
});
