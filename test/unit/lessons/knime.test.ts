import { expect, test } from 'vitest';
import { standInTable, Study } from '../../../src/engine/lessons/knime-data.js';
import { runExperiment } from '../../../src/engine/lessons/knime.js';
import { defaultsOf, EXPERIMENT_RANGES } from '../../../src/engine/lessons/settings.js';
import { NewtonSolver } from '../../../src/engine/solvers/newton/solver.js';
import { tableFromColumns } from '../../../src/engine/table/build.js';

const defaults = defaultsOf(EXPERIMENT_RANGES);
const zeros = ({ weights }) => weights.filter((weight) => weight === 0).length;

test('the stand-in says that it is generated, and shows what the article does', () => {
  const { generated, features, rows, runs } = runExperiment(defaults);
  const [uniform, gauss, laplace] = runs;
  expect(generated).toBe(true);
  expect(features.length).toBeGreaterThan(3 * rows.train);
  expect(Math.min(gauss.testAccuracy, laplace.testAccuracy)).toBeGreaterThan(uniform.testAccuracy);
  expect(zeros(gauss)).toBe(0);
  expect(zeros(laplace)).toBeGreaterThan(0.9 * features.length);
  expect(runs.map(({ converged }) => converged)).toEqual([false, true, true]);
});

test("the priors have the article's strengths, and SAG finds the exact weights", () => {
  const [, gauss, laplace] = runExperiment(defaults).runs;
  expect(120 * gauss.strength).toBeCloseTo(1 / 0.1, 12);
  expect(120 * laplace.strength).toBeCloseTo(Math.SQRT2 / Math.sqrt(0.1), 12);
  const exact = new NewtonSolver(new Study(standInTable()).split(1).train, { l1Ratio: 0 }).solve(gauss.strength);
  exact.weights.forEach((weight, j) => expect(gauss.weights[j + 1]).toBeCloseTo(weight, 2));
});

const column = (name, value, length = 200) => ({ name, values: Array.from({ length }, (_, row) => value(row)) });

test('incomplete rows go before scaling, which uses the sample SD', () => {
  const x = column('x', (row) => (row === 200 ? NaN : row + 1), 201);
  const { train, test } = new Study(tableFromColumns([x, column('y', (row) => row % 2, 201)])).split(1);
  expect([train.labels.length, train.labels.reduce((a, b) => a + b), test.labels.length]).toEqual([120, 60, 80]);
  expect(train.design.means[0]).toBeCloseTo(100.5, 10);
  expect(train.design.scales[0]).toBeCloseTo(Math.sqrt((200 * 201) / 12), 10);
});

test.each([
  [[column('x', () => 'word'), column('y', (row) => row % 2)], /"x" holds text/],
  [[column('x', (row) => row), column('y', (row) => row % 3)], /3 values in the last column/],
  [[column('x', (row) => row), column('y', (row) => Number(row < 9))], /70 complete rows of each class, and "1" has 9/],
  [[column('x', () => 1), column('y', (row) => row % 2)], /Every column is constant/],
  [[column('y', (row) => row % 2)], /only one column/],
])('a table of another kind is refused with the cause (%#)', (columns, message) => {
  expect(() => runExperiment(defaults, tableFromColumns(columns))).toThrow(message);
});
