import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { DataError, predict } from '../../../src/index.js';
import { handModel } from '../../support/hand-model.js';
import { scratchFolders } from '../runner/scratch.js';
import { runScorer, SCORER_FORMATS } from './interpreters.js';

const newFolder = scratchFolders();
const oneOf = (...values) => fc.constantFrom(...values);
const joined = (...parts) => fc.tuple(...parts).map((texts) => texts.join(''));

const respelled = (texts) =>
  fc
    .tuple(
      texts,
      oneOf('toString', 'toUpperCase', 'toLowerCase'),
      oneOf('NFC', 'NFD'),
      oneOf(' ', '  ', '\u00a0', '\t ', '\r\n', ' \u202f '),
      oneOf('', ' ', '\u2003\t'),
    )
    .map(([text, recase, form, gap, pad]) => pad + text[recase]().normalize(form).replaceAll(' ', gap) + pad);
const WORDS = oneOf('', 'NA', 'n/a', '?', 'None', 'none', 'Nil', 'missing', 'other');
const CODES = joined(
  oneOf('', '0', '00', '-', '+'),
  oneOf('2', '5', '7', '4.5', '1.1', '20'),
  oneOf('', '', '.0', ',0', '.00', ',000', '0', '.', 'e0'),
);
const numbers = (mark) => joined(oneOf('', '-', '+'), oneOf('0', '1', '55', `0${mark}25`, `1${mark}5`, '1e-2'));

function oneInput(weights, settings) {
  const model = handModel([['x', weights]]);
  Object.assign(model.inputs[0], settings);
  return model;
}
const textModel = (levels, settings) =>
  oneInput(Object.fromEntries(levels.map((level, i) => [level, i / 4])), settings);
const numberModel = (settings) => oneInput(0.03, settings);

const PLACES = ['Rio', 'São Paulo', 'New  York City', 'İzmir', 'E\u0301cole [1]', 'Москва й', '한국', ''];
const GENOTYPES = ['AA', 'Aa', 'aa', 'É e', 'é e', ''];
const percents = (mark) => fc.oneof(joined(numbers(mark), oneOf('', '%', ' %')), WORDS);
const limits = joined(
  oneOf('', '<', '>', '<=', '≥', '≥=', '＜', '=', '<>'),
  oneOf('', ' '),
  fc.oneof(numbers('.'), WORDS),
);
const errors = fc.oneof(
  numbers('.'),
  joined(oneOf('#', '##', 'Err:', ''), oneOf('', 'a', 'имя', 'n/d', 'a b', '502', '#'), oneOf('', '!', '?')),
);
const times = joined(
  oneOf('0', '07', '12', '24', '25', '007', '９'),
  oneOf(':05', ':59', ':60', ':5'),
  oneOf('', '', ':30', ':30,5', ':61', '.5'),
  oneOf('', '', 'am', ' pm', ' m'),
);
const strays = joined(
  fc.oneof(oneOf('Rio', 'Ｒｉｏ', 'St', '7', '７', '8', '(other)', '#ref!'), WORDS),
  oneOf('', '.', '..', '．', ' .'),
);
const CASES = [
  ['places', textModel(PLACES), respelled(fc.oneof(oneOf(...PLACES), WORDS))],
  ['genotypes', textModel(GENOTYPES, { matchCase: true }), respelled(fc.oneof(oneOf(...GENOTYPES, 'aA'), WORDS))],
  [
    'codes',
    textModel(['5.0', '2', '007', '5', '4.50', '1.1', '2E1', '-2,0']),
    fc.oneof(respelled(CODES), oneOf(2, 5, 7, 4.5, 20, -2)),
  ],
  ['numbers', numberModel({}), respelled(fc.oneof(numbers('.'), WORDS))],
  ['numbers among words', numberModel({ wordsAreMissing: true }), respelled(fc.oneof(numbers('.'), WORDS))],
  ['pooled levels', textModel(['Rio', '007', 'St.', '(other)', ''], { pooled: true }), respelled(strays)],
  ['levels with a full stop', textModel(['Rio', 'Rio.', '007', 'ｒｉｏ', '']), respelled(strays)],
  [
    'escaped levels',
    textModel(['-ve', '+ve', "'tis", '=', '']),
    joined(oneOf('', "'", "' "), oneOf('-ve', '+VE', 'tis', '=', '-')),
  ],
  ['escaped numbers', numberModel({}), joined(oneOf('', "'"), numbers('.'))],
  ['limits', numberModel({}), respelled(limits)],
  ['limits among words', numberModel({ wordsAreMissing: true }), respelled(limits)],
  ['error values', numberModel({}), respelled(errors)],
  ['times', numberModel({ kind: 'time' }), respelled(times)],
  ['percentages', numberModel({ unit: '%' }), fc.oneof(percents('.'), oneOf(0.5, 55, 1.5))],
  ['percentages with commas', numberModel({ unit: '%', decimal: ',' }), fc.oneof(percents(','), oneOf(0.5, 55, 1.5))],
  ['percentages among words', numberModel({ unit: '%', wordsAreMissing: true }), percents('.')],
];

async function predicted(model, row) {
  try {
    const [{ probability }] = await predict(model, [row]);
    return expect.closeTo(probability, 10);
  } catch (error) {
    if (error instanceof DataError) return null;
    throw error;
  }
}

describe.each(CASES)('however %s are spelled', (_, model, cells) => {
  const rows = [...new Set(fc.sample(cells, { numRuns: 400, seed: 1 }))].map((x) => ({ x }));

  it.each(SCORER_FORMATS)('the %s scorer scores and refuses as predict does', async (format) => {
    const results = runScorer(newFolder(), model, format, rows);
    for (const [index, row] of rows.entries()) {
      expect(results[index]?.[1] ?? null, JSON.stringify(row)).toEqual(await predicted(model, row));
    }
    expect(new Set(results.map(String)).size).toBeGreaterThan(4);
  });
});
