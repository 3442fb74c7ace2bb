import fc from 'fast-check';
import { expect, test } from 'vitest';
import { noteCodes, range, read, refusal, valuesOf } from './support.js';

const textsOf = async (text) => {
  const table = await read(text, { matchCase: ['text'] });
  return valuesOf(
    table.columns.find(({ name }) => name === 'text'),
    table.rowCount,
  );
};
const LAYOUTS = [
  ['n\ttext', (cell, row) => `${row}\t${cell}`],
  ['text\tn', (cell, row) => `${cell}\t${row}`],
  ['n\ttext\tm', (cell, row) => `${row}\t${cell}\t1`],
];

test.each(LAYOUTS)('without quoting, each line under %j is a row', async (header, lineOf) => {
  const cell = fc.constantFrom('plain', '"open', 'shut"', '"', '"so" he said', 'a "b" c', '5" nail');
  const property = fc.asyncProperty(fc.constantFrom(0, 3, 250), fc.array(cell), async (lead, others) => {
    const cells = [...range(lead, () => 'plain'), ...others, 'plain'];
    expect(await textsOf([header, ...cells.map(lineOf)].join('\n'))).toEqual(cells);
  });
  await fc.assert(property, { seed: 1 });
});

test.each(LAYOUTS)('with quoting, cells under %j hold line ends and tabs', async (header, lineOf) => {
  const cell = fc.constantFrom('plain', 'a\nb', 'a\r\n\r\nc', 'a\td', 'say "hi"\nthen "bye"');
  const property = fc.asyncProperty(fc.array(cell, { minLength: 1 }), async (cells) => {
    const quoted = cells.map((text) => (text === 'plain' ? text : `"${text.replaceAll('"', '""')}"`));
    expect(await textsOf([header, ...quoted.map(lineOf)].join('\n'))).toEqual(cells);
  });
  await fc.assert(property, { seed: 1 });
});

test('a quoted header settles a cell that looks like two rows, and an unclosed quote is then an error', async () => {
  expect(await textsOf('"n"\t"text"\n1\t"a\n2\tb"\n')).toEqual(['a\n2\tb']);
  expect((await refusal(read('"n"\t"text"\n1\t"a"\n2\t"b\n'))).code).toBe('unclosed-quote');
});

test('quotes in two cells of a line do not join them, and a note says so', async () => {
  const table = await read('a\tb\tn\nx\ty\t1\n"\t"\t2\n');
  expect([valuesOf(table.columns[1], 2), noteCodes(table), table.layout.unquoted]).toEqual([
    ['y', '"'],
    ['unquoted'],
    true,
  ]);
});

test('the first line may hold a quote that never closes', async () => {
  expect((await read(`1\t"open\n${'2\tplain\n'.repeat(300)}`)).rowCount).toBe(301);
});

test('a first message is not taken for a header', async () => {
  const rows = 'ham\tSee you at noon\nspam\tWin a prize now\nham\tOn my way\n';
  expect([(await read(rows)).rowCount, (await read(`spam\ttext\n${rows}`)).rowCount]).toEqual([3, 3]);
});
