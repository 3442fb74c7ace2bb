import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { distinctValues } from '../../../src/engine/table/cells.js';
import { contents, noteCodes, range, read, readColumn, refusal } from './support.js';

describe('numbers', () => {
  test.each(
    Object.entries({
      '.28': 0.28,
      '+5': 5,
      '007': 7,
      '-0.00': 0,
      '1e3': 1000,
      '1.25E-07': 1.25e-7,
      '1,5E+03': 1500,
      '1,234.5': 1234.5,
      '1.234,5': 1234.5,
      '1 234,5': 1234.5,
      "1'234.5": 1234.5,
      '12,34,567': 1234567,
      '1.234.567': 1234567,
      '$1,234': 1234,
      '-$5.10': -5.1,
      '($1,200.50)': -1200.5,
      '12,50 €': 12.5,
      'CHF 12.50': 12.5,
      '12.5-': -12.5,
      '−3': -3,
      '7.3%': 0.073,
      '1700000000.123': 1700000000.123,
      '0.1234567890123456789': 0.12345678901234568,
    }),
  )('%s', async (cell, value) => {
    expect(await readColumn([cell, '0'])).toMatchObject({ kind: 'number', cells: [value, 0] });
  });

  test('every decimal gets the double that JavaScript gives it', async () => {
    const double = fc.double({ min: -1e90, max: 1e90, noNaN: true }).map(String);
    const fixed = fc
      .tuple(fc.double({ min: -1e5, max: 1e5, noNaN: true }), fc.nat(18))
      .map(([x, places]) => x.toFixed(places));
    const short = fc
      .tuple(fc.integer({ min: -4e7, max: 4e7 }), fc.nat(9))
      .map(([x, places]) => (x / 10 ** places).toFixed(places));
    const columns = fc.oneof(...[double, fixed, short].map((cell) => fc.array(cell, { minLength: 1, maxLength: 6 })));
    await fc.assert(
      fc.asyncProperty(columns, async (cells) => {
        const table = await read(`v,w\n${cells.map((cell) => `${cell},${cell}`).join('\n')}`);
        const expected = cells.map((cell) => Number(cell) + 0);
        expect(contents(table).map(([, , values]) => values)).toEqual([expected, expected]);
      }),
      { seed: 1, numRuns: 500 },
    );
  });

  test('missing marks are missing', async () => {
    const marks = ['', ' ', 'NA', 'n/a', 'NaN', 'NULL', '?', '#N/A', '-', '.', 'None'];
    expect((await readColumn(['1', ...marks])).cells).toEqual([1, ...marks.map(() => NaN)]);
  });

  test('1,234 and 1.234 follow the evidence of the column, then of the file', async () => {
    expect((await readColumn(['1,234', '5.5'])).cells).toEqual([1234, 5.5]);
    expect((await readColumn(['1,234', '5,5'])).cells).toEqual([1.234, 5.5]);
    expect((await readColumn(['$1.234', '$5.000,25'])).cells).toEqual([1234, 5000.25]);
    expect((await readColumn(['1.234', '5'])).cells).toEqual([1.234, 5]);
    expect(contents(await read('a;b\n3.750;0,5\n950;1\n'))[0][2]).toEqual([3750, 950]);
  });

  test.each([
    ['1,234', ',', 1234, 1.234],
    ['1.234', ';', 1.234, 1234],
  ])('%s with no evidence needs the option', async (cell, delimiter, point, comma) => {
    const error = await refusal(readColumn(['5', cell], {}, delimiter));
    expect(error).toMatchObject({ code: 'ambiguous-number', place: { line: 3, column: 1 } });
    expect(error.message).toContain(cell);
    expect((await readColumn([cell], { decimal: '.' }, delimiter)).cells).toEqual([point]);
    expect((await readColumn([cell], { decimal: ',' }, delimiter)).cells).toEqual([comma]);
  });

  test.each(['Inf', '-infinity', '1e999', '1.5e+300', '9'.repeat(200)])('%s never gets through', async (cell) => {
    expect((await refusal(readColumn(['1', cell]))).message).toMatch(/infinite/);
    expect((await readColumn(['1', cell], { asNumber: ['v'] })).cells).toEqual([1, NaN]);
  });

  test('units are not mixed', async () => {
    expect((await refusal(readColumn(['$5', '€5']))).code).toBe('mixed-units');
    expect((await refusal(readColumn(['12%', '15']))).code).toBe('mixed-units');
    expect((await readColumn(['$5', 'USD 6', '7'])).cells).toEqual([5, 6, 7]);
  });
});

describe('words among numbers', () => {
  const numbers = range(20_000, (i) => String(i % 977));

  test.each([0, 150, 19_999])('one at row %i stops the read', async (row) => {
    const cells = numbers.with(row, 'twelve');
    const error = await refusal(readColumn(cells));
    expect(error).toMatchObject({ code: 'stray-value', place: { line: row + 2, column: 1 } });
    expect(error.message).toMatch(/"twelve".*--as-number v.*--as-text v/);
    const lenient = await readColumn(cells, { asNumber: ['v'] });
    expect([lenient.cells[row], noteCodes(lenient)]).toEqual([NaN, ['words-as-missing']]);
    expect((await readColumn(cells, { asText: ['v'] })).cells).toEqual(cells);
  });

  test('so does one word that often replaces a measurement', async () => {
    expect((await refusal(readColumn(range(100, (i) => (i % 3 ? 'unknown' : `${i}.5`))))).code).toBe('stray-value');
  });

  test('a few codes are categories, spelled as in the file', async () => {
    const cells = range(90, (i) => ['1.10', '1.1', '2,50', '01', '123456789.10', '5more'][i % 6]);
    const column = await readColumn(cells);
    expect([column.kind, column.cells, column.mixed]).toEqual(['text', cells, true]);
  });

  test('an option that names no column is refused', async () => {
    expect((await refusal(readColumn(['1'], { asText: ['nope'] }))).message).toContain('"nope"');
  });
});

describe('text and booleans', () => {
  test('NA is a country among countries, and missing among words', async () => {
    expect((await readColumn(['NA', 'US', 'DE', ''])).cells).toEqual(['NA', 'US', 'DE', '']);
    expect((await readColumn(['NA', 'MALE', 'FEMALE', '?', 'None'])).cells).toEqual(['', 'MALE', 'FEMALE', '', 'None']);
    expect((await readColumn(['+', '-'])).cells).toEqual(['+', '-']);
  });

  test('spellings of one level are shown in the commonest', async () => {
    const column = await readColumn(['são paulo', ' São Paulo', 'São Paulo ', 'Sa\u0303o\u00a0Paulo', 'Rio']);
    expect([column.levels, column.merged[0]]).toEqual([['Rio', 'São Paulo'], 'São Paulo']);
  });

  test.each([
    [
      ['Yes', 'no', 'YES', 'Yes', ''],
      [1, 0, 1, 1, NaN],
      ['no', 'Yes'],
    ],
    [
      ['TRUE', 'FALSE', 'NA'],
      [1, 0, NaN],
      ['FALSE', 'TRUE'],
    ],
    [
      ['N', 'Y', '1', '0'],
      [0, 1, 1, 0],
      ['N', 'Y'],
    ],
  ])('%j is boolean', async (cells, values, labels) => {
    const column = await readColumn(cells);
    expect(column).toMatchObject({ kind: 'boolean', cells: values, labels });
    expect(distinctValues(column, 2)).toEqual(labels);
  });

  test.each([[['t', 'n']], [['Y', '']], [['yes', 'no', 'maybe']], [['M', 'F']]])('%j is text', async (cells) => {
    expect((await readColumn(cells)).kind).toBe('text');
  });
});

describe('dates', () => {
  // 54 years with 13 leap days, then January and February of a leap year.
  const MARCH_15 = 54 * 365 + 13 + 31 + 29 + 14;

  test.each(
    Object.entries({
      '2024-03-15': 0,
      '2024/3/15': 0,
      '15/03/2024': 0,
      '3/15/24': 0,
      '15.03.2024': 0,
      '15-Mar-24': 0,
      '15 March 2024': 0,
      'Friday, March 15th, 2024': 0,
      '2024-03': -14,
      '2024-03-15 12:00': 0.5,
      '2024-03-15T06:00:00.000Z': 0.25,
      '2024-03-15T12:00:00+06:00': 0.25,
      '3/15/2024 6:00 PM': 0.75,
      '3/15/2024 12:00:00 AM': 0,
    }),
  )('%s', async (cell, days) => {
    expect(await readColumn([cell, ''])).toMatchObject({ kind: 'date', cells: [MARCH_15 + days, NaN] });
  });

  test('the order of day and month comes from evidence or the option', async () => {
    expect((await readColumn(['04/03/2024', '15/03/2024'])).cells[0]).toBe(MARCH_15 - 11);
    expect((await readColumn(['04/03/2024', '03/15/2024'])).cells[0]).toBe(MARCH_15 + 19);
    expect((await readColumn(['04/03/2024'], { dateOrder: 'dmy' })).cells[0]).toBe(MARCH_15 - 11);
    expect((await refusal(readColumn(['04/03/2024']))).message).toContain('--date-order');
    expect((await refusal(readColumn(['04/03/2024', '15/03/2024', '03/15/2024']))).code).toBe('ambiguous-date');
  });

  test('a day that does not exist is a stray, and versions are text', async () => {
    expect((await refusal(readColumn(['2024-02-28', '2024-02-29', '2024-02-30']))).place?.line).toBe(4);
    expect((await readColumn(['1.2.10', '1.3.11'])).kind).toBe('text');
  });
});

describe('memory', () => {
  test('short decimals take 32 bits, in a few shared buffers', async () => {
    const row = (i) => range(5000, (j) => ((i * 31 + j) / 1000 - 2).toFixed(3));
    const { columns } = await read(range(20, row).join('\n'));
    expect(columns.every((column) => column.kind === 'number' && column.values instanceof Float32Array)).toBe(true);
    const buffers = [...new Set(columns.map((column) => column.kind === 'number' && column.values.buffer))];
    expect(buffers).toEqual([expect.any(SharedArrayBuffer)]);
  });

  test('long numbers that start late, blocks apart, keep their rows', async () => {
    const values = range(40_001, (i) => (i > 17_000 && i % 7 === 0 ? i + Math.PI : i));
    expect(contents(await read(`a,b,c\n${values.map((v) => `${v},${-v - 1},1`).join('\n')}`)).slice(0, 2)).toEqual([
      ['a', 'number', values],
      ['b', 'number', values.map((v) => -v - 1)],
    ]);
  });
});
