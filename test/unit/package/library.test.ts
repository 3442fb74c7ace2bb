import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { describe, expect, it } from 'vitest';
import { builtPath, numbersCsv } from '../runner/built.js';
import { scratchFolders } from '../runner/scratch.js';

const { DataError, loadModel, predict, predictFile, readTable, saveModel, train } = await import(
  pathToFileURL(builtPath('index.js')).href
);
const newFolder = scratchFolders();
const bytes = Buffer.from(numbersCsv(300, 4));

it('trains on objects, and scores them', async () => {
  const counts = [
    ['none', false, 40],
    ['none', true, 10],
    ['pill', false, 10],
    ['pill', true, 40],
  ];
  const rows = counts.flatMap(([drug, cured, times]) => Array(times).fill({ drug, cured }));
  const { model } = await train(rows, { target: 'cured', penalty: 'none', testFraction: 0 });
  const [likely, unlikely] = [0.8, 0.2].map((p) => expect.closeTo(p, 6));
  expect(await predict(model, [{ drug: 'PILL' }, { drug: 'none' }])).toEqual([
    { prediction: 'true', probability: likely, probabilities: [unlikely, likely] },
    { prediction: 'false', probability: unlikely, probabilities: [likely, unlikely] },
  ]);
  await expect(predict(model, [{ drag: 'pill' }])).rejects.toThrow(DataError);
});

it('trains many times on one table, which keeps its reading options', async () => {
  const table = await readTable(bytes, { delimiter: ',' });
  const inline = await train(table, { threads: 1 });
  const pooled = await train(table, { threads: 2 });
  expect(pooled.model).toEqual(inline.model);
  expect(pooled.model.options.delimiter).toBe(',');
  expect((await pooled.fitAt(3)).model.fit.lambda).toBe(inline.path[3].lambda);
  expect((await pooled.compare()).map(({ penalty }) => penalty)).toEqual(['none', 'l1', 'l2']);
  await expect.poll(() => process.report.getReport().workers.length, { timeout: 20_000 }).toBe(0);
});

it('saves, loads and scores a file', async () => {
  const folder = newFolder();
  const { model } = await train(bytes);
  await saveModel(model, join(folder, 'a.logit.json'));
  expect(await loadModel(join(folder, 'a.logit.json'))).toEqual(model);
  expect(await predictFile(model, bytes, join(folder, 'out.csv'))).toMatchObject({ rows: 300 });
  const cells = readFileSync(join(folder, 'out.csv'), 'utf8').split('\n')[1].split(',');
  const [{ probability }] = await predict(model, [Object.fromEntries(cells.map((cell, j) => [`x${j}`, cell]))]);
  expect(Number(cells.at(-1))).toBe(probability);
});

describe.each([1, 2])('on %i threads', (threads) => {
  it('stops when its signal aborts', async () => {
    const controller = new AbortController();
    const onEvent = ({ type }) => type === 'epoch' && controller.abort(new Error('stopped'));
    const options = { solver: 'swarm', epochs: 100_000, lambda: 0.01, threads, onEvent, signal: controller.signal };
    await expect(train(bytes, options)).rejects.toThrow('stopped');
  });

  it.each(['point', 'cross-validation'])('rejects with the error of a listener to %s', async (failing) => {
    const onEvent = ({ type }) => {
      if (type === failing) throw new Error('listener');
    };
    await expect(train(bytes, { threads, onEvent })).rejects.toThrow('listener');
  });
});

it('names an argument of the wrong kind', async () => {
  const training = await train(bytes, { lambda: 0.1 });
  const { model } = training;
  const calls = [
    [() => train(null), /a path, bytes or a list of rows/],
    [() => train({ x: [1, 2] }), /a path, bytes or a list of rows/],
    [() => train([[1, 2]]), /Row 0 is not an object/],
    [() => train(bytes, { test: [{ x0: 1 }] }), /as the test file/],
    [() => predict(model, {}), /a list of rows/],
    [() => predict(model, [null]), /Row 0 is not an object/],
    [() => predict(training, []), /Expected a model/],
    [() => saveModel(training, 'a.logit.json'), /Expected a model/],
    [() => predictFile(model, bytes), /file to write/],
  ];
  for (const [call, message] of calls) {
    await expect(call()).rejects.toMatchObject({ name: 'UsageError', message: expect.stringMatching(message) });
  }
});
