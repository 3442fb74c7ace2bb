import { DataError } from '../errors.js';
import { count } from '../notes.js';
import { outputCount } from '../solvers/problem.js';
import { isCrossValidated } from '../strength.js';
import { LIMITS } from '../table/limits.js';
import type { Table } from '../table/table.js';
import type { Recipe } from './training-set.js';

/** Refuses a fit that would take too much memory, before any of it is taken. */
export function checkSize({ columns }: Table, recipe: Recipe, rows: number): void {
  const outputs = outputCount(recipe.classCount);
  const { options } = recipe;
  const features = columns.reduce((sum, column) => sum + (column.kind === 'text' ? column.levels.length : 1), 0);
  const pathWeights = isCrossValidated(options) && recipe.l1Ratio === 0 ? features * outputs * options.lambdaCount : 0;
  const checks: [amount: number, limit: number, unit: string, cure: string][] = [
    [features * outputs, LIMITS.weights, 'weights', 'Leave out columns, or merge levels or classes.'],
    [rows * outputs, LIMITS.margins, 'rows times classes', 'Use fewer rows, or merge classes.'],
    [pathWeights, LIMITS.pathWeights, 'weights along an L2 path', 'Use fewer lambdas, give one lambda, or use L1.'],
  ];
  for (const [amount, limit, unit, cure] of checks) {
    if (amount <= limit) continue;
    throw new DataError(
      'too-large',
      `This fit has ${count(amount, unit, unit)}, past the limit of ${count(limit, unit, unit)}. ${cure}`,
    );
  }
}
