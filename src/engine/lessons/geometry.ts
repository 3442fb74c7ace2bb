import { range } from 'd3-array';
import { randomNormal } from 'd3-random';
import { designFromColumns } from '../features/columns.js';
import { seededRandom } from '../random.js';
import { NewtonSolver } from '../solvers/newton/solver.js';
import type { Problem } from '../solvers/problem.js';
import { sigmoid } from './judge.js';
import { gridLine } from './plane.js';

export interface GeometrySettings {
  /** Between the two features. */
  correlation: number;
  /** The weights that fit best without a penalty. */
  best: [number, number];
}

export interface GeometryPoint {
  weights: [number, number];
  loss: number;
}

export interface Geometry {
  rows: number;
  /** The plane of weights runs from `-reach` to `reach` both ways. */
  reach: number;
  /** The mean log-loss on a square grid over that plane, row by row from the top left. */
  losses: number[];
  best: GeometryPoint;
  /** Descending, with one point of each path for each. */
  lambdas: number[];
  l1: GeometryPoint[];
  l2: GeometryPoint[];
}

const ROWS = 40;
const REACH = 2.5;
const SIZE = 72;
const LAMBDAS = range(101).map((step) => 10 ** (-step / 40));

/** The loss over two weights, and the paths that L1 and L2 take across it. */
export function traceGeometry({ correlation, best }: GeometrySettings): Geometry {
  const [first, second] = twoFeatures(correlation);
  const chances = first.map((value, row) => sigmoid(best[0] * value + best[1] * second[row]));
  const lossAt = (a: number, b: number): number => {
    let loss = 0;
    for (let row = 0; row < ROWS; row++) {
      const margin = a * first[row] + b * second[row];
      loss += Math.log1p(Math.exp(margin)) - chances[row] * margin;
    }
    return loss / ROWS;
  };

  // Each row counts for both classes in proportion to its chances, so that the best fit is exactly `best`.
  const problem: Problem = {
    design: designFromColumns([Float64Array.of(...first, ...first), Float64Array.of(...second, ...second)]),
    labels: new Int32Array(2 * ROWS).fill(1, 0, ROWS),
    classCount: 2,
    rowWeights: Float64Array.of(...chances, ...chances.map((chance) => 1 - chance)).map((share) => 2 * share),
  };
  const pathOf = (l1Ratio: number): GeometryPoint[] => {
    const solver = new NewtonSolver(problem, { l1Ratio });
    return LAMBDAS.map((lambda) => solver.solve(lambda)).map(({ weights: [a, b], loss }) => ({
      weights: [a, b],
      loss,
    }));
  };

  const line = gridLine(SIZE, REACH);
  return {
    rows: ROWS,
    reach: REACH,
    losses: line.toReversed().flatMap((b) => line.map((a) => lossAt(a, b))),
    best: { weights: best, loss: lossAt(...best) },
    lambdas: LAMBDAS,
    l1: pathOf(1),
    l2: pathOf(0),
  };
}

/** Two standardized features with exactly this correlation. Mirrored rows keep the best intercept at zero. */
function twoFeatures(correlation: number): [number[], number[]] {
  const normal = randomNormal.source(seededRandom(1))();
  const seeds = range(ROWS / 8).map(() => [normal(), normal()]);
  // All eight symmetries of the square make the two coordinates uncorrelated and equally spread.
  const points = seeds.flatMap(([u, v]) =>
    [-u, u].flatMap((a) =>
      [-v, v].flatMap((b) => [
        [a, b],
        [b, a],
      ]),
    ),
  );
  const scale = Math.hypot(...points.map(([a]) => a)) / Math.sqrt(ROWS);
  const angle = Math.asin(correlation) / 2;
  const [own, other] = [Math.cos(angle) / scale, Math.sin(angle) / scale];
  return [points.map(([a, b]) => own * a + other * b), points.map(([a, b]) => other * a + own * b)];
}
