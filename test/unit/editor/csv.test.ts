import fc from 'fast-check';
import { expect, test } from 'vitest';
import { headOf } from '../../../src/extension/csv/head.js';
import { RecordFinder } from '../../../src/extension/csv/record-finder.js';
import { explainRecord } from '../../../src/extension/csv/record.js';
import { handModel } from '../../support/hand-model.js';

const model = handModel([
  ['fee', 1],
  ['plan', { 'a;b': 1 }],
]);
const linesOf = (text) => text.split(/(?<=\n)/);
const explain = (head, record) =>
  explainRecord(model, { lines: linesOf(head), given: {}, record: linesOf(record), line: 500 });

test('columns are found under a title, in another order and another letter case', () => {
  const head = headOf({ lines: linesOf('Export of May\n\nPLAN;id;Fee\nnone;1;2\nnone;2;3\n'), given: {} }, model);
  expect(head).toMatchObject({ delimiter: ';', start: { line: 3 }, names: ['plan', 'id', 'fee'], complete: true });
  expect(headOf({ lines: linesOf('fee,id\n1,2\n'), given: {} }, model).complete).toBe(false);
});

test('a row is read as predict would read it in this file, or refused', () => {
  expect(explain('fee;plan\n2,5;none\n3,5;none\n4,5;none\n', '1.250;"a;b"').logOdds).toEqual([1251]);
  expect(explain('fee;plan\n2.5;none\n', '1.250;none').logOdds).toEqual([1.25]);
  expect(explain('fee;plan\n2;none\n', '1.250;none').logOdds).toEqual([1.25]);
  expect(explain('fee;plan\n2,5;none\n', '1.250;none').refusal).toMatch(/"1.250" in "fee" may have a decimal mark/);
  expect(explain('fee;plan\n2;none\n', 'lots;none').refusal).toMatch(/"lots" in "fee" is not a number/);
});

test.each(['', 'fee;plan', '# remark', 'Total;9', '1;none;extra', '1;"open'])('%j is no row', (record) => {
  expect(explain('fee;plan\n2;none\n3;none\n', record)).toBeNull();
});

test('every line is traced to its record', async () => {
  const quoted = fc
    .string({ unit: fc.constantFrom('a', '"', ',', ' ', '\n') })
    .map((text) => `"${text.replaceAll('"', '""')}"`);
  const record = fc.array(fc.oneof(quoted, fc.constantFrom('', '12', '5" nail', 'six"')), { minLength: 1 });
  const property = fc.asyncProperty(fc.array(record, { minLength: 1 }), async (records) => {
    const texts = records.map((cells) => cells.join(',').split('\n'));
    const lines = texts.flat();
    const finder = new RecordFinder((line) => lines[line], lines.length, ',');
    let first = 0;
    for (const { length } of texts) {
      for (let line = first; line < first + length; line++) {
        expect(await finder.around(line)).toEqual([first, first + length - 1]);
      }
      first += length;
    }
  });
  await fc.assert(property, { seed: 1, numRuns: 300 });
});

test('a row of units has no hover, unless training took it for data', () => {
  const lines = linesOf('fee;plan\nEUR;\n2;none\n3;none\n');
  const hover = (line, given = {}) => explainRecord(model, { lines, given, record: [lines[line - 1]], line });
  expect([hover(2), hover(3).logOdds]).toEqual([null, [2]]);
  expect(hover(2, { headerRows: 1 }).refusal).toMatch(/not a number/);
  expect(hover(3, { headerRows: 3 })).toBeNull();
});

test('a stray quote joins no lines of a tab-separated file', async () => {
  const lines = ['fee\tplan', '1\t"open', '2\tshut"', '3\t"two', 'lines"', '4\tnone'];
  const finder = new RecordFinder((line) => lines[line], lines.length, '\t', 2);
  const found = [];
  for (const line of lines.keys()) found.push((await finder.around(line)).join());
  expect(found).toEqual(['0,0', '1,1', '2,2', '3,4', '3,4', '5,5']);
  expect(explain('fee\tplan\n2\tnone\n', '1\t"open').logOdds).toEqual([1 + 0.2]);
});
