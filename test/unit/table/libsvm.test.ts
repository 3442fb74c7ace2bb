import { expect, test } from 'vitest';
import { serializeModel } from '../../../src/engine/model/file.js';
import { distinctValues } from '../../../src/engine/table/cells.js';
import { inputOf } from '../../../src/engine/table/input.js';
import { readMatchingTable } from '../../../src/engine/table/read.js';
import { train } from '../../support/train.js';
import { contents, namesOf, read, refusal } from './support.js';

test('reads labels and sparse columns', async () => {
  const table = await read('# made by hand\n-1\n+1 qid:4 4:2 1:0.5 # a remark\r\n\n-1\t1:-1e-2 2:0\n');
  expect(table.layout.format).toBe('libsvm');
  expect(contents(table)).toEqual([
    ['label', 'number', [-1, 1, -1]],
    ['feature1', 'number', [0, 0.5, -0.01]],
    ['feature2', 'number', [0, 0, 0]],
    ['feature4', 'number', [0, 2, 0]],
  ]);
  expect(table.columns[3]).toMatchObject({ rows: Int32Array.of(1) });
  expect(distinctValues(table.columns[3], 5)).toEqual(['0', '2']);
});

test('indexes may start at 0, and a column without zeros has none among its values', async () => {
  const table = await read('spam 0:1 1:3\nham 1:3\n');
  expect(namesOf(table)).toEqual(['label', 'feature0', 'feature1']);
  expect(distinctValues(table.columns[2], 5)).toEqual(['3']);
});

test('times of day are not LIBSVM', async () => {
  expect((await read('2024-01-05 10:30\n2024-01-06 11:30\n')).layout.format).toBe('csv');
  expect((await read('10:30,1\n11:30,0\n')).layout.format).toBe('csv');
});

test.each(['2:x', '2:', ':2', '2', '-2:1', '1:7', '2:1e999'])('refuses %s with its place', async (item) => {
  expect((await refusal(read(`1 1:1\n1 2:1\n0 1:1 ${item}\n`))).place).toEqual({ line: 3, column: 3 });
});

test("a second file gets the first one's columns, whichever indexes it has", async () => {
  const first = await read('1 1:1 3:1\n0 2:1\n');
  const table = await readMatchingTable([Buffer.from('0 1:5 9:1\n')], {
    inputs: first.columns.map((column) => inputOf(column)),
    allNames: namesOf(first),
    header: false,
  });
  expect(contents(table).map(([, , values]) => values)).toEqual([[0], [5], [0], [0]]);
  expect(table.notes[0].message).toContain('1 value');
});

test('hashed indexes cost only what occurs', async () => {
  const lines = Array.from({ length: 150 }, (_, row) => `${row % 2} ${(row % 2) + 1}:1 ${2 ** 24 - (row % 10)}:0.5`);
  const table = await read(lines.join('\n'));
  expect(namesOf(table)).toHaveLength(1 + 2 + 10);
  expect(namesOf(table).at(-1)).toBe('feature16777216');
  expect(serializeModel((await train(table, { lambda: 0.01 })).model).length).toBeLessThan(10_000);
});

test.each([
  ['1 1:1\n2 2:1\n1,2 3:1\n', 'libsvm-multi-label', /^Line 3.*multi-label/],
  ['1,2 3:1\n2,3,4 1:1 2:1\n0,1\n', 'libsvm-multi-label', /^Line 1.*multi-label/],
  ['1, 2 3:1\n2, 3 1:1 2:1\n', 'libsvm-multi-label', /^Line 1.*multi-label/],
  ['+1 cost:2 1:1\n-1 cost:0.5 2:1\n', 'libsvm-cost', /^Line 1, column 2.*"cost:"/],
  ['+1 qid:1 cost:2 1:1\n-1 qid:1 cost:1 2:1\n', 'libsvm-cost', /^Line 1, column 3/],
  ['+1 1:1 cost:2\n-1 2:1 cost:1\n', 'libsvm-cost', /^Line 1, column 3/],
])('refuses %j by name', async (text, code, message) => {
  expect(await refusal(read(text))).toMatchObject({ code, message: expect.stringMatching(message) });
});
