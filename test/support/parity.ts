import { expect } from 'vitest';
import { Scorer } from '../../src/engine/model/score.js';
import { parseTrainOptions } from '../../src/engine/options.js';
import { prepare } from '../../src/engine/preparation/prepare.js';
import { NewtonSolver } from '../../src/engine/solvers/newton/solver.js';
import { readPath, relativeError, train } from './train.js';

/** Checks our fits of a file against those that glmnet converged to. */
export async function expectParity(reference, path) {
  const table = await readPath(path);
  const { target, positive, dropIncompleteRows } = reference;
  const options = { target, positive, testFraction: 0, missing: dropIncompleteRows ? 'drop' : 'fill' };
  const { split, training } = prepare(table, parseTrainOptions(options));
  expect(split.train).toHaveLength(reference.rows);
  const { lambdaMax } = new NewtonSolver(training.problem, { l1Ratio: 1 });
  expect(relativeError(lambdaMax, reference.lambdaMax)).toBeLessThan(1e-9);

  for (const { l1Ratio, lambda, objective, nonZero, firstProbabilities, coefficients } of reference.fits) {
    const { model } = await train(table, { ...options, l1Ratio, lambda });
    expect(model.fit.converged).toBe(true);
    expect(relativeError(model.fit.objective, objective)).toBeLessThan(1e-8);
    const { probabilities } = new Scorer(model).score(table, split.train.subarray(0, 5));
    const ours = positive ? probabilities.filter((_, at) => at % 2 === 1) : probabilities;
    firstProbabilities.flat().forEach((expected, at) => expect(Math.abs(ours[at] - expected)).toBeLessThan(1e-5));
    const weights = model.weights;
    // Repeated columns, and an even number of classes, leave L1 a choice between equal optima.
    const isUnique = l1Ratio < 1 || !/ad\.data|digits/.test(reference.file);
    if (isUnique) expect(weights.filter((weight) => weight !== 0)).toHaveLength(nonZero);
    coefficients?.forEach((expected, at) =>
      expect(Math.abs(weights[at] - expected) * model.scales[at]).toBeLessThan(1e-4),
    );
  }
}
