import { expect, test } from 'vitest';
import { UsageError } from '../../../src/engine/errors.js';
import { tableFromColumns } from '../../../src/engine/table/build.js';
import { csvLine } from '../../../src/engine/table/write.js';
import { contents } from './support.js';

test('quotes only what needs it', () => {
  expect(csvLine(['a b', 'c,d', 'say "hi"', 'x\ny', '', 0.1])).toBe('a b,"c,d","say ""hi""","x\ny",,0.1');
  expect(csvLine(['1,5', 'a;b'], ';')).toBe('1,5;"a;b"');
});

test.each(['=1+1', '+A1', '-A1', '@SUM(A1)', ' =A1', '-1+2'])('escapes the formula %s', (text) => {
  expect(csvLine([text])).toBe(`'${text}`);
});

test.each([-1.5, '-1.5', '+3', '-1e-7', ' -2', '-$5', '-12%', '-'])('leaves the number %s alone', (cell) => {
  expect(csvLine([cell])).toBe(String(cell));
});

test('builds a table from values in memory', () => {
  const x = { name: 'x', values: [0.1, NaN, 3] };
  expect(contents(tableFromColumns([x, { name: 'k', values: ['b', '', ' b'] }]))).toEqual([
    ['x', 'number', [0.1, NaN, 3]],
    ['k', 'text', ['b', '', 'b']],
  ]);
  for (const bad of [x, { name: 'y', values: [1] }, { name: 'y', values: [1, 2, Infinity] }]) {
    expect(() => tableFromColumns([x, bad])).toThrow(UsageError);
  }
});
