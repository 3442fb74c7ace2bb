import { createHash } from 'node:crypto';
import { readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterEach, beforeEach, describe, expect, it } from 'vitest';
import { featuresOf } from '../../../src/engine/model/weights.js';
import { DataError, UsageError } from '../../../src/engine/errors.js';
import { parseTrainOptions } from '../../../src/engine/options.js';
import { readTable } from '../../../src/engine/table/read.js';
import { inlineExecutor } from '../../../src/engine/training/executor.js';
import { Run } from '../../../src/engine/training/run.js';
import { Trainer } from '../../../src/runner/trainer.js';
import { decodeFit, encodeModel, fromJson } from '../../../src/shared/encoded.js';
import { numbersCsv } from './built.js';
import { probedWorker } from './probed-worker.js';
import { scratchFolders } from './scratch.js';

const newFolder = scratchFolders();
const csv = numbersCsv(400, 6);
const SOON = { timeout: 20_000 };
/** Takes far longer than any test waits. */
const ENDLESS = { solver: 'swarm', epochs: 100_000, lambda: 0.01 };
let folder, path, probe, trainer;

const load = (source = { path }, watch) => trainer.request('load', { source, options: {} }, watch).then(fromJson);
const fitAt = (index) => trainer.request('fitAt', { index }).then(decodeFit);
const threadCount = () => process.report.getReport().workers.length;

async function train(options = {}, { signal, onEvent } = {}, threads = 2) {
  let fit;
  const listen = (event) => {
    fit = event.fit ?? fit;
    onEvent?.(event);
  };
  await trainer.request('train', { options, threads }, { signal, onEvent: listen });
  return decodeFit(fit);
}

function abortingOn(isTheMoment) {
  const controller = new AbortController();
  const events = [];
  const onEvent = (event) => events.push(event) && isTheMoment(event) && controller.abort(new Error('stopped'));
  return { signal: controller.signal, onEvent, events };
}

beforeEach(() => {
  folder = newFolder();
  path = join(folder, 'data.csv');
  writeFileSync(path, csv);
  probe = probedWorker(newFolder());
  trainer = new Trainer(probe.script);
});

afterEach(async () => {
  trainer.dispose();
  await expect.poll(threadCount, SOON).toBe(0);
});

describe('requests', () => {
  it('give what one thread without workers gives, on any number of threads', async () => {
    const options = { stability: 6, penalty: 'elastic-net', l1Ratio: 'auto', lambdaCount: 20 };
    const origin = { file: path, sha256: createHash('sha256').update(csv).digest('hex') };
    const run = new Run(await readTable([Buffer.from(csv)]), parseTrainOptions(options), origin);
    const expected = await run.train({ executor: inlineExecutor, onEvent() {} });
    expect(await load()).toMatchObject({ rowCount: 400, likelyTarget: 'y' });
    for (const threads of [1, 2, 5]) expect(await train(options, {}, threads)).toEqual(expected);
  });

  it('stream every event in order, in few messages, and post the table once to each worker', async () => {
    const events = [];
    await load();
    await train({}, { onEvent: (event) => events.push(event) });
    const indices = events.filter(({ type }) => type === 'point').map(({ index }) => index);
    expect(indices).toEqual(events.findLast(({ type }) => type === 'grid').lambdas.map((_, index) => index));
    expect(probe.count('coordinator reply')).toBeLessThan(events.length / 2);
    await train({ penalty: 'l2' });
    expect(probe.count('table')).toBeLessThanOrEqual(2);
  });

  it('deliver a model of thousands of features whole, after its events', async () => {
    const types = [];
    const { columns } = await load({ name: 'wide.csv', bytes: Buffer.from(numbersCsv(30, 4500)) });
    const { model } = await train({ lambda: 0.1 }, { onEvent: ({ type }) => types.push(type) });
    const names = Array.from({ length: 4500 }, (_, j) => `x${j}`);
    expect(columns.map(({ name }) => name)).toEqual([...names, 'y']);
    expect(featuresOf(model).map(({ name }) => name)).toEqual(names);
    expect([types[0], types.at(-1)]).toEqual(['prepared', 'fit']);
  });

  it('bring nothing that grows with the number of columns, except as bytes', async () => {
    const partsIn = (value) =>
      typeof value !== 'object' || ArrayBuffer.isView(value)
        ? 1
        : Object.values(value ?? {}).reduce((sum, part) => sum + partsIn(part), 1);
    const source = { name: 'wide.csv', bytes: Buffer.from(numbersCsv(30, 4500)) };
    const received = [await trainer.request('load', { source, options: {} })];
    const watch = { onEvent: (event) => received.push(event) };
    await trainer.request('train', { options: { penalty: 'l2', lambdaCount: 3, folds: 2 } }, watch);
    received.push(await trainer.request('fitAt', { index: 0 }));
    expect(Math.max(...received.map(partsIn))).toBeLessThan(1000);
  });

  it('reject with the error of a listener', async () => {
    const onEvent = () => {
      throw new Error('listener');
    };
    await expect(load({ path }, { onEvent })).rejects.toThrow('listener');
    expect((await train()).model.fit.converged).toBe(true);
  });

  it('read the file again only for other reading options', async () => {
    await load();
    rmSync(path);
    expect((await train({ penalty: 'l2' })).model.fit.l1Ratio).toBe(0);
    await expect(train({ asText: ['x0'] })).rejects.toThrow(/Cannot read .*no such file/);
  });

  it('build on the last run', async () => {
    await load({ name: 'untitled', bytes: Buffer.from(csv) });
    const { model } = await train();
    const events = [];
    const watch = { onEvent: (event) => events.push(event) };
    expect((await fitAt(1)).model.fit.lambda).toBeGreaterThan(model.fit.lambda);
    await trainer.request('compare', { by: 'penalty' }, watch);
    expect(events.flatMap(({ penalty }) => penalty ?? [])).toEqual(['none', 'l1', 'l2']);
    await trainer.request('stability', { subsamples: 4 }, watch);
    expect(events.map(({ type }) => type)).toEqual(expect.arrayContaining(['comparison', 'stability']));
  });

  it('predict into a file, but never into the source', async () => {
    await load();
    const { model } = await train();
    const predict = (outPath) =>
      trainer.request('predict', { model: encodeModel(model), source: { path }, options: {}, outPath });
    expect(await predict(join(folder, 'out.csv'))).toMatchObject({ rows: 400 });
    expect(readFileSync(join(folder, 'out.csv'), 'utf8')).toMatch(/^x0,.*,y,prediction,probability\n/);
    await expect(predict(path)).rejects.toThrow(UsageError);
  });

  it('keep the kind and place of an error', async () => {
    await expect(train()).rejects.toThrow(/No table has been loaded/);
    const ragged = load({ name: 'ragged.csv', bytes: Buffer.from(`${csv}1,2,3,4,5,6,7,8,9\n`) });
    await expect(ragged).rejects.toMatchObject({ name: 'DataError', place: { line: 402 } });
    await load();
    await expect(train({ target: 'nothing' })).rejects.toThrow(DataError);
    await expect(train({ folds: 1 })).rejects.toThrow(UsageError);
    await expect(train({}, {}, 0)).rejects.toThrow(/Option threads/);
  });

  it('all end when three runs start at once', async () => {
    const [, ...fits] = await Promise.all([load(), ...['l1', 'l2', 'none'].map((penalty) => train({ penalty }))]);
    expect(fits.map(({ model }) => model.options.penalty)).toEqual(['l1', 'l2', 'none']);
    expect(probe.count('started')).toBeLessThanOrEqual(2);
  });
});

describe('stopping', () => {
  it('ends the busy worker, sends nothing more, and keeps the table', async () => {
    await load();
    rmSync(path);
    const watch = abortingOn(({ type }) => type === 'epoch');
    await expect(train(ENDLESS, watch, 1)).rejects.toThrow('stopped');
    await expect.poll(probe.alive, SOON).toBe(0);
    expect(watch.events.filter(({ type }) => type === 'epoch')).toHaveLength(1);
    expect((await train()).model.fit.converged).toBe(true);
  });

  it('keeps the finished points', async () => {
    await load();
    const watch = abortingOn(({ index }) => index === 5);
    await expect(train({}, watch)).rejects.toThrow('stopped');
    const { model } = await fitAt(5);
    expect(model.fit.lambda).toBe(watch.events.at(-1).point.lambda);
  });

  it('works at any moment, reading included', async () => {
    await load();
    const expected = await train();
    for (const moment of [1, 2, 3, 10, 60]) {
      const watch = abortingOn(() => watch.events.length === moment);
      const stopped = load({ path }, watch).then(() => train({}, watch));
      await expect(stopped).rejects.toThrow('stopped');
      expect(await train()).toEqual(expected);
    }
    await expect.poll(probe.alive, SOON).toBeLessThanOrEqual(2);
  });

  it.each(['abort', 'dispose'])('leaves no file of a prediction that is cut short by %s', async (how) => {
    await load();
    const { model } = await train();
    const source = { name: 'long.csv', bytes: Buffer.from(csv + csv.slice(csv.indexOf('\n') + 1).repeat(3000)) };
    const watch = abortingOn(({ fraction }) => fraction > 0 && (how === 'abort' || trainer.dispose()));
    const predicted = trainer.request(
      'predict',
      { model: encodeModel(model), source, options: {}, outPath: join(folder, 'out.csv') },
      watch,
    );
    await expect(predicted).rejects.toThrow(/stopped|closed/);
    await expect.poll(() => readdirSync(folder), SOON).toEqual(['data.csv']);
  });

  it('by disposing rejects the run and every later request', async () => {
    await load();
    const onEvent = ({ type }) => type === 'epoch' && trainer.dispose();
    await expect(train(ENDLESS, { onEvent })).rejects.toThrow(/closed/);
    await expect(load()).rejects.toThrow(/closed/);
  });
});

describe('a dead worker gives a message, and the next run works', () => {
  it.each([
    ['task', 'reply', 'exit', /worker thread stopped unexpectedly \(exit code 3\)/],
    ['task', 'reply', 'exhaust', /not enough memory/],
    ['task', 'start', 'exit', /worker thread stopped unexpectedly/],
    ['coordinator', 'reply', 'exit', /worker thread stopped unexpectedly/],
  ])('%s, at its %s, by %s', async (role, moment, fault, message) => {
    await load();
    const expected = await train({}, {}, 1);
    // Stopping ends the warm worker, so that the next run has to start one.
    await train(
      ENDLESS,
      abortingOn(({ type }) => type === 'epoch'),
      1,
    ).catch(() => {});
    await expect.poll(probe.alive, SOON).toBe(0);
    probe.inject(role, moment, fault);
    await expect(train({}, {}, 1)).rejects.toThrow(message);
    expect(await train()).toEqual(expected);
  });

  it('a missing script', async () => {
    trainer = new Trainer(join(folder, 'absent.js'));
    await expect(load()).rejects.toThrow(/worker thread stopped unexpectedly.*absent\.js/);
  });
});

it('lets the workers go soon after a large run', async () => {
  writeFileSync(path, numbersCsv(50_000, 40));
  await load();
  await train({ lambda: 0.1 });
  expect(probe.count('started')).toBeGreaterThan(0);
  await expect.poll(probe.alive, SOON).toBe(0);
});
