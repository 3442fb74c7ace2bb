import { execFileSync } from 'node:child_process';
import { readdirSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { beforeAll, describe, expect, it } from 'vitest';
import { exportModel, predict, train } from '../../../src/index.js';
import { handModel } from '../../support/hand-model.js';
import { fitCase, TERM_CASES } from '../../support/contract.js';
import { scratchFolders } from '../runner/scratch.js';
import { AWKWARD_OPTIONS, awkwardRows, csvOf, NAMES } from './awkward.js';
import { runScorer, SCORER_FORMATS } from './interpreters.js';

const newFolder = scratchFolders();
const fit = async (rows, options) =>
  (await train(Buffer.from(csvOf(rows)), { ...AWKWARD_OPTIONS, threads: 1, ...options })).model;

/** `given` are the rows as the scorer gets them, where they are spelled otherwise than `rows`. */
async function expectSameAsPredict(model, format, rows, given = rows) {
  const results = runScorer(newFolder(), model, format, given);
  expect(results).toHaveLength(rows.length);
  (await predict(model, rows)).forEach(({ prediction, probabilities }, row) => {
    const expected = probabilities.length === 2 ? [probabilities[1]] : probabilities;
    expect(results[row], JSON.stringify(given[row])).toEqual([
      prediction,
      ...expected.map((p) => expect.closeTo(p, 10)),
    ]);
  });
}

describe.each([2, 3])('with %i classes', (classCount) => {
  const rows = awkwardRows(classCount);
  const changed = (name, values) => values.map((value) => ({ ...rows[0], [name]: value }));
  let model;

  beforeAll(async () => {
    model = await fit(rows, { penalty: 'l2', lambda: 0.01 });
    const kinds = model.inputs.map(({ kind }) => kind);
    expect(kinds).toEqual(['number', 'number', 'text', 'text', 'text', 'boolean', 'date', 'number']);
  });

  describe.each(SCORER_FORMATS)('the %s scorer', (format) => {
    it('matches predict on text, new levels and missing values', async () => {
      await expectSameAsPredict(model, format, [
        ...rows.slice(0, 120),
        ...changed(NAMES.text, ['never seen', 'toString', '?', null]),
        ...changed(NAMES.city, ['', 'Москва x', 'οδος']),
        ...changed(NAMES.number, ['+1.', '.5', '1E3', '-1e9', '1e9', null]),
        ...changed(NAMES.boolean, ['yes', 'N', '1', '0']),
      ]);
    });

    it('takes numbers and booleans as such', async () => {
      const typed = [...changed(NAMES.number, [0.1 + 0.2, 3]), ...changed(NAMES.boolean, [true, false, 1])];
      const codes = (values) => [...typed, ...changed(NAMES.code, values)];
      await expectSameAsPredict(model, format, codes(['007', '12']), codes([7, 12]));
    });

    it('refuses what it cannot read', () => {
      const without = (name) => Object.fromEntries(Object.entries(rows[0]).filter(([key]) => key !== name));
      const bad = [
        ...changed(NAMES.number, ['abc', '0x10', '1.2.3', '1_0', '2024-01-01', 'inf', '1e999', '1e', '٣']),
        ...changed(NAMES.boolean, ['maybe', 2]),
        ...changed(NAMES.date, ['01/02/2024', '2023-02-30', '2024-13-01', '2024-01-01T25:00', 'now', 20000]),
        ...[NAMES.gappy, NAMES.boolean, NAMES.city].map(without),
      ];
      expect(runScorer(newFolder(), model, format, bad)).toEqual(bad.map(() => null));
    });

    it('leaves out zero weights, and needs no column that has none', async () => {
      const sparse = await fit(rows, { lambda: 0.12 });
      expect(exportModel(sparse, format)).not.toMatch(/constructor|Paris|PARIS/);
      await expectSameAsPredict(sparse, format, [{ [NAMES.number]: '1.5' }]);
      await expectSameAsPredict(await fit(rows, { lambda: 10 }), format, [{ other: 1 }]);
    });
  });

  it('the TypeScript passes a strict type check, with and without weights', async () => {
    const folder = newFolder();
    writeFileSync(join(folder, 'full.ts'), exportModel(model, 'typescript'));
    writeFileSync(join(folder, 'empty.ts'), exportModel(await fit(rows, { lambda: 10 }), 'typescript'));
    writeFileSync(join(folder, 'words.ts'), exportModel((await fitCase(TERM_CASES.words)).model, 'typescript'));
    const flags = '--noEmit --strict --noUncheckedIndexedAccess --noUnusedLocals --noUnusedParameters --target es2020';
    const args = [resolve('node_modules/typescript/bin/tsc'), ...flags.split(' '), ...readdirSync(folder)];
    expect(execFileSync(process.execPath, args, { cwd: folder, encoding: 'utf8' })).toBe('');
  });
});

describe.each(SCORER_FORMATS)('the %s scorer', (format) => {
  it('takes 1,500 columns', async () => {
    const names = Array.from({ length: 1500 }, (_, j) => `x${j}`);
    const model = handModel(names.map((name, j) => [name, Math.sin(j) / 50]));
    await expectSameAsPredict(model, format, [Object.fromEntries(names.map((name, j) => [name, j % 3]))]);
  });
});

it('SQL refuses columns that differ only in case', () => {
  const model = handModel([
    ['PLAN', 1],
    ['plan', 1],
  ]);
  expect(() => exportModel(model, 'sql')).toThrow(/cannot tell the columns "PLAN", "plan" apart/);
});
