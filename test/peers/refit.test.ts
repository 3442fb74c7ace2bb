import { spawnSync } from 'node:child_process';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { describe, expect, it } from 'vitest';
import { exportModel, train } from '../../src/index.js';
import { peer } from '../../scripts/peers.js';
import { fitCase, INPUT_CASES, LEARNED_CASES, TERM_CASES } from '../support/contract.js';
import { samplePath } from '../support/shared.js';
import { workbook } from '../support/workbook.js';
import { numbersCsv } from '../unit/runner/built.js';
import { scratchFolders } from '../unit/runner/scratch.js';
import { AWKWARD_OPTIONS, awkwardRows, csvOf, NAMES } from '../unit/export/awkward.js';

const newFolder = scratchFolders();
const PROGRAMS = { sklearn: peer('python'), glmnet: peer('Rscript') };

const [two, three] = [2, 3].map((classCount) => csvOf(awkwardRows(classCount)));
const penguins = readFileSync(samplePath('penguins.csv'), 'utf8');
const european = `\uFEFFPenguins of Palmer\r\n\r\n${penguins.replaceAll(',', ';').replaceAll('.', ',').replaceAll('\n', '\r\n')}`;
const awkward = (options) => ({ ...AWKWARD_OPTIONS, lambda: 0.01, ...options });
const factors = (factor) => [
  { name: NAMES.city, factor },
  { name: `${NAMES.code}=007`, factor: 3 },
];

const CASES = [
  ['more columns than rows', numbersCsv(60, 150), { lambda: 0.05 }],
  ['the defaults', readFileSync(samplePath('breast-cancer.csv'), 'utf8'), {}],
  ['curves and pairs', readFileSync(samplePath('frost.csv'), 'utf8'), { shape: 'pairs', lambda: 0.003 }],
  ['the penguins', penguins, { target: 'species', lambda: 0.02 }],
  ['text, dates and missing values', two, awkward({ seed: -5 })],
  ['three classes and the elastic net', three, awkward({ l1Ratio: 0.3 })],
  [
    'row weights, balanced, with L2 factors',
    three,
    awkward({ penalty: 'l2', weights: 'weight', balanced: true, penaltyFactor: factors(0.5) }),
  ],
  ['L1 factors, dropping incomplete rows', two, awkward({ missing: 'drop', penaltyFactor: factors(0.5) })],
  [
    'no penalty, one column and no header',
    numbersCsv(200, 2).replace(/.*\n/, ''),
    { penalty: 'none', exclude: ['column2'] },
  ],
  [
    'one class against the rest, in a European file',
    european,
    { target: 'species', positive: 'Adelie', lambda: 0.02, testFraction: 0.5 },
  ],
];
const GLMNET_ONLY = [
  ['a column forced in', two, awkward({ penaltyFactor: factors(0) })],
  ['grouped classes', penguins, { target: 'species', exclude: ['island', 'sex'], grouped: true, lambda: 0.02 }],
];

const trained = async (text, options) => (await train(Buffer.from(text), { ...options, threads: 1 })).model;

function expectRefit({ code, run }) {
  const { stdout, stderr } = run();
  expect(code).not.toContain('NOT THE SAME MODEL');
  expect(Number(/Largest difference.*: (\S+)/.exec(stdout)?.[1]), stderr).toBeLessThan(1e-4);
}

function script(format, text, model) {
  const folder = newFolder();
  const data = join(folder, 'data.csv');
  writeFileSync(data, text);
  const code = exportModel(model, format);
  writeFileSync(join(folder, 'refit'), code);
  const run = () => spawnSync(PROGRAMS[format], ['refit'], { cwd: folder, encoding: 'utf8' });
  return { code, data, run };
}

describe.each([
  ['sklearn', CASES],
  ['glmnet', [...CASES, ...GLMNET_ONLY]],
])('the %s script', (format, cases) => {
  it.each(cases)('refits the model: %s', async (_, text, options) => {
    expectRefit(script(format, text, await trained(text, options)));
  });

  it.each([INPUT_CASES, TERM_CASES, LEARNED_CASES].flatMap(Object.entries))('reads and refits %s', async (_, file) => {
    expectRefit(script(format, file.text, (await fitCase(file)).model));
  });

  it('finds the training rows of a model from version 1, which does not mark them', async () => {
    const model = await trained(two, awkward({ missing: 'drop', weights: 'weight' }));
    expectRefit(script(format, two, { ...model, data: { ...model.data, heldOut: undefined } }));
  });

  const places = (names) =>
    ['place,y', ...Array.from({ length: 60 }, (_, i) => `${names[i % 3]},${Number(i % 7 < 2 + (i % 3))}`)].join('\r\n');
  const utf16 = Buffer.from(`\uFEFF${places(['Köln', '東京', 'Rio'])}`, 'utf16le');
  it.each([
    ['UTF-16 LE with a byte-order mark', utf16, undefined],
    ['UTF-16 BE with a byte-order mark, whatever was chosen', Buffer.from(utf16).swap16(), 'windows-1252'],
    ['UTF-16 without one', utf16.subarray(2), 'utf-16le'],
    // ①, 表 and 東京. Only Windows has the first, and the second ends in the byte of a backslash.
    ['Shift JIS', Buffer.from(places(['\x87\x40', '\x95\x5c', '\x93\x8c\x8b\x9e']), 'latin1'), 'shift_jis'],
    ['Windows 1252', Buffer.from(places(['\x80', 'K\xf6ln', 'Rio']), 'latin1'), 'windows-1252'],
  ])('reads %s', async (_, bytes, encoding) => {
    expectRefit(script(format, bytes, await trained(bytes, { encoding, lambda: 0.01 })));
  });

  it('reads Windows Korean', async () => {
    const bytes = Buffer.from(places(['\x8c\x63\xb9\xe6', '\xbc\xad\xbf\xef', 'Rio']), 'latin1');
    expectRefit(script(format, bytes, await trained(bytes, { encoding: 'euc-kr', lambda: 0.01 })));
  });

  it.each([
    ['gzip', gzipSync(utf16)],
    ['tabs without quoting', places(['"Rio', '5" disk', 'Oslo']).replaceAll(',', '\t')],
    ['a row of units', numbersCsv(60, 2).replace('\n', '\nkg,cm,\n')],
  ])('reads a file with %s', async (_, bytes) => {
    expectRefit(script(format, bytes, await trained(bytes, { lambda: 0.01 })));
  });

  it('asks for the CSV of a workbook, and reads that', async () => {
    const text = places(['Köln', '東京', 'Rio']);
    const rows = text.split('\r\n').map((line) => line.split(','));
    const refit = script(format, text, await trained(workbook({ Data: rows }), { lambda: 0.01 }));
    expect(refit.code).toContain('first save the table as CSV');
    expectRefit(refit);
  });

  it('stops if the data has changed', async () => {
    const text = numbersCsv(200, 2);
    const { data, run } = script(format, text, await trained(text, { lambda: 0.01, testFraction: 0 }));
    writeFileSync(data, text.replace('\n', '\n1'));
    expect(run()).toMatchObject({
      status: 1,
      stderr: expect.stringContaining('not the rows that the model was trained on'),
    });
  });
});

it.each([
  ...GLMNET_ONLY.map((row) => ['sklearn', ...row]),
  ['glmnet', 'grouped levels', two, awkward({ grouped: true })],
])('the %s script says that it cannot express %s', async (format, _, text, options) => {
  expect(exportModel(await trained(text, options), format)).toMatch(/^# NOT THE SAME MODEL: /m);
});
