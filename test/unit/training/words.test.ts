import fc from 'fast-check';
import { expect, it } from 'vitest';
import { WordIndex } from '../../../src/engine/features/word-index.js';
import { effectsOf } from '../../../src/engine/model/effects.js';
import { explainRow } from '../../../src/engine/model/explain.js';
import { seededRandom } from '../../../src/engine/random.js';
import { tableFromColumns } from '../../../src/engine/table/build.js';
import { EXPORT_FORMATS, exportModel, serializeModel } from '../../../src/index.js';
import { train } from '../../support/train.js';

const QUICK = { target: 'y', nested: false, folds: 4, lambdaCount: 20 };
const FILLERS = 'the a room was and we stayed hotel staff view with near town our night for two it had'.split(' ');

/** A review is liked where it says good, unless that is not good. */
function reviews(signature = () => '', extra = []) {
  const random = seededRandom(1);
  const pick = (items) => items[Math.floor(random() * items.length)];
  const verdicts = Array.from({ length: 400 }, () => pick(['good', 'Good!', 'not good', 'plain']));
  const filler = () => Array.from({ length: 3 }, () => pick(FILLERS)).join(' ');
  return tableFromColumns([
    ...extra,
    { name: 'review', values: verdicts.map((verdict, row) => `${filler()} ${verdict} ${filler()} ${signature(row)}`) },
    { name: 'y', values: verdicts.map((verdict) => Number(/^good/i.test(verdict))) },
  ]);
}

it('the index finds the rows that a regular expression does', () => {
  const text = fc
    .array(fc.constantFrom('to', 'top', 'go', ' ', ' ', ',', '£'), { maxLength: 9 })
    .map((parts) => parts.join('').replace(/ +/g, ' ').trim());
  const property = fc.property(
    fc.uniqueArray(text, { minLength: 1 }),
    fc.constantFrom('to', 'go', 'to go', 'go go', '£'),
    (levels, phrase) => {
      const codes = Int32Array.from([...levels.keys(), ...levels.keys()]);
      const pattern = new RegExp(phrase === '£' ? phrase : `\\b${phrase}\\b`);
      const expected = [...codes.keys()].filter((row) => pattern.test(levels[codes[row]]));
      expect([...new WordIndex({ kind: 'text', name: 'text', levels, codes }).rowsWith(phrase)]).toEqual(expected);
    },
  );
  fc.assert(property, { seed: 1, numRuns: 500 });
});

it.each(['l1', 'l2'])('free text is used at once where there is nothing else, under %s', async (penalty) => {
  const { model, test, weight } = await train(reviews(), { ...QUICK, penalty });
  expect(model.inputs).toEqual([{ name: 'review', kind: 'text', levels: [] }]);
  expect(test.scores.accuracy).toBe(1);
  expect(weight('"plain" in review')).toBeLessThan(0);
  expect(effectsOf(model)[0].labels.slice(0, 3)).toContain('plain');
  const { reasons, predicted } = explainRow(model, new Map([['review', 'NOT  good.']]));
  expect([predicted, reasons]).toEqual([
    0,
    [expect.objectContaining({ name: expect.stringMatching(/"not.* in review$/) })],
  ]);
});

it('beside other columns, free text is offered, and used on request', async () => {
  const table = reviews(undefined, [{ name: 'nights', values: Array.from({ length: 400 }, (_, row) => row % 7) }]);
  expect((await train(table, QUICK)).note('free-text')).toMatch(/"review" left out.*--as-words/);
  const { test, note } = await train(table, { ...QUICK, asWords: ['Review'], shape: 'pairs' });
  expect([test.scores.accuracy, note('free-text')]).toEqual([1, undefined]);
});

it("people's details and rare words reach no model and no export", async () => {
  const details = [
    'mail kerstin.holm@example.org',
    'call +44 7700 900123',
    'ring 07700900456',
    'or 617–432–9876',
    'or 646 - 321 - 7788',
    'or ٠٥٥١٢٣٤٥٦٧',
  ];
  const table = reviews((row) => (row < 4 ? 'signed Ottoline' : details[row % details.length]));
  const { model } = await train(table, { ...QUICK, penalty: 'l2', lambda: 0.01 });
  expect(model.terms[0].words).toEqual(expect.arrayContaining(['mail', 'call', 'ring']));
  for (const text of [serializeModel(model), ...EXPORT_FORMATS.map(({ id }) => exportModel(model, id))])
    expect(text).not.toMatch(/kerstin|holm|example|ottoline|\b(7700|900123|07700900456|9876|7788)\b|٠٥٥١/i);
});

it('one sentence with different endings is one text', async () => {
  const { columns } = reviews();
  const texts = Array.from(columns[0].codes, (code, row) =>
    row < 20 ? `my secret${'!'.repeat(row)}` : columns[0].levels[code],
  );
  const table = tableFromColumns([{ name: 'review', values: texts }, columns[1]]);
  expect((await train(table, { ...QUICK, lambda: 0.01 })).model.terms[0].words).not.toContain('secret');
});

it('a column of names is neither offered nor used unasked, and asking gets a warning', async () => {
  const named = reviews();
  named.columns[0].name = 'Name';
  await expect(train(named, QUICK)).rejects.toThrow(/Every other column \("Name"\) is left out/);
  expect((await train(named, { ...QUICK, asWords: ['Name'] })).note('personal-saved')).toContain('"Name"');
});

it('a word that only test rows have is not learned', async () => {
  const { model } = await train(reviews(), { ...QUICK, lambda: 0.01, independentRows: true });
  const isHeldOut = (row) => (Number.parseInt(model.data.heldOut[row >> 2], 16) >> (row % 4)) & 1;
  const marked = await train(
    reviews((row) => (isHeldOut(row) ? 'unseen' : '')),
    { ...QUICK, lambda: 0.01, independentRows: true },
  );
  expect(marked.model.terms).toEqual(model.terms);
});

it('SQL and R refuse words that they would take for one', async () => {
  const { model } = await train(
    reviews((row) => (row % 2 ? 'οδος' : 'οδοσ')),
    { ...QUICK, penalty: 'l2', lambda: 0.01 },
  );
  for (const format of ['sql', 'glmnet']) expect(() => exportModel(model, format)).toThrow(/cannot match predict/);
  expect(exportModel(model, 'python')).toContain('οδος');
});
