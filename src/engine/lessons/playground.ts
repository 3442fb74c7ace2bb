import { designFromColumns } from '../features/columns.js';
import { DataError } from '../errors.js';
import { errorRate } from '../evaluation/evaluate.js';
import { NewtonSolver } from '../solvers/newton/solver.js';
import { toOwnUnits } from '../solvers/objective.js';
import type { Problem } from '../solvers/problem.js';
import { predictionsOf } from './judge.js';
import { powersUpTo, type Point, type Polynomial } from './plane.js';

export interface PlaygroundSettings {
  train: Point[];
  test: Point[];
  degree: number;
  l1Ratio: number;
  /** Descending. */
  lambdas: number[];
}

export interface PlaygroundFit {
  lambda: number;
  polynomial: Polynomial;
  standardized: number[];
  /** The shares of points on the wrong side. */
  trainError: number;
  testError: number;
  converged: boolean;
}

export function fitPlayground({ train, test, degree, l1Ratio, lambdas }: PlaygroundSettings): PlaygroundFit[] {
  if (new Set(train.map(({ label }) => label)).size < 2) {
    throw new DataError('one-class', 'Add at least one point of each class.');
  }
  const training = problemOf(train, degree);
  const { means, scales } = training.design;
  const unseen = problemOf(test, degree);
  const testing = { ...unseen, design: { ...unseen.design, means, scales } };

  let solver = new NewtonSolver(training, { l1Ratio });
  return lambdas.map((lambda) => {
    // Separable points have no best fit, so without a penalty the result would depend on where the path had led.
    if (lambda === 0) solver = new NewtonSolver(training, { l1Ratio });
    const solution = solver.solve(lambda);
    const { intercepts, weights } = toOwnUnits(training.design, solution);
    return {
      lambda,
      polynomial: { degree, intercept: intercepts[0], weights: [...weights] },
      standardized: [...solution.weights],
      trainError: errorRate(predictionsOf(training, solution)),
      testError: errorRate(predictionsOf(testing, solution)),
      converged: solution.converged,
    };
  });
}

function problemOf(points: Point[], degree: number): Problem {
  const powers = powersUpTo(degree);
  const columns = powers.map(([ofX, ofY]) => new Float64Array(points.map(({ x, y }) => x ** ofX * y ** ofY)));
  const labels = Int32Array.from(points, ({ label }) => label);
  return { design: designFromColumns(columns), labels, classCount: 2 };
}
