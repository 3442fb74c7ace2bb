import { expect, test } from 'vitest';
import { coefficientsOfPoint, describeCoefficient } from '../../../src/shared/coefficients.js';
import { twoSidedP } from '../../../src/engine/export/coefficients.js';
import { interval95 } from '../../../src/engine/model/intervals.js';
import { Listing } from '../../../src/engine/model/listing.js';
import { formatNumber, formatRatio } from '../../../src/shared/format.js';
import { filterRows, rowsAsText, sortRows } from '../../../webview/views/coefficient-rows.js';

const summary = {
  target: 'churn',
  classes: ['No', 'Yes'],
  positive: 'Yes',
  formula: {
    inputs: [
      { name: 'age', kind: 'number' },
      { name: '=a=b', kind: 'text', levels: ['x=y'] },
      { name: '__proto__', kind: 'boolean' },
    ],
    terms: ['number', 'levels', 'number'].map((kind, input) => ({ kind, inputs: [input] })),
    means: [0, 0, 0],
    scales: [4, 0.5, 0],
  },
};
const point = { indices: Int32Array.of(0, 1), values: Float32Array.of(2, -3) };
const list = coefficientsOfPoint(summary, point, 0, new Listing(summary.formula));
const names = (rows) => rows.map(({ name }) => name);

test('weights are in the columns’ own units, and each feature finds its column', () => {
  expect(list.rows.map(({ column, weight }) => [column, weight])).toEqual([
    ['age', 0.5],
    ['=a=b', -6],
    ['__proto__', 0],
  ]);
});

test('the sentence gives the odds ratio of a unit and of a standard deviation', () => {
  expect(describeCoefficient(list.rows[0], list)).toBe(
    'With all else equal, one more unit of age multiplies the odds of churn = Yes by 1.65. ' +
      'One standard deviation (4) multiplies them by 7.39.',
  );
  expect(describeCoefficient(list.rows[2], list)).toContain('a weight of zero');
});

test('rows sort by size or by sign, with empty cells last', () => {
  const value = (row) => row.weight || NaN;
  expect(names(sortRows(list.rows, { column: { value, bySize: true }, descending: true }))).toEqual([
    '=a=b=x=y',
    'age',
    '__proto__',
  ]);
  expect(names(sortRows(list.rows, { column: { value }, descending: true }))).toEqual(['age', '=a=b=x=y', '__proto__']);
  expect(names(sortRows(list.rows, { column: { value }, descending: false }))).toEqual([
    '=a=b=x=y',
    'age',
    '__proto__',
  ]);
});

test('rows filter by name in any case, and by being zero', () => {
  expect(names(filterRows(list.rows, ' AG', false))).toEqual(['age']);
  expect(names(filterRows(list.rows, '', true))).toEqual(['age', '=a=b=x=y']);
});

test('copied text escapes formulas, and never numbers', () => {
  const text = rowsAsText(list.rows, [{ title: 'Weight', value: (row) => row.weight }]);
  expect(text).toBe("Feature\tWeight\tAgainst\nage\t0.5\t\n'=a=b=x=y\t-6\t(reference)\n__proto__\t0\t");
});

// From Python's math.erfc(z / sqrt(2)).
test.each([
  [0, 1.0],
  [0.5, 0.6170750774519738],
  [-2, 0.04550026389635844],
  [2.99, 0.0027897744709845006],
  [3, 0.0026997960632601913],
  [6, 1.9731752900754024e-9],
  [20, 5.507248237212663e-89],
])('the P-value of z = %d', (z, expected) => {
  expect(twoSidedP(z) / expected).toBeCloseTo(1, 10);
});

test('a 95% interval ends where P is 0.05', () => {
  const [low, high] = interval95(1, 2);
  expect(low + high).toBeCloseTo(2, 12);
  expect(twoSidedP((high - 1) / 2)).toBeCloseTo(0.05, 12);
});

test('numbers keep the digits that matter', () => {
  expect([0, 1234.5, -0.012345, 2e-7, Infinity].map(formatNumber)).toEqual(['0', '1,230', '−0.0123', '2e-7', '∞']);
  expect([1, 1.00031, 0.95, 12.34].map(formatRatio)).toEqual(['1', '1.00031', '0.950', '12.3']);
});
