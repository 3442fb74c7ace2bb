import { readFileSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { explainRow } from '../../../src/engine/model/explain.js';
import { predict } from '../../../src/engine/model/predict.js';
import { maskOf } from '../../../src/engine/model/row-mask.js';
import { runTask } from '../../../src/engine/training/tasks.js';
import { datasetOfRows, predict as predictRows } from '../../../src/runner/rows.js';
import { casePath, readPath, readText, train } from '../../support/train.js';

async function firstProbability(model, text) {
  let output = '';
  for await (const piece of predict(model, [Buffer.from(text)])) output += piece;
  const line = output.split('\n')[1];
  return Number(line.includes(';') ? line.split(';').at(-1).replace(',', '.') : line.split(',').at(-1));
}

describe('each column keeps its own spelling', () => {
  it('of dates, whatever other rows a file has', async () => {
    const { model } = await train(readPath(casePath('two-date-orders.csv')));
    const text = readFileSync(casePath('two-date-orders-new.csv'), 'utf8');
    const plain = await firstProbability(model, 'eu,us\n2024-02-01,2024-12-01\n');
    expect(plain).toBeGreaterThan(0.98);
    for (const more of [
      '',
      '31/01/2024,01/02/2024\n',
      '01/02/2024,12/31/2024\n',
      '31/01/2024,12/31/2024\n'.repeat(5),
    ]) {
      expect(await firstProbability(model, text + more)).toBe(plain);
    }
  });

  it('of numbers, with one probability or one refusal everywhere', async () => {
    const { model } = await train(readPath(casePath('measures.csv')));
    const ways = (row) => [
      () => firstProbability(model, `rate;weight;dose\n${Object.values(row).join(';')}\n`),
      async () => (await predictRows(model, [row]))[0].probability,
      async () => explainRow(model, new Map(Object.entries(row))).probabilities[1],
    ];
    const row = { rate: '48%', weight: '60.5 kg', dose: '1,095' };
    const logOdds = [0.48, 60.5, 1.095].reduce(
      (sum, value, at) => sum + value * model.weights[at],
      model.intercepts[0],
    );
    for (const way of ways(row)) expect(await way()).toBeCloseTo(1 / (1 + Math.exp(-logOdds)), 12);
    for (const way of ways({ ...row, rate: '48' })) await expect(way()).rejects.toThrow(/"48" in "rate" is not in %/);
    for (const way of ways({ ...row, weight: '132 lb' })) await expect(way()).rejects.toThrow(/is not in kg/);
  });
});

it('objects that were trained on can be scored, whatever their keys', async () => {
  const rows = Array.from({ length: 40 }, (_, i) => ({
    'Age ': i,
    ...(i % 3 > 0 && { ' score': i % 7 }),
    y: i % 5 > i / 10,
  }));
  const { model } = await train((await datasetOfRows(rows, {})).table, {
    target: 'y',
    penalty: 'none',
    include: ['Age'],
    missing: 'fill',
  });
  const [first] = await predictRows(model, rows);
  expect(first.probability).toBeCloseTo(
    1 / (1 + Math.exp(-model.intercepts[0] - model.weights[1] * model.means[1])),
    12,
  );
  await expect(predictRows(model, [{ score: 1 }])).rejects.toThrow(/lacks the column "Age"/);
});

it('no two features have one name', async () => {
  const lines = Array.from({ length: 60 }, (_, i) => `${['(missing)', '', 'a'][i % 3]},${i % 4},${i % 2}`);
  const { run } = await train(readText(`plan,plan=a,y\n${lines.join('\n')}`), { target: 'y', lambda: 0.1 });
  expect(run.summary.featureNames).toEqual(['plan="(missing)"', 'plan=a_2', 'plan=(missing)', 'plan=a']);
});

it('workers get only the columns and levels that training uses', async () => {
  const lines = Array.from(
    { length: 100 },
    (_, i) => `a review of its own ${i},${i < 99 ? `c${i % 2}` : 'lone'},${i < 99 ? i % 3 > 0 : ''}`,
  );
  const seen = new Set();
  const executor = {
    run: async (table, task, emit) => (seen.add(table), await Promise.resolve(), runTask(table, task, emit)),
  };
  await train(readText(`review,city,y\n${lines.join('\n')}`), { target: 'y', nested: false }, {}, executor);
  expect([...seen].map(({ columns }) => columns.map(({ name, levels }) => [name, levels]))).toEqual([
    [['city', ['c0', 'c1']]],
  ]);
});

it('a mask has a bit for each row that is not kept', () => {
  expect(maskOf(10, Int32Array.of(0, 2, 4, 5, 6, 7, 8))).toBe('a02');
});
