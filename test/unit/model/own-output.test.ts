import fc from 'fast-check';
import { expect, test } from 'vitest';
import { predict } from '../../../src/engine/model/predict.js';
import { csvLine } from '../../../src/engine/table/write.js';
import { handModel } from '../../support/hand-model.js';
import { bytesOf, contents, read } from '../table/support.js';

const model = handModel([['+test', { '-ve': -1, '+ve': 2, '=a,b': 3, é: 4 }]]);

async function score(bytes, options = {}, by = model) {
  const prediction = predict(by, [bytesOf(bytes)], options);
  let text = '';
  for await (const piece of prediction) text += piece;
  return { text, notes: prediction.notes, last: text.match(/0\.\d+$/gm) };
}

test.each([
  ['no mark', Buffer.from('+test\né\n'), undefined, ''],
  ['the mark of UTF-8', Buffer.from('\ufeff+test\né\n'), undefined, '\ufeff'],
  ['the mark of UTF-16', Buffer.from('\ufeff+test\né\n', 'utf16le'), undefined, '\ufeff'],
  ['another encoding', Buffer.from('+test\né\n', 'latin1'), 'windows-1252', '\ufeff'],
])('an input with %s is marked for Excel, and scores the same again', async (_, bytes, encoding, mark) => {
  const first = await score(bytes, { encoding });
  expect(first.text.startsWith(`${mark}'+test,prediction,probability\né,`)).toBe(true);
  expect((await score(first.text, { encoding })).last).toEqual(first.last);
  expect(Number(first.last[0])).toBeCloseTo(1 / (1 + Math.exp(-4)), 12);
});

test('escaped cells are counted, and are the same levels when scored again', async () => {
  const first = await score('+test,note\n-ve,-1\n+ve,"it\'s,\'-x"\n"=a,b",@me\n');
  expect(first.notes).toEqual([{ code: 'escaped-cells', message: expect.stringContaining('5 cells') }]);
  const second = await score(first.text);
  expect(second.last.map(Number)).toEqual([-1, 2, 3].map((z) => expect.closeTo(1 / (1 + Math.exp(-z)), 12)));
  expect(second.notes.map(({ code }) => code)).toEqual(['output-renamed', 'escaped-cells']);
});

test('a model whose names and levels kept their apostrophes still finds them', async () => {
  const { last } = await score("'+test\n'-ve\n", {}, handModel([["'+test", { "'-ve": -1 }]]));
  expect(Number(last[0])).toBeCloseTo(1 / (1 + Math.E), 12);
});

test('training reads escaped cells as the cells that they were', async () => {
  const cell = fc.string({ unit: fc.constantFrom("'", '-', '+', '=', '@', 'v', ' ', '\t', ',') });
  const property = fc.asyncProperty(fc.array(cell, { minLength: 1 }), async (cells) => {
    const rows = [['n', '-x', 'lab'], ...cells.map((text, row) => [`${row}`, text, row === 1 ? '-nan' : '2'])];
    const tableOf = async (lineOf) => contents(await read(rows.map(lineOf).join('\n'), { delimiter: ',' }));
    expect(await tableOf((row) => csvLine(row))).toEqual(await tableOf((row) => `"${row.join('","')}"`));
  });
  await fc.assert(property, { seed: 1 });
});
