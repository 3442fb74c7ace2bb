import { spawnSync } from 'node:child_process';
import { expect, onTestFinished, test } from 'vitest';
import { traceGeometry } from '../../../src/engine/lessons/geometry.js';
import { defaultsOf, DEMO_RANGES } from '../../../src/engine/lessons/settings.js';
import { Trainer } from '../../../src/runner/trainer.js';
import { samplePath } from '../../support/shared.js';
import { builtPath } from '../runner/built.js';
import { probedWorker } from '../runner/probed-worker.js';
import { scratchFolders } from '../runner/scratch.js';

const newFolder = scratchFolders();
const lesson = (...args) => spawnSync(process.execPath, [builtPath('cli.js'), 'lesson', ...args], { encoding: 'utf8' });

test("the command line prints McCaffrey's runs as JSON", () => {
  const { runs } = JSON.parse(lesson('mccaffrey', '--json').stdout);
  expect(runs.map((run) => [run.name, run.strength, run.trainAccuracy, run.testAccuracy, run.weights.length])).toEqual([
    ['none', 0, 0.85, 0.805, 13],
    ['l1', 0.005, 0.97625, 0.95, 13],
    ['l2', 0.001, 0.97875, 0.945, 13],
    ['exact', 0, 0.98, 0.95, 13],
  ]);
});

test('the command line labels generated data, and tells bad data from bad usage', () => {
  expect(lesson('knime', '--splits', '2').stdout).toMatch(/Generated data[^]*2 splits +Median/);
  expect(lesson('knime', samplePath('penguins.csv'))).toMatchObject({
    status: 1,
    stderr: expect.stringMatching(/holds text/),
  });
  expect(lesson('mccaffrey', '--rows', '3')).toMatchObject({
    status: 2,
    stderr: expect.stringMatching(/from 50 to 10000/),
  });
  expect(lesson('unknown').status).toBe(2);
});

test('one worker serves request after request, and a long lesson can be stopped', async () => {
  const probe = probedWorker(newFolder());
  const trainer = new Trainer(probe.script);
  onTestFinished(() => trainer.dispose());
  const request = (name, settings, watch) =>
    trainer.request('lesson', { request: { lesson: name, settings }, ownTable: false }, watch);

  for (const correlation of [0, 0.3, 0.6]) {
    const settings = { correlation, best: [1, 2] };
    expect(await request('geometry', settings)).toEqual(traceGeometry(settings));
  }
  expect(probe.count('started')).toBe(1);

  const controller = new AbortController();
  const watch = { signal: controller.signal, onEvent: () => controller.abort(new Error('stopped')) };
  await expect(request('mccaffrey', { ...defaultsOf(DEMO_RANGES), rows: 10_000 }, watch)).rejects.toThrow('stopped');
  await expect.poll(probe.alive, { timeout: 20_000 }).toBe(0);
});
