import assert from 'node:assert/strict';
import { readdirSync, rmSync } from 'node:fs';
import { setFlagsFromString } from 'node:v8';
import { runInNewContext } from 'node:vm';
import { fromJson } from '../../src/shared/encoded.js';
import { noisyTable } from '../support/editor-tables.js';
import { execute, fitOf, inWorkspace, until, useLab, write } from './support.js';

const QUICK = { target: 'y', folds: 3, lambdaCount: 10, stability: 0 };
/** Far more work than any test waits for. */
const ENDLESS = { target: 'y', folds: 100, lambdaCount: 1000, stability: 1000 };

describe('faults', () => {
  const lab = useLab();
  const table = noisyTable(5000, 30);

  /** Gives a run that has results on screen and much left to do. */
  async function startLongRun(name = 'long.csv') {
    const uri = write(name, table);
    const done = execute('train', { uri, options: ENDLESS });
    await until(() => lab.panel(uri)?.experiment.journal.last('point'));
    const panel = lab.panel(uri);
    assert.equal(panel.experiment.status?.state, 'running');
    return { done, panel, experiment: panel.experiment };
  }

  it('stops, keeps the finished points, and makes a model of one', async () => {
    const { done, experiment } = await startLongRun();
    await execute('stop');
    await done;
    assert.equal(experiment.status?.state, 'stopped');
    assert.equal(lab.app.activities.count, 0);
    await experiment.select(0);
    assert.equal((await fitOf(experiment)).model.target, 'y');
    assert.deepEqual(lab.errors, []);
  });

  it('stops at any moment, and then runs to the same model', async () => {
    const experiment = await lab.train(write('moments.csv', table), QUICK);
    const { model } = await fitOf(experiment);
    for (const moment of ['status', 'table', 'prepared', 'grid', 'point', 'cross-validation']) {
      const listener = experiment.recorded.event(({ type }) => type === moment && experiment.stop());
      await experiment.run();
      listener.dispose();
      assert.deepEqual([moment, experiment.status?.state, lab.app.activities.count], [moment, 'stopped', 0]);
    }
    await experiment.run();
    assert.deepEqual((await fitOf(experiment)).model.weights, model.weights);
  });

  it('ends in a result or names the cause when the file is changed or deleted as it is read', async () => {
    const large = table + table.slice(table.indexOf('\n') + 1).repeat(9);
    for (const disturb of [(uri) => rmSync(uri.fsPath), () => write('disturbed.csv', table)]) {
      const uri = write('disturbed.csv', large);
      const done = execute('train', { uri, options: QUICK });
      await until(() => lab.panel(uri)?.experiment.journal.last('progress'));
      disturb(uri);
      await done;
      const { status, journal } = lab.panel(uri).experiment;
      if (status?.state === 'failed') assert.match(status.failure.message, /while it was being read/);
      else assert.deepEqual([status?.state, fromJson(journal.last('table')!.overview).rowCount], ['done', 50_000]);
      lab.panel(uri).view.dispose();
    }
  });

  it("keeps the host's memory and threads flat over 100 runs", async () => {
    setFlagsFromString('--expose-gc');
    const collect = runInNewContext('gc');
    const experiment = await lab.train(write('again.csv', noisyTable(100, 300)), QUICK);
    const after = async (runs) => {
      for (let seed = 0; seed < runs; seed++) await experiment.run({ ...experiment.options, seed });
      await lab.app.catalog.settled();
      collect();
      return process.memoryUsage().heapUsed;
    };
    const before = await after(10);
    const growth = (await after(100)) - before;
    assert.ok(growth < 4e6, `the heap grew by ${growth} bytes`);
    await until(() => lab.threads.size === 1);
  });

  it('ends the run and its threads when the panel closes', async () => {
    const { done, panel } = await startLongRun();
    assert.ok(lab.threads.size > 0);
    panel.view.dispose();
    await done;
    await until(() => lab.threads.size === 0);
    assert.deepEqual([lab.app.activities.count, lab.errors], [0, []]);
  });

  it('reports a dead worker, and the next run works', async () => {
    const { done, experiment } = await startLongRun();
    for (const thread of lab.threads) await thread.terminate();
    await done;
    await experiment.select(0);
    const { status } = experiment;
    assert.match(status?.state === 'failed' ? status.failure.message : '', /stopped unexpectedly/);
    await experiment.run({ ...experiment.options, ...QUICK });
    assert.equal(experiment.status?.state, 'done');
  });

  it('lets the newest of several requests win', async () => {
    const { done, experiment } = await startLongRun();
    const runs = ['l2', 'none', 'elastic-net'].map((penalty) =>
      experiment.run({ ...experiment.options, ...QUICK, penalty }),
    );
    await Promise.all([done, ...runs]);
    assert.equal(experiment.status?.state, 'done');
    assert.equal((await fitOf(experiment)).model.fit.l1Ratio, 0.5);
    const points = experiment.journal.updates.filter(({ type }) => type === 'point');
    assert.ok(points.length <= QUICK.lambdaCount, 'points of an earlier run are left');
  });

  it('replaces a running experiment when the command is run on its file again', async () => {
    const { done, panel } = await startLongRun();
    const experiment = await lab.train(panel.experiment.file.uri, QUICK);
    await done;
    assert.deepEqual([experiment.status?.state, lab.app.panels.all.length], ['done', 1]);
    await until(() => lab.threads.size === 1);
  });

  it('finishes three runs at once, with the same model', async () => {
    const uris = ['a', 'b', 'c'].map((name) => write(`${name}.csv`, table));
    const experiments = await Promise.all(uris.map((uri) => lab.train(uri, QUICK)));
    const [first, ...others] = await Promise.all(experiments.map((experiment) => fitOf(experiment)));
    for (const { model } of others) assert.deepEqual(model.weights, first.model.weights);
    assert.equal(lab.app.panels.all.length, 3);
  });

  it('leaves no file behind when predicting is stopped', async () => {
    await lab.train(write('small.csv', noisyTable(200, 30)), QUICK);
    const model = inWorkspace('small.logit.json');
    await execute('saveModel', { output: model });
    const input = write('stopped/large.csv', table + table.slice(table.indexOf('\n') + 1).repeat(40));
    const files = () => readdirSync(inWorkspace('stopped').fsPath);
    const done = execute('predict', { model, input, output: inWorkspace('stopped/scored.csv') });
    await until(() => files().length > 1);
    await execute('stop');
    await done;
    await until(() => files().length === 1);
    assert.deepEqual([files(), lab.errors], [['large.csv'], []]);
  });

  it('says so when there is no model to save', async () => {
    await execute('saveModel');
    assert.match(lab.errors.join(), /no model/);
  });
});
