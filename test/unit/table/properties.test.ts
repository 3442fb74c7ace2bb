import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { DataError } from '../../../src/engine/errors.js';
import { inputOf } from '../../../src/engine/table/input.js';
import { LIMITS } from '../../../src/engine/table/limits.js';
import { readMatchingTable, readTable } from '../../../src/engine/table/read.js';
import { contents, inChunks, namesOf, range, read, refusal } from './support.js';

const WORDS = ['red', 'dark blue', 'a,b', 'c;d', 'say "hi"', 'two\nlines', 'cr\r\nlf', 'é|😀', 'tab\there', ''];
const ROWS = 12;
const cellsOf = (cell) => fc.array(cell, { minLength: ROWS, maxLength: ROWS });
const numbers = cellsOf(fc.integer({ min: -1e6, max: 1e6 }).map((cents) => cents / 100));
const words = cellsOf(fc.constantFrom(...WORDS)).map((cells) => cells.with(0, 'red'));
const tables = fc
  .tuple(numbers, fc.array(fc.oneof(numbers, words), { minLength: 1, maxLength: 4 }))
  .map(([first, rest]) => [first, ...rest]);
const dialects = fc.record({
  delimiter: fc.constantFrom(',', ';', '\t', '|', ' '),
  lineEnd: fc.constantFrom('\n', '\r\n', '\r'),
  decimal: fc.constantFrom('.', ','),
  quoteAll: fc.boolean(),
  title: fc.boolean(),
  encoding: fc.constantFrom('utf8', 'utf16le'),
});
const chunkSizes = fc.array(fc.integer({ min: 1, max: 40 }), { minLength: 1 });

function save(columns, { delimiter, lineEnd, decimal, quoteAll, title, encoding }) {
  const spell = (cell) => {
    const text = typeof cell === 'number' ? String(cell).replace('.', decimal) : cell;
    const needsQuotes = quoteAll || /["\r\n\t]|^$/.test(text) || text.includes(delimiter);
    return needsQuotes ? `"${text.replaceAll('"', '""')}"` : text;
  };
  const rows = [columns.map((_, j) => `name${j}`), ...range(ROWS, (i) => columns.map((cells) => cells[i]))];
  const lines = [...(title ? ['Export'] : []), ...rows.map((cells) => cells.map(spell).join(delimiter))];
  return Buffer.from(`\ufeff${lines.join(lineEnd)}${lineEnd}`, encoding);
}

const outcome = (chunks, options = {}) =>
  readTable(chunks, options).then(
    (table) => ({ contents: contents(table), layout: table.layout, notes: table.notes }),
    (error) => {
      if (!(error instanceof DataError)) throw error;
      return { code: error.code };
    },
  );

test('a table survives any dialect, in any chunks', async () => {
  await fc.assert(
    fc.asyncProperty(tables, dialects, chunkSizes, async (columns, dialect, sizes) => {
      const table = await readTable(inChunks(save(columns, dialect), sizes));
      expect(contents(table)).toEqual(
        columns.map((cells, j) => [`name${j}`, typeof cells[0] === 'number' ? 'number' : 'text', cells]),
      );
    }),
    { seed: 1, numRuns: 1000 },
  );
});

test('the order of the rows changes no kind, level or value', async () => {
  const cell = fc.constantFrom(
    ...'1 0 2.50 1,234 7,5 NA na US us yes No 2024-01-05 01/02/2024 13/02/2024 $4 x'.split(' '),
  );
  const columns = fc
    .array(cell, { minLength: 1, maxLength: 3 })
    .chain((pool) => fc.array(fc.constantFrom(...pool), { minLength: 1 }));
  await fc.assert(
    fc.asyncProperty(columns, async (cells) => {
      const readIn = (order) =>
        outcome([Buffer.from(`v;w\n${order.map((text) => `${text};1`).join('\n')}`)], { header: true });
      const [forward, backward] = [await readIn(cells), await readIn(cells.toReversed())];
      if ('contents' in backward) backward.contents[0][2].reverse();
      expect(backward).toEqual(forward);
    }),
    { seed: 2, numRuns: 1000 },
  );
});

describe('a damaged file gives a table or a named error, whatever the chunks', () => {
  const insertions = [
    '"',
    '""',
    ',',
    ';',
    ' ',
    '\t',
    '\n',
    '\r',
    ':',
    '#',
    '-',
    '.',
    'e999',
    '99999999',
    '\0',
    'é',
    '\ufeff',
    'NaN',
  ];
  const mutations = fc.array(
    fc.record({
      at: fc.nat(),
      removed: fc.oneof(fc.nat(3), fc.nat(300)),
      inserted: fc.oneof(
        { arbitrary: fc.constantFrom(...insertions).map((text) => Buffer.from(text)), weight: 9 },
        fc.uint8Array({ maxLength: 2 }),
      ),
    }),
    { minLength: 1, maxLength: 6 },
  );

  test.each([
    [
      'CSV',
      `x,when,cost,ok,note\n${range(9, (i) => `${i}.5,2024-01-1${i},"$1,20${i}",${i % 2 ? 'yes' : 'no'},"a ""b""\nc"\n`).join('')}`,
    ],
    ['CSV without a header', range(9, (i) => `${i},25;${i * 7};-1\r\n`).join('')],
    ['LIBSVM', range(9, (i) => `${i % 2 ? '+1' : '-1'} 1:0.${i} ${i + 2}:1e-3 14:-2\n`).join('')],
  ])('%s', async (_, text) => {
    await fc.assert(
      fc.asyncProperty(mutations, chunkSizes, async (changes, sizes) => {
        let bytes = Buffer.from(text);
        for (const { at, removed, inserted } of changes) {
          const start = at % (bytes.length + 1);
          bytes = Buffer.concat([bytes.subarray(0, start), inserted, bytes.subarray(start + removed)]);
        }
        const [whole, chunked] = [await outcome([bytes]), await outcome(inChunks(bytes, sizes))];
        if (!('contents' in whole)) {
          expect(chunked).toHaveProperty('code');
          return;
        }
        expect(chunked).toEqual(whole);
        // Predicting is told the columns' kinds, and must find the same values.
        const table = await readTable([bytes]);
        const like = {
          inputs: table.columns.map((column) => inputOf(column)),
          allNames: namesOf(table),
          header: table.layout.header,
        };
        expect(contents(await readMatchingTable([bytes], like))).toEqual(whole.contents);
        expect(new Set(whole.contents.map(([name]) => name)).size).toBe(whole.contents.length);
        expect(
          whole.contents
            .flatMap(([, , cells]) => cells)
            .filter((cell) => typeof cell !== 'string' && !Number.isNaN(cell) && !(Math.abs(cell) <= LIMITS.magnitude)),
        ).toEqual([]);
      }),
      { seed: 3, numRuns: 1000 },
    );
  });
});

describe('input past a limit is refused before it is all read', () => {
  async function refusalOfEndless(start, piece) {
    const source = { bytes: 0, closed: false };
    function* endless() {
      try {
        yield Buffer.from(start);
        for (const bytes = Buffer.from(piece.repeat(10_000)); ; source.bytes += bytes.length) yield bytes;
      } finally {
        source.closed = true;
      }
    }
    const error = await refusal(readTable(endless()));
    expect(source.closed).toBe(true);
    return { error, bytes: source.bytes };
  }

  test('an unclosed quote', async () => {
    const { error, bytes } = await refusalOfEndless('a,b\n1,2\n3,"4\n', '5,6\n');
    expect(error).toMatchObject({ code: 'unclosed-quote', place: { line: 3, column: 2 } });
    expect(bytes).toBeLessThan(2 * LIMITS.cellLength);
  });

  test('one endless line', async () => {
    const { error, bytes } = await refusalOfEndless('a,b\n', '1,');
    expect(error).toMatchObject({ code: 'too-large', place: { line: 2 } });
    expect(bytes).toBeLessThan(1.1 * LIMITS.lineLength);
  });

  test.each([
    ['a long cell', `a,b\n1,${'x'.repeat(LIMITS.cellLength + 1)}\n`, /cell/],
    ['too many columns', '1,'.repeat(LIMITS.columns + 1), /columns/],
    ['a huge LIBSVM index', '1 1:1 5000000000:1\n', /index can be at most/],
  ])('%s', async (_, text, message) => {
    expect(await refusal(read(text))).toMatchObject({ code: 'too-large', message: expect.stringMatching(message) });
  });
});
