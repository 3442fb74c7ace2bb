import { describe, expect, it } from 'vitest';
import { parseModel, predict, serializeModel, train } from '../../../src/index.js';
import { handModel } from '../../support/hand-model.js';

const logOdds = async (model, cells) =>
  (
    await predict(
      model,
      cells.map((x) => ({ x })),
    )
  ).map(({ probability: p }) => +Math.log(p / (1 - p)).toFixed(4) + 0);
const csv = (header, rows) => Buffer.from([header, ...rows].join('\n'));
const EXACT = { target: 'y', penalty: 'none', testFraction: 0, threads: 1 };

/** Code i has odds of i + 1 to 1. */
const withOdds = (codes) =>
  csv(
    'x,y',
    codes.flatMap((code, i) => [...Array(5 * (i + 1)).fill(`${code},1`), ...Array(5).fill(`${code},0`)]),
  );
const logs = (...odds) => odds.map((value) => +Math.log(value).toFixed(4));
const noteOf = ({ notes }, code) => notes.find((note) => note.code === code);

describe('codes that differ in letter case alone', () => {
  it.each([[['AA', 'Aa', 'aa']], [['B/B', 'B/b', 'b/b']], [['AaBb', 'AABb', 'aabb']]])(
    'are kept apart where they are genotypes: %s',
    async (codes) => {
      const model = parseModel(serializeModel((await train(withOdds([...codes, 'NA']), EXACT)).model));
      expect(await logOdds(model, [...codes, 'na', null])).toEqual(logs(1, 2, 3, 4, 4));
      expect(noteOf(model, 'case-only')).toBeUndefined();
    },
  );

  it('are classes of their own, in a test file too', async () => {
    const rows = (codes) =>
      csv(
        'x,y',
        Array.from({ length: 30 }, (_, i) => `${i % 7},${codes[i % codes.length]}`),
      );
    const { model, test } = await train(rows(['AA', 'Aa', 'aa']), { ...EXACT, test: rows(['AA', 'aa']) });
    expect(model.classes).toEqual(['AA', 'Aa', 'aa']);
    expect(test.confusion.map((row) => row.reduce((a, b) => a + b))).toEqual([15, 0, 15]);
  });

  it.each([[['a', 'A', 'b']], [['xY12', 'XY12', 'z']], [['Abc', 'ABC']]])(
    'get a warning where they may be one or two, and an option settles it: %s',
    async (codes) => {
      const merged = (await train(withOdds(codes), EXACT)).model;
      expect(noteOf(merged, 'case-only')).toMatchObject({
        warning: true,
        message: expect.stringMatching(/"x".*--match-case/),
      });
      const apart = (await train(withOdds(codes), { ...EXACT, matchCase: ['x'] })).model;
      expect(await logOdds(apart, codes.slice(0, 2))).toEqual(logs(1, 2));
      expect(noteOf(apart, 'case-only')).toBeUndefined();
    },
  );

  it('are one level where they are words', async () => {
    const { model } = await train(withOdds(['No', 'NO', 'no', 'Maybe', 'MAYBE']), EXACT);
    expect(await logOdds(model, ['nO', 'maybe'])).toEqual(logs(6 / 3, 9 / 2));
    expect([noteOf(model, 'case-only'), noteOf(model, 'merged-levels').warning]).toEqual([undefined, undefined]);
  });
});

describe('a code that a spreadsheet has rewritten', () => {
  it('finds its level, unless training saw that very spelling', async () => {
    const model = handModel([['x', { 2: 1, '007': 2, '3.0': 3, '4.50': 4, 5: 5, '5.0': 6, 1.1: 7, '2E1': 8 }]]);
    expect(await logOdds(model, ['2.0', '2,00', 7, '3', '4.5', '5', '5.0'])).toEqual([1, 1, 2, 3, 4, 5, 6]);
    const average = expect.closeTo(0.2 * 36, 9);
    expect(await logOdds(model, ['2,000', '1.10', '20'])).toEqual([average, average, average]);
  });

  it.each(['2.0', '2,0'])('finds its class in a test file: %s', async (two) => {
    const rows = (last) =>
      csv(
        'x;y',
        Array.from({ length: 30 }, (_, i) => `${i % 7};${['1', '3+', last][i % 3]}`),
      );
    const { test } = await train(rows('2'), { ...EXACT, test: rows(two) });
    expect(test.confusion.map((row) => row.reduce((a, b) => a + b))).toEqual([10, 10, 10]);
  });
});

it('text in objects is read with the decimal mark of training, and numbers as they are', async () => {
  const model = handModel([['x', 1]]);
  model.inputs[0].decimal = ',';
  expect(await logOdds(model, ['1,500', 1.234, 2.5e-7])).toEqual([1.5, 1.234, 0]);
  const rows = ['1,500', 2.125, '1,500', 2.125].map((x, i) => ({ x, y: i >> 1 }));
  expect((await train(rows, { ...EXACT, decimal: ',' })).model.features[0].mean).toBeCloseTo((1.5 + 2.125) / 2, 12);
});

it('only a column that is used gets a note on how it was read', async () => {
  const file = csv(
    'x,ticket,y',
    Array.from({ length: 90 }, (_, i) => `${['1', '2', '3+'][i % 3]},${i % 4 ? i * 7 : `PC ${i}`},${i % 2}`),
  );
  const { message } = noteOf((await train(file, EXACT)).model, 'mixed-column');
  expect(message).toMatch(/dates: "x"\./);
});
