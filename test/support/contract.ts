// A training file for every kind of input and of term.
import { readFileSync } from 'node:fs';
import { expect } from 'vitest';
import { Encoding } from '../../src/engine/features/encoding.js';
import { RowSubset } from '../../src/engine/features/row-subset.js';
import { parseModel, serializeModel } from '../../src/engine/model/file.js';
import { parseTrainOptions } from '../../src/engine/options.js';
import { prepare } from '../../src/engine/preparation/prepare.js';
import { seededRandom } from '../../src/engine/random.js';
import { NewtonSolver } from '../../src/engine/solvers/newton/solver.js';
import { toOwnUnits } from '../../src/engine/solvers/objective.js';
import { readTable } from '../../src/engine/table/read.js';
import { casePath, train } from './train.js';

/** Each column is a list of cells to draw from. The last column is the target. */
function drawn(columns, { classes = 2, delimiter = ',' } = {}) {
  const random = seededRandom(classes);
  const pick = (items) => items[Math.floor(random() * items.length)];
  const all = { ...columns, y: ['a', 'b', 'c'].slice(0, classes) };
  const rows = [Object.keys(all), ...Array.from({ length: 120 }, () => Object.values(all).map(pick))];
  return fileOf(rows, delimiter, (cell) => `"${cell.replaceAll('"', '""')}"`);
}

function fixture(name, delimiter) {
  const lines = readFileSync(casePath(name), 'utf8').trim().split(/\r?\n/);
  return fileOf(
    lines.map((line) => line.split(delimiter)),
    delimiter,
    String,
  );
}

function fileOf([names, ...rows], delimiter, quote) {
  const write = (cells) => [names, ...cells].map((line) => `${line.map(quote).join(delimiter)}\n`).join('');
  return {
    text: write(rows),
    write,
    rows: rows.map((row) => Object.fromEntries(names.map((name, j) => [name, row[j]]))),
  };
}

const cells = (text) => text.split('|');
const PLAIN = cells('1.5|-2|3e-1|+4|.5|7.|12|0||NA');
const COLOURS = cells('red|Red|green|dark  blue|');
const DAYS = cells('2024-01-05|2024-02-29T08:30:15.25Z|2024-03-01 23:59|2024-01-20T01:00:00-05:30|2024/2/3|2024-04|');
const MIXED = { x: PLAIN, colour: COLOURS, paid: cells('yes|no|'), day: DAYS, 'Age ': cells('20|31|45|?') };

/**
 * `inputs` is what training must settle, and `bad` has cells that every reader must refuse. `unknown` has cells with
 * which every feature of their column takes its mean.
 */
export const INPUT_CASES = {
  'plain numbers': {
    ...drawn({ x: PLAIN }),
    inputs: [{ kind: 'number' }],
    bad: { x: cells('abc|12%|none|1e999|1.2.3|0x10') },
  },
  percentages: {
    ...drawn({ x: cells('48%|5 %|-2.5%|120%|0.3|') }),
    inputs: [{ unit: '%' }],
    bad: { x: cells('48|48 kg') },
  },
  measures: {
    ...fixture('measures.csv', ';'),
    inputs: [{ unit: '%' }, { unit: 'kg' }, {}],
    bad: { rate: ['48'], weight: ['132 lb', '60%'] },
  },
  currencies: {
    ...drawn({ x: cells('$1,200|$5.50|($300)|-$20|$(7)|USD 40|$   15|(5)|90-|') }),
    inputs: [{ unit: '$' }],
    bad: { x: cells('€5|$5$|--5') },
  },
  'thousands marks': {
    ...drawn({ x: cells("1,095|12,345.5|1'200|2 500|1,23,456|3\u202f000|17|") }),
    inputs: [{ kind: 'number' }],
    bad: { x: cells('1,23,4|12 34') },
  },
  'decimal commas': {
    ...drawn({ x: cells('1,5|1,095|1.095|2.000,25 €|−3,25|') }, { delimiter: ';' }),
    inputs: [{ decimal: ',', unit: '€' }],
    bad: { x: cells('1,2,3|5 kr.') },
  },
  'words as missing': {
    ...drawn({ x: cells('1|2.5|<5|unknown|none|3 kg|4 lb|50%|12abc|') }),
    options: { asNumber: ['x'] },
    inputs: [{ wordsAreMissing: true }],
  },
  'codes for missing, and error values': {
    ...drawn({
      x: cells('1.5|2|7|-999|-999.0|9,999|#DIV/0!|#WERT!|#¿NOMBRE?|#Н/Д|#NV|####|Err:502'),
      z: cells('0|0|1|2.5|999.9'),
      paid: cells('yes|no|#N/B'),
      day: cells('2024-01-05|2024-02-29|#VALEUR!'),
      colour: cells('red|#1|#REF!|#ЗНАЧ!|'),
    }),
    inputs: [
      { missingCodes: [-999, 9999] },
      { missingCodes: [999.9] },
      { kind: 'boolean' },
      { kind: 'date' },
      { levels: ['#1', 'red', ''] },
    ],
    bad: { x: cells('#5|#no way!') },
  },
  'values beyond a limit': {
    ...drawn({ x: cells('1|2|3|4|5|6|7|8|9|10|11|12|13|<0.5|< 0.25|<=-1|≤0.1|>1,000.5|≥ 20|＜２') }),
    inputs: [{ kind: 'number' }],
    bad: { x: cells('<|<<5|=5|5<|<low|<5%') },
  },
  'values beyond a limit as missing': {
    ...drawn({ x: cells('1|2|3|4|5|6|7|8|9|10|11|12|13|<0.5|≥ 20') }),
    options: { beyondLimit: 'missing' },
    inputs: [{ beyondLimit: 'missing' }],
    bad: { x: ['<low'] },
  },
  'times of day': {
    ...drawn({ x: cells('22:34|5:09|00:00|24:00|12:15 AM|12:15pm|9:05:30 PM|07:08:09.25|07:08:09,5|１０：３０||NA') }),
    inputs: [{ kind: 'time' }],
    bad: { x: cells('25:00|7:60|7:5|7|noon|7:00:00.|2024-01-05 10:00') },
  },
  'full-width digits': {
    ...drawn({ x: cells('１２|３．５|－７|１，２００．５|4|ＮＡ'), day: cells('２０２４／１／５|2024-03-01') }),
    inputs: [{ kind: 'number' }, { kind: 'date' }],
    bad: { x: ['１２ａ'] },
  },
  booleans: {
    ...drawn({ x: cells('true|FALSE|Yes|no|1|0|') }),
    inputs: [{ kind: 'boolean' }],
    bad: { x: cells('maybe|2') },
  },
  'ISO dates': {
    ...drawn({ x: DAYS }),
    inputs: [{ kind: 'date' }],
    bad: { x: cells('01/02/2024|2023-02-30|2024-13-01|2024-01-01T25:00|now|20000') },
  },
  'two date orders': {
    ...fixture('two-date-orders.csv', ','),
    inputs: [{ dateOrder: 'dmy' }, { dateOrder: 'mdy' }],
    bad: { eu: ['31/31/2024'] },
  },
  'named months and times': {
    ...drawn({
      x: cells(
        '5 Jan 2024|March 3rd, 2024|Mon, 12 Feb 2024 10:30:00 GMT|01-AUG-24|Sept. 2024|Jul 4 2024 9:05 PM|21st August 2024|',
      ),
    }),
    inputs: [{ kind: 'date' }],
    bad: { x: cells('5 Foo 2024|31 Feb 2024') },
  },
  text: {
    ...drawn({
      place: cells('École|ÉCOLE|e\u0301cole|New\u2003York|new york|(missing)|İzmir|ΟΔΟΣ|?|'),
      country: cells('NA|DE|de|FR|'),
      gene: cells('AA|Aa|aa|'),
      code: cells('007|2|2.0|12|1.10|x1'),
    }),
    options: { asText: ['code'] },
    inputs: [
      { levels: expect.arrayContaining(['(missing)']) },
      { levels: expect.arrayContaining(['NA']) },
      { matchCase: true },
      { kind: 'text' },
    ],
  },
  'whole numbers that are codes': {
    ...drawn({ area: cells('00501|02134|60177|'), zipCode: cells('10|20|30') }),
    inputs: [{ levels: ['00501', '02134', '60177', ''] }, { levels: ['10', '20', '30'] }],
    unknown: { area: cells('502|60178'), zipCode: cells('15|') },
  },
  'pooled levels': {
    ...drawn({
      town: [
        ...Array(40).fill('Rome'),
        ...Array(30).fill('7'),
        ...Array.from({ length: 40 }, (_, i) => `village ${i}`),
        '(Other)',
        '8',
      ],
    }),
    inputs: [{ levels: ['7', 'Rome', '(other)'], pooled: true }],
    unknown: { town: cells('|NA|#REF!') },
  },
  'stray full stops and full-width letters': {
    ...drawn({ sex: cells('female|female.|ＦＥＭＡＬＥ|Male．|male|n.a.|..'), grade: cells('a|a.|ａ|b') }),
    options: { matchCase: ['grade'] },
    inputs: [
      { levels: [expect.any(String), expect.any(String), ''] },
      { levels: expect.arrayContaining(['a', 'a.', 'ａ']) },
    ],
    unknown: { sex: cells('male..|.male'), grade: cells('b.|ｂ') },
  },
  'levels without blanks': {
    ...drawn({ sex: cells('female|male'), size: cells('1|2|3+') }),
    inputs: [{ levels: ['female', 'male'] }, { kind: 'text' }],
    unknown: { sex: cells('M||NA'), size: cells('4|?') },
  },
  'blanks everywhere, and a padded name': { ...drawn(MIXED), inputs: [{}, {}, {}, {}, { name: 'Age' }] },
  'a threshold': { ...drawn(MIXED), options: { threshold: 0.42 }, inputs: [{}, {}, {}, {}, {}] },
  'several classes': {
    ...drawn(MIXED, { classes: 3 }),
    inputs: [{}, {}, {}, {}, {}],
    bad: { x: ['abc'], day: ['soon'] },
  },
};

const REVIEWS = cells(
  "Good, not bad!|not good|Not good.|so ＧＯＯＤ|goodness|c++ *and* [more]|Très\u00a0BON…|TRÈS bon|bad|not, good?|'-5€|?|N/A|",
);
const TERM_FILE = drawn({ x: PLAIN, z: cells('1|2|3|'), colour: COLOURS, review: REVIEWS }, { classes: 3 });
const byHand = (...terms) => ({
  ...TERM_FILE,
  terms,
  options: { asWords: ['review'] },
  bad: { x: ['abc'] },
  unknown: { colour: ['mauve'] },
});
const x = { kind: 'number', inputs: [0] };

export const TERM_CASES = {
  number: INPUT_CASES['plain numbers'],
  levels: { ...drawn({ colour: COLOURS }), options: { penalty: 'none', lambda: undefined } },
  missing: INPUT_CASES['plain numbers'],
  curve: byHand(x, {
    kind: 'curve',
    inputs: [0],
    spans: [
      [-1, 1.5],
      [1.5, 8],
    ],
  }),
  pair: byHand(
    {
      kind: 'pair',
      inputs: [0, 1],
      boxes: [
        [
          [1.5, true],
          [2, false],
        ],
        [
          [0.3, false],
          [1, true],
        ],
      ],
    },
    {
      kind: 'pair',
      inputs: [2, 0],
      boxes: [
        [
          [2, true],
          [0, true],
        ],
        [
          [3, false],
          [4, false],
        ],
      ],
    },
  ),
  words: byHand(x, { kind: 'words', inputs: [3], words: cells('good|not good|c|*|[|?|€|très bon') }),
};

const learned = (options) => ({ ...byHand(), terms: undefined, options: { exclude: ['review'], ...options } });
const DATED = drawn({ day: cells('2024-01-05|2024-01-20|2024-02-29|2024-03-15|2024-04-01|'), flag: cells('yes|no|') });

/** Those of `TERM_CASES` that training learns only on request, as it learns them. */
export const LEARNED_CASES = {
  curve: learned({ curve: ['x', 'z'] }),
  pair: learned({
    pair: [
      ['x', 'colour'],
      ['z', 'x'],
    ],
  }),
  'pair of a date and a boolean': { ...DATED, options: { curve: ['day'], pair: [['day', 'flag']] } },
  words: learned({ exclude: [], asWords: ['review'], minLevelRows: 1 }),
};

const LAMBDA = 0.05;

/** The case's model, saved and opened again, and the design of its rows. */
export async function fitCase({ text, options: own, terms }) {
  const options = { target: 'y', penalty: 'l2', lambda: LAMBDA, testFraction: 0, ...own };
  const table = await readTable([Buffer.from(text)], own);
  const { model } = await train(table, options);
  const { training, inputs, split } = prepare(table, parseTrainOptions(options));
  if (!terms) return { model: parseModel(serializeModel(model)), design: training.encoding.design() };

  const design = new Encoding({ inputs: model.inputs, terms }, new RowSubset(inputs, split.train)).design();
  const solution = new NewtonSolver({ ...training.problem, design }, { l1Ratio: 0 }).solve(LAMBDA);
  const { intercepts, weights } = toOwnUnits(design, solution);
  const lists = Object.entries({ intercepts, weights, means: design.means, scales: design.scales });
  const fitted = { ...model, terms, ...Object.fromEntries(lists.map(([name, list]) => [name, [...list]])) };
  return { model: parseModel(serializeModel({ ...fitted, standardErrors: undefined })), design };
}
