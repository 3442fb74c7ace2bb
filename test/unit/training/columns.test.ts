import { readFileSync } from 'node:fs';
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { EXPORT_FORMATS, exportModel } from '../../../src/engine/export/index.js';
import { parseModel, serializeModel } from '../../../src/engine/model/file.js';
import { predict as predictStream } from '../../../src/engine/model/predict.js';
import { featuresOf } from '../../../src/engine/model/weights.js';
import { Scorer } from '../../../src/engine/model/score.js';
import { numbersAt } from '../../../src/engine/table/cells.js';
import { spellValue } from '../../../src/engine/table/input.js';
import { readCell } from '../../../src/engine/table/readings.js';
import { predict } from '../../../src/index.js';
import { handModel } from '../../support/hand-model.js';
import { casePath, readPath, readText, train } from '../../support/train.js';

const fitCase = (name, options = {}) => train(readPath(casePath(name)), { testFraction: 0, ...options });
const none = { penalty: 'none' };
const logit = (p) => Math.log(p / (1 - p));

async function predictCase(model, name) {
  let output = '';
  for await (const piece of predictStream(model, [readFileSync(casePath(name))])) output += piece;
  const [, ...lines] = output.trim().split('\n');
  return lines.map((line) => Number(line.split(',').at(-1)));
}

/** A table whose cells are functions of the row's number. */
function madeUp(rowCount, columns) {
  const rows = Array.from({ length: rowCount }, (_, i) => Object.values(columns).map((cell) => cell(i)));
  return readText([Object.keys(columns), ...rows].join('\n'));
}
const fitMadeUp = (rowCount, columns, options = {}) =>
  train(madeUp(rowCount, { ...columns, y: columns.y ?? ((i) => Number(i % 7 < 3)) }), {
    target: 'y',
    independentRows: true,
    lambda: 0.01,
    testFraction: 0,
    ...options,
  });
const namesOf = (model) => featuresOf(model).map(({ name }) => name);

/** The share of pairs that the model orders rightly, over all rows of a case. */
async function aucOn(name, model) {
  const table = await readPath(casePath(name));
  const { logOdds } = new Scorer(model).score(table);
  const [low, high] = [0, 1].map((label) => [...logOdds].filter((_, row) => label === labelAt(table, row)));
  const wins = high.reduce((sum, a) => low.reduce((inner, b) => inner + (Math.sign(a - b) + 1) / 2, sum), 0);
  return wins / low.length / high.length;
}
const labelAt = ({ columns }, row) => numbersAt(columns.at(-1), Int32Array.of(row))[0];

describe("a number's blanks", () => {
  it('are a feature of their own', async () => {
    const { weight, note } = await fitCase('telling-blanks.csv', none);
    expect(weight('lactate=(missing)')).toBeCloseTo(4.154725, 5);
    expect(weight('lactate')).toBeCloseTo(-0.215692, 5);
    expect(note('missing-filled')).toMatch(/"lactate=\(missing\)".*--missing fill/);
    const { model } = await train(readPath(casePath('telling-blanks.csv')));
    expect(await aucOn('telling-blanks.csv', model)).toBeGreaterThan(0.86);
    expect(await aucOn('telling-blanks.csv', (await fitCase('telling-blanks.csv', none)).model)).toBeCloseTo(0.88, 2);
  });

  it('are only filled on request', async () => {
    const { weight } = await fitCase('blanks.csv', none);
    expect([weight('score'), weight('score=(missing)')]).toEqual([0.200759, 0.389208].map((w) => expect.closeTo(w, 5)));
    expect(namesOf((await fitCase('blanks.csv', { ...none, missing: 'fill' })).model)).toEqual(['score', 'other']);
  });

  it('need five rows, and share a feature with a column that is blank in the same rows', async () => {
    const blankIf = (test, step) => (i) => (test(i) ? '' : (i * step) % 23);
    const columns = {
      few: blankIf((i) => i < 4, 3),
      a: blankIf((i) => i % 5 === 0, 5),
      b: blankIf((i) => i % 5 === 0, 7),
      c: blankIf((i) => i % 6 === 1, 11),
      t: (i) => (i % 6 === 1 ? '' : 'uv'[(i >> 2) % 2]),
    };
    const { model, note } = await fitMadeUp(200, columns, { lambda: 0 });
    expect(namesOf(model)).toEqual(['few', 'a', 'a=(missing)', 'b', 'c', 't=v', 't=(missing)']);
    expect(note('collinear')).toBeUndefined();
  });

  it('do not spoil a fit without a penalty by being of one class by chance', async () => {
    const fit = (rows, lambda) => fitMadeUp(400, { x: (i) => (i % 7 === 5 && i < 7 * rows ? '' : i % 11) }, { lambda });
    expect((await fit(6, 0)).model.fit.converged).toBe(true);
    expect(namesOf((await fit(6, 0.01)).model)).toContain('x=(missing)');
    expect((await fit(40, 0)).note('separation')).toContain('x=(missing)');
  });
});

describe('codes for missing', () => {
  const codesOf = async (cell, options) => (await fitMadeUp(140, { x: cell }, options)).model.inputs[0].missingCodes;
  const among = (code, other) => (i) => (i % 10 === 3 ? code : other(i));

  it.each([
    ['minus-999.csv', 'missing-codes', /"score", -999 is read as missing/],
    ['sheet-errors.csv', 'error-values', /"score", 19 error values/],
  ])('make %s the same model as blanks.csv', async (name, code, message) => {
    const { weight, note } = await fitCase(name, none);
    expect([weight('score'), weight('score=(missing)')]).toEqual([0.200759, 0.389208].map((w) => expect.closeTo(w, 5)));
    expect(note(code)).toMatch(message);
    for (const options of [{}, { missing: 'drop' }]) {
      const [own, blank] = await Promise.all(
        [name, 'blanks.csv'].map((file) => train(readPath(casePath(file)), options)),
      );
      const parts = ({ model }) => [model.weights, model.test, model.nested];
      expect(parts(own)).toEqual(parts(blank));
    }
  });

  it.each([
    ['9999 among years', among(9999, (i) => 1990 + (i % 31)), [9999]],
    ['98 and 99 on a scale of five', (i) => [1, 2, 3, 4, 5, 98, 99, 3, 2][i % 9], [98, 99]],
    ['-9 among incomes', among(-9, (i) => (i % 37) * 1234), [-9]],
    ['-1 among days', among(-1, (i) => 1 + (i % 37)), [-1]],
    ['-999 among temperatures', among(-999, (i) => (i % 37) - 20), [-999]],
    ['an age of 99 among 90s', among(99, (i) => 90 + (i % 3)), undefined],
    ['a price of 99', among(99, (i) => [0, 9, 19][i % 3]), undefined],
    ['-1 beside 0 and 1', (i) => (i % 3) - 1, undefined],
    ['-1 as the end of a range', (i) => (i % 15) - 1, undefined],
    ['99 in a column of zeros', (i) => (i % 20 === 0 ? 99 : 0), undefined],
    ['-8 twice, as noise around zero', (i) => (i % 70 === 3 ? -8 : (i * 17) % 301), undefined],
    ['a lone 9999', (i) => (i === 5 ? 9999 : i % 9), undefined],
  ])('judge %s', async (_, cell, codes) => {
    expect(await codesOf(cell)).toEqual(codes);
  });

  it('are not found among consecutive numbers', async () => {
    await fc.assert(
      fc.asyncProperty(fc.integer({ min: -110, max: 110 }), fc.integer({ min: 2, max: 40 }), async (start, size) => {
        expect(await codesOf((i) => start + ((i * 41) % size))).toBeUndefined();
      }),
      {
        seed: 1,
        numRuns: 40,
        examples: [
          [94, 6],
          [-1, 30],
          [-9, 20],
          [-99, 8],
        ],
      },
    );
  });

  it('can be named, for all columns or one, or turned off', async () => {
    const fit = (missingCode) =>
      fitMadeUp(140, { a: among(-999, (i) => i % 9), b: (i) => (i % 9 === 0 ? 1 + (i % 4) : 0) }, { missingCode });
    const codes = async (missingCode) => (await fit(missingCode)).model.inputs.map((input) => input.missingCodes);
    expect(await codes(['none'])).toEqual([undefined, undefined]);
    expect(await codes([3, '4'])).toEqual([
      [3, 4],
      [3, 4],
    ]);
    expect(await codes(['b=0'])).toEqual([[-999], [0]]);
    expect((await fit(['b=0'])).feature('b=(missing)').mean).toBeCloseTo(124 / 140, 12);
    await expect(fit(['lots'])).rejects.toThrow(/missingCode/);
    await expect(fit(['c=0'])).rejects.toThrow(/no column "c"/);
  });

  it('leave the target and the time as they are', async () => {
    const columns = { t: (i) => (i < 4 ? -9 : i >> 1), x: (i) => (i * 5) % 11, y: (i) => (i % 7 < 3 ? -9 : 1) };
    const { model } = await fitMadeUp(140, columns, { time: 't', missingCode: [-9] });
    expect([model.classes.toSorted(), model.inputs[0].missingCodes]).toEqual([['-9', '1'], undefined]);
  });
});

describe("people's details", () => {
  const shared = (model) => [serializeModel(model), ...EXPORT_FORMATS.map(({ id }) => exportModel(model, id))].join();
  const x = (i) => (i * 5) % 11;

  it.each([{}, { independentRows: true }])('stay out of the model and its exports, with %o', async (options) => {
    const { model } = await fitCase('addresses.csv', { lambda: 0.001, ...options });
    expect(shared(model)).not.toContain('example.com');
    expect(model.inputs.map(({ name }) => name)).toEqual(['spend']);
  });

  it.each([
    ['a', (n) => `+44 20 7946 00${n}`],
    ['a', (n) => `(202) 555-01${n}`],
    ['a', (n) => `030 123456${n}`],
    ['a', (n) => `078-05-11${n}`],
    ['a', (n) => `DE893704004405320130${n}`],
    ['a', (n) => `Ann <ann${n}@example.org>`],
    ['lastName', (n) => `Smith${'abcdefghijklmnopqrstuvwxyz'[n - 10]}`],
  ])('are left out unless included: %s, case %#', async (name, detail) => {
    const columns = { [name]: (i) => detail(10 + (i % 15)), x };
    const { model, note } = await fitMadeUp(150, columns);
    expect(note('personal')).toMatch(/left out.*--include/);
    expect(shared(model)).not.toContain(detail(10));
    expect((await fitMadeUp(150, columns, { include: [name] })).note('personal-saved')).toContain(name);
  });

  it('are not seen in ranges, or in answers under such a name', async () => {
    const columns = { band: (i) => `${i % 3}0000-${i % 3}9999`, phone: (i) => ['own', 'shared'][i % 2] };
    expect((await fitMadeUp(150, columns)).model.inputs).toHaveLength(2);
  });

  it('are not quoted by notes, and scripts hold no folder', async () => {
    const rows = Array.from({ length: 80 }, (_, i) => `${i === 6 ? 73512345 : 50 + x(i)},${Number(i % 7 < 3)}`);
    const table = readText(`salary,y\n${rows.join('\n')}\n\nPrepared by Ann Smith\n`);
    for (const file of ['/home/ann/pay.csv', 'C:\\Users\\ann\\pay.csv', '../../ann/pay.csv']) {
      const { model, note } = await train(table, { lambda: 0.01, testFraction: 0 }, { file });
      expect(note('extreme-value')).toContain('data row 7 ');
      expect(note('footer-lines')).toContain('line 83');
      expect(shared({ ...model, data: { ...model.data, file: undefined } })).not.toMatch(/73512345|Smith/);
      for (const format of ['sklearn', 'glmnet']) expect(exportModel(model, format)).toMatch(/^DATA \S+ "pay.csv"$/m);
    }
  });
});

describe('cells that are numbers', () => {
  const kindOf = async (cell) => (await madeUp(120, { x: cell, y: (i) => i % 2 })).columns[0].kind;

  it('values beyond a limit are that limit, or missing on request', async () => {
    const { model, note } = await fitCase('below-limit.csv', none);
    expect(await aucOn('below-limit.csv', model)).toBeGreaterThan(0.785);
    expect(note('limit-read')).toMatch(/"crp", 116 values/);
    const written = readFileSync(casePath('below-limit.csv'), 'utf8');
    const fitWith = async (cell) =>
      (await train(readText(written.replaceAll('<0.5', cell)), { ...none, testFraction: 0 })).model.weights;
    const fitAs = async (options) =>
      (await train(readPath(casePath('below-limit.csv'), options), { ...none, testFraction: 0 })).model.weights;
    expect([model.weights, await fitAs({ asNumber: ['crp'] })]).toEqual([await fitWith('0.5'), await fitWith('0.5')]);
    expect(await fitAs({ beyondLimit: 'missing' })).toEqual(await fitWith(''));
  });

  it('a saved model in which words are missing goes on reading such values as missing', async () => {
    const model = handModel([['x', 1]]);
    model.inputs[0].wordsAreMissing = true;
    expect((await predict(model, [{ x: '<5' }]))[0].probability).toBe(0.5);
  });

  it('times of day are hours since midnight', async () => {
    const { model, weight, note } = await fitCase('clock.csv', none);
    expect(weight('time')).toBeCloseTo(0.343779, 5);
    expect(await aucOn('clock.csv', model)).toBeCloseTo(0.92, 2);
    expect(note('times-of-day')).toMatch(/"time".*--as-text/);
  });

  it('a time is spelled so that it reads as itself', () => {
    const input = { name: 'x', kind: 'time' };
    fc.assert(
      fc.property(fc.integer({ min: 0, max: 86_400 }), (seconds) => {
        expect(readCell(spellValue(input, seconds / 3600), 'time').values[0]).toBeCloseTo(seconds / 3600, 9);
      }),
      { seed: 1, examples: [[86_400], [3600], [0]] },
    );
  });

  it('bands and titres stay categories', async () => {
    expect(await kindOf((i) => ['<30', '>30', 'NO'][i % 3])).toBe('text');
    expect(await kindOf((i) => ['<30', '>30'][i % 2])).toBe('text');
    expect(await kindOf((i) => ['1', '2', '>2'][i % 3])).toBe('text');
    expect(await kindOf((i) => (i === 7 ? '1:160' : ['1:10', '1:20', '1:40'][i % 3]))).toBe('text');
  });
});

describe('whole numbers', () => {
  it('with leading zeros are categories', async () => {
    const { model, note } = await fitCase('zip-codes.csv', none);
    expect(await aucOn('zip-codes.csv', model)).toBeCloseTo(0.82, 2);
    expect(note('codes')).toMatch(/"area".*--as-number/);
    expect(model.inputs.map(({ kind }) => kind)).toEqual(['text', 'number']);
    expect((await readPath(casePath('zip-codes.csv'), { asNumber: ['area'] })).columns[0].kind).toBe('number');
  });

  it.each([
    ['ZIP', (i) => 60170 + (i % 9), 'text'],
    ['postal_code', (i) => `${60170 + (i % 9)}.0`, 'text'],
    ['productCode', (i) => i % 9, 'text'],
    ['area', (i) => (i === 50 ? '02134' : 60170 + (i % 9)), 'text'],
    ['count', (i) => (i === 50 ? '07' : i % 20), 'number'],
    ['lines_of_code', (i) => i % 9, 'number'],
    ['income by zip code', (i) => i % 9, 'number'],
    ['code', (i) => (i % 9) / 4, 'number'],
    ['music', (i) => i % 9, 'number'],
    ['rooms', (i) => i % 4, 'number'],
  ])('under the name %s, case %#', async (name, cell, kind) => {
    expect((await madeUp(120, { [name]: cell, y: (i) => i % 2 })).columns[0].kind).toBe(kind);
  });
});

describe('rare levels', () => {
  const town = (i) => (i < 140 ? ['Rome', 'Oslo'][i % 2] : `hamlet${'abcdefghijklmnopqrst'[i % 20]}`);

  it('are pooled without their names, and a new level joins them', async () => {
    const { model, note } = await fitMadeUp(
      200,
      { town, y: (i) => Number(i < 140 ? i % 7 < 2 : i % 4 > 0) },
      { lambda: 0 },
    );
    expect(namesOf(model)).toEqual(['town=Rome', 'town=(other)']);
    expect(serializeModel(model)).not.toContain('hamlet');
    expect(note('pooled-levels')).toMatch(/"town", 20 rare levels/);
    const scored = await predict(model, [{ town: 'hamleta' }, { town: 'Paris' }]);
    expect(scored.map(({ probability }) => probability)).toEqual([0.75, 0.75].map((p) => expect.closeTo(p, 6)));
  });

  it('are kept on request, and in a column of few levels', async () => {
    const count = async (columns, options) => namesOf((await fitMadeUp(200, columns, options)).model).length;
    expect(await count({ town }, { minLevelRows: 3 })).toBe(22);
    expect(await count({ town }, { include: ['town'] })).toBe(22);
    expect(await count({ town }, { penaltyFactor: [{ name: 'town=hamleta', factor: 2 }] })).toBe(4);
    expect(await count({ town: (i) => (i < 6 ? `hamlet${'abc'[i % 3]}` : 'Rome') })).toBe(4);
  });

  it('take the average effect where they are rare even together', async () => {
    const { model } = await fitMadeUp(
      200,
      { town: (i) => (i === 0 ? 'Tiny' : `town${'abcdefghijklm'[i % 13]}`) },
      { lambda: 0 },
    );
    expect(model.fit.converged).toBe(true);
    expect(namesOf(model).join()).not.toMatch(/Tiny|other/);
  });

  it('leave a column out if it has no others', async () => {
    const { note } = await fitMadeUp(60, { town: (i) => town(140 + i), x: (i) => (i * 5) % 11 });
    expect(note('rare-levels')).toMatch(/"town" left out/);
  });
});

it('a stray full stop or full-width letters make no new level', async () => {
  const sex = (i) => (i === 4 ? 'female.' : i === 5 ? 'ｍａｌｅ' : ['female', 'male'][i % 2]);
  const { model, note } = await fitMadeUp(60, { sex, y: (i) => Number(i % 2 === 0 || i % 3 === 0) });
  expect(model.inputs[0].levels).toEqual(['female', 'male']);
  expect(note('merged-levels')).toContain('"sex"');
  const [plain, ...strays] = await predict(
    model,
    ['male', 'male.', 'ＭＡＬＥ'].map((cell) => ({ sex: cell })),
  );
  expect(strays).toEqual([plain, plain]);
});

describe('an unknown level', () => {
  it("takes the column's average effect, as does a blank that training did not see", async () => {
    const { model } = await fitCase('two-levels.csv', none);
    const expected = [0.9, 0.1, 0.5, 0.5].map((probability) => expect.closeTo(probability, 6));
    expect(await predictCase(model, 'two-levels-new.csv')).toEqual(expected);
  });

  it('does so in a model of version 1', async () => {
    const model = parseModel(readFileSync(new URL('../model-file/version-1.logit.json', import.meta.url), 'utf8'));
    const { column } = featuresOf(model).find(({ level, weights }) => level && weights[0] !== 0);
    const own = featuresOf(model).filter((feature) => feature.column === column);
    const blanks = Object.fromEntries(model.inputs.map(({ name }) => [name, '']));
    const rows = ['never seen', own[0].level].map((level) => ({ ...blanks, [column]: level }));
    const [unknown, known] = (await predict(model, rows)).map(({ probability }) => logit(probability));
    const average = own.reduce((sum, { weights, mean }) => sum + weights[0] * mean, 0);
    expect(unknown - known).toBeCloseTo(average - own[0].weights[0], 9);
  });
});
