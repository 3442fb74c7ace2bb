import { describe, expect, test } from 'vitest';
import { dotnetRandom } from '../../../src/engine/lessons/dotnet-random.js';
import { sigmoid } from '../../../src/engine/lessons/judge.js';
import { demoCsv, demoData } from '../../../src/engine/lessons/mccaffrey-data.js';
import { runDemo } from '../../../src/engine/lessons/mccaffrey.js';
import { defaultsOf, DEMO_RANGES } from '../../../src/engine/lessons/settings.js';
import { marginsOf } from '../../../src/engine/solvers/objective.js';
import { ElasticNet } from '../../../src/engine/solvers/penalty.js';
import { squaredErrorOf } from '../../../src/engine/solvers/swarm/squared-error.js';

const defaults = defaultsOf(DEMO_RANGES);

test("the generator is .NET's", () => {
  expect(dotnetRandom(42)()).toBeCloseTo(0.66810647, 8);
  expect(dotnetRandom(0)()).toBeCloseTo(0.72624327, 8);
});

test("the defaults give the article's figures exactly", () => {
  const events = [];
  const { runs, trials, trueWeights } = runDemo(defaults, (event) => events.push(event));
  const ends = (weights, digits) => [0, 1, 12].map((at) => weights[at].toFixed(digits));
  expect(ends(trueWeights, 4)).toEqual(['3.3621', '-7.1819', '0.1121']);
  expect(
    runs.slice(0, 3).map((r) => [r.name, r.strength, r.trainAccuracy, r.testAccuracy, ...ends(r.weights, 3)]),
  ).toEqual([
    ['none', 0, 0.85, 0.805, '10.000', '-8.632', '4.166'],
    ['l1', 0.005, 0.97625, 0.95, '2.716', '-0.335', '0.000'],
    ['l2', 0.001, 0.97875, 0.945, '3.058', '-0.388', '0.004'],
  ]);
  expect(runs[1].weights[12]).not.toBe(0);
  expect(runs[3]).toMatchObject({ name: 'exact', trainAccuracy: 0.98, testAccuracy: 0.95, converged: true });
  expect(trials).toHaveLength(16);
  expect(events.filter(({ type }) => type === 'run').map(({ run }) => run)).toEqual(runs);
});

describe("the article's worked sums", () => {
  const unscaled = (columns) => ({
    rowCount: columns[0].length,
    means: new Float64Array(columns.length),
    scales: new Float64Array(columns.length).fill(1),
    read: (j) => ({ values: Float64Array.from(columns[j]) }),
  });

  test('the football match', () => {
    const model = { intercepts: Float64Array.of(5), weights: Float64Array.of(8, 3, -2) };
    const [margin] = marginsOf(unscaled([[0.75], [-1], [3]]), model);
    expect([margin, sigmoid(margin).toFixed(2)]).toEqual([2, '0.88']);
  });

  test('the mean squared error', () => {
    const design = unscaled([[0.6, 0.3, 0.8].map((output) => Math.log(output / (1 - output)))]);
    const errorAt = squaredErrorOf({ design, labels: Int32Array.of(1, 0, 1), classCount: 2 });
    expect(errorAt(Float64Array.of(0, 1), Infinity).toFixed(3)).toBe('0.097');
  });

  test('the two penalties', () => {
    const valueAt = (l1Ratio, l2Ratio) =>
      new ElasticNet({ l1Ratio }, Int32Array.of(0, 1, 2, 3), { l2Ratio }).value(Float64Array.of(2, -3, 1, -4));
    expect([valueAt(1, 0), valueAt(0, 2)]).toEqual([10, 30]);
  });
});

test('without noise, a row is positive where its true score exceeds the number of features', () => {
  const { train, trueWeights } = demoData({ ...defaults, noise: 0, features: 3 });
  for (const { values, label } of train) {
    expect(Number(values.reduce((sum, x, j) => sum + x * trueWeights[j + 1], trueWeights[0]) > 3)).toBe(label);
  }
});

test('the CSV holds every row at full precision', () => {
  const settings = { ...defaults, rows: 50, features: 2 };
  const lines = demoCsv(settings).trimEnd().split('\n');
  const [{ values, label }] = demoData(settings).train;
  expect([lines.length, lines[0]]).toEqual([51, 'x1,x2,label']);
  expect(lines[1].split(',').map(Number)).toEqual([...values, label]);
});

test('noise that leaves one class is named', () => {
  expect(() => runDemo({ ...defaults, noise: 100 })).toThrow(/Lower the noise/);
});
