import fc from 'fast-check';
import { afterEach, expect, test, vi } from 'vitest';
import { Scanner } from '../../../src/engine/table/scanner.js';
import { contents, read, valuesOf } from './support.js';

afterEach(() => vi.restoreAllMocks());

const CELLS = [
  '1|-2|0|-0|007|12.50|3,5|1,234|.5|5.|-|1e3|0.12345678901234567|123456789012345678901',
  'NA|a|b|Total|#|é|ÿ|Ā|ā|😀|| | 7|7 | a|a b|\t',
  '"|""|"a"|"12|34"|"1,5"|" 8"|"a""b"| "a"|"a" |x"y',
].flatMap((cells) => cells.split('|'));
const files = fc
  .tuple(fc.integer({ min: 1, max: 4 }), fc.constantFrom(',', ';', '\t', ' ', '.', '-', '§'))
  .chain(([width, delimiter]) => {
    const rowsOf = (pool) => {
      const cell = fc.constantFrom(...pool);
      const row = fc.oneof(
        { arbitrary: fc.array(cell, { minLength: width, maxLength: width }), weight: 15 },
        fc.array(cell, { maxLength: 5 }),
      );
      return fc.array(row, { minLength: 2, maxLength: 8 });
    };
    return fc.record({
      rows: fc.array(fc.constantFrom(...CELLS), { minLength: 1, maxLength: 4 }).chain(rowsOf),
      header: fc.constant(['a', 'b', '1', 'é'].slice(0, width)),
      delimiter: fc.constant(delimiter),
    });
  });

test('a file reads the same whether its lines are scanned or parsed in full', async () => {
  let tables = 0;
  await fc.assert(
    fc.asyncProperty(files, async ({ rows, header, delimiter }) => {
      const text = [header, ...rows].map((cells) => cells.join(delimiter)).join('\n');
      const outcome = () =>
        read(text, { delimiter, header: true }).then(
          (table) => (tables++, [contents(table), table.notes, table.layout]),
          (error) => error.message,
        );
      const scanned = await outcome();
      vi.spyOn(Scanner.prototype, 'readLine').mockReturnValue(false);
      expect(scanned).toEqual(await outcome().finally(() => vi.restoreAllMocks()));
    }),
    { seed: 1, numRuns: 6000 },
  );
  expect(tables).toBeGreaterThan(3000);
});

test('a decimal of any length becomes the nearest double', async () => {
  const digits = (most) =>
    fc.array(fc.nat(9), { minLength: 1, maxLength: most, size: 'max' }).map((list) => list.join(''));
  const decimals = fc.oneof(
    fc
      .tuple(fc.constantFrom('', '-'), digits(15), digits(24))
      .map(([sign, whole, part]) => `${sign}${Number(whole)}.${part}`),
    fc.tuple(fc.nat(8), digits(19)).map(([zeros, part]) => `0.${'0'.repeat(zeros)}${part}`),
    fc.double({ min: 1e-4, max: 1e14, noNaN: true }).map(String),
    // Halfway between two doubles, or as close as 17 digits come.
    fc
      .tuple(fc.integer({ min: 0, max: 1e9 }), fc.nat(7))
      .map(([step, odd]) => `${2 ** 49 + step}.${String((2 * odd + 1) / 16).slice(2, 4)}`),
  );
  const cells = fc.sample(decimals, { seed: 1, numRuns: 100_000 });
  const table = await read(`x,y\n${cells.map((cell) => `${cell},k`).join('\n')}`);
  const values = valuesOf(table.columns[0], cells.length);
  expect(cells.filter((cell, row) => values[row] !== Number(cell))).toEqual([]);
});

test('words that share a slot, or differ only past Latin-1, stay apart', async () => {
  const words = [
    ...Array.from({ length: 5000 }, (_, at) => `w${at}`),
    'Aa1',
    'BB1',
    '東',
    '西',
    `${'x'.repeat(70)}a`,
    `${'x'.repeat(70)}b`,
  ];
  const cells = [...words, ...words.toReversed(), ...words];
  const table = await read(`v,w\n${cells.map((cell) => `${cell},${cell}!`).join('\n')}`);
  expect(contents(table).map(([, , values]) => values)).toEqual([cells, cells.map((cell) => `${cell}!`)]);
});
