import fc from 'fast-check';
import { expect, test } from 'vitest';
import { cellSpans, likelyDelimiter } from '../../../src/extension/files/cell-spans.js';
import { encodingLabel } from '../../../src/extension/files/encodings.js';

const cellsOf = (text, delimiter) => cellSpans(text, delimiter).map((span) => text.slice(...span));

test('cell spans undo the joining of plain and quoted cells', () => {
  const quoted = fc
    .string({ unit: fc.constantFrom('a', '"', ',', ';', '\n') })
    .map((text) => `"${text.replaceAll('"', '""')}"`);
  const cells = fc.array(fc.oneof(quoted, fc.constantFrom('', '12', ' a ', '5" nail')), { minLength: 1 });
  fc.assert(
    fc.property(cells, fc.constantFrom(',', ';', '\t'), (record, delimiter) => {
      expect(cellsOf(`${record.join(delimiter)}\r\nnext`, delimiter)).toEqual(record);
    }),
    { seed: 1 },
  );
});

test('a run of spaces is one separator', () => {
  expect(cellsOf('  1   2 3', ' ')).toEqual(['1', '2', '3']);
});

test('the likely delimiter ignores quoted text', () => {
  expect(likelyDelimiter('"a,b,c,d";1,5;x')).toBe(';');
});

test('UTF-8 needs no option', () => {
  expect(['utf8', 'utf8bom'].map(encodingLabel)).toEqual([undefined, undefined]);
});
