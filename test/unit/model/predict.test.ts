import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { predict } from '../../../src/engine/model/predict.js';
import { explainRow } from '../../../src/engine/model/explain.js';
import { Scorer } from '../../../src/engine/model/score.js';
import { csvLine } from '../../../src/engine/table/write.js';
import { noteCodes, range, read, refusal } from '../table/support.js';

const sigmoid = (z) => 1 / (1 + Math.exp(-z));

/** The log-odds are 2x - 1, plus 3 for plan Pro and -2 for a missing plan. The average plan adds 1.25. */
const MODEL = {
  target: 'left',
  classes: ['no', 'yes'],
  inputs: [
    { name: 'x', kind: 'number' },
    { name: 'plan', kind: 'text', levels: ['basic', 'Pro', ''] },
  ],
  terms: [
    { kind: 'number', inputs: [0] },
    { kind: 'levels', inputs: [1] },
  ],
  intercepts: [-1],
  weights: [2, 0, 3, -2],
  means: [0.25, 0.375, 0.5, 0.125],
  data: { columns: ['x', 'plan', 'left'], header: true },
};
const oneColumn = (kind, style = {}) => ({
  ...MODEL,
  inputs: [{ name: 'x', kind, ...style }],
  terms: MODEL.terms.slice(0, 1),
  intercepts: [0],
  weights: [1e-4],
  means: [0],
});
const THREE = {
  ...oneColumn('number'),
  classes: ['a', 'b', 'c'],
  intercepts: [0, 0, 0],
  weights: [0, Math.log(2), Math.log(5)],
};
const SPARSE = {
  ...MODEL,
  target: 'label',
  inputs: [1, 2].map((index) => ({ name: `feature${index}`, kind: 'number' })),
  terms: [0, 1].map((input) => ({ kind: 'number', inputs: [input] })),
  weights: [1, -3],
  means: [0.5, 0.5],
  data: { columns: ['label', 'feature1', 'feature2'], header: false },
};
const rowOf = (cells) => new Map(Object.entries(cells));

async function run(model, text, options = {}) {
  const prediction = predict(model, [Buffer.from(text)], options);
  let output = '';
  for await (const piece of prediction) output += piece;
  const lines = output.split('\n').slice(0, -1);
  return { ...prediction, output, lines, last: lines.slice(1).map((line) => Number(line.split(/[,;]/).at(-1))) };
}

describe('a scorer', () => {
  test('fills numbers, matches levels, and counts new ones', async () => {
    const scores = new Scorer(MODEL).score(await read('plan,x\nPRO,1\nbasic,\n?,0\ntrial,2\ntrial,0\n'));
    expect([...scores.logOdds]).toEqual([4, -0.5, -3, 4.25, 0.25]);
    expect([...scores.probabilities.subarray(0, 2)]).toEqual([sigmoid(-4), sigmoid(4)]);
    expect([...scores.unseen]).toEqual([['plan', { rows: 2, levels: ['trial'] }]]);
  });

  test('scores chosen rows of sparse columns', async () => {
    const table = await read('1 1:2\n1 2:1\n0\n0 1:4 2:nan\n');
    expect([...new Scorer(SPARSE).score(table, Int32Array.of(1, 2, 3)).logOdds]).toEqual([-4, -1, 1.5]);
  });

  test('the softmax is right, and does not overflow', async () => {
    const { probabilities } = new Scorer(THREE).score(await read('x\n1\n1e9\n-1e9\n'));
    expect([...probabilities]).toEqual([1 / 8, 2 / 8, 5 / 8, 0, 0, 1, 1, 0, 0].map((p) => expect.closeTo(p, 14)));
  });
});

describe('explainRow', () => {
  test('shares are measured from the training average', () => {
    const { reasons, baseline, logOdds, predicted } = explainRow(
      MODEL,
      new Map(Object.entries({ x: '2', plan: ' pro' })),
    );
    expect(reasons.map(({ name, shares }) => [name, ...shares])).toEqual([
      ['x', 3.5],
      ['plan=Pro', 1.5 + 0.25],
    ]);
    expect([baseline, logOdds, predicted]).toEqual([[0.75], [6], 1]);
  });

  test('says which cells it could not use, and refuses what predict refuses', () => {
    expect(explainRow(MODEL, rowOf({ x: '', plan: 'trial' }))).toMatchObject({ unseen: ['plan'], logOdds: [0.75] });
    expect(explainRow(MODEL, new Map()).missing).toEqual(['x', 'plan']);
    expect(() => explainRow(MODEL, rowOf({ x: 'lots' }))).toThrow(/"lots" in "x" is not a number/);
    const date = rowOf({ x: '02/01/1970' });
    expect(() => explainRow(oneColumn('date'), date)).toThrow(/may start with the day or the month/);
    const model = oneColumn('date', { dateOrder: 'mdy' });
    expect(explainRow(model, date).logOdds).toEqual([model.intercepts[0] + 31 * model.weights[0]]);
  });

  test('agrees with training and predicting on every spelling', async () => {
    const x = fc.oneof(
      fc.constantFrom('', 'NA', '$1.50', '(2)', '-0.25', '1,5', '1e-2'),
      fc.double({ min: -9, max: 9, noNaN: true }).map(String),
    );
    await fc.assert(
      fc.asyncProperty(x, fc.constantFrom('basic', ' PRO', 'n/a', 'new'), async (number, plan) => {
        const text = `x,plan\n"${number}",${plan}\n0,basic\n`;
        const { probabilities, baseline, reasons, logOdds } = explainRow(
          MODEL,
          new Map(Object.entries({ x: number, plan })),
        );
        expect((await run(MODEL, text)).last[0]).toBe(probabilities[1]);
        expect(new Scorer(MODEL).score(await read(text)).probabilities[1]).toBe(probabilities[1]);
        expect(reasons.reduce((sum, { shares }) => sum + shares[0], baseline[0])).toBeCloseTo(logOdds[0], 12);
      }),
      { seed: 1 },
    );
  });
});

describe('predict', () => {
  test('matches by name, keeps the values, and escapes formulas', async () => {
    const result = await run(MODEL, 'note,Plan,x\r\n"a, ""b""\r\nc", pro ,001.0\r\n=1+1,trial,-2\r\n');
    expect(result.output).toBe(
      `note,Plan,x,prediction,probability\n"a, ""b""\r\nc", pro ,001.0,yes,${sigmoid(4)}\n'=1+1,trial,-2,no,${sigmoid(-3.75)}\n`,
    );
    expect([result.rows, noteCodes(result)]).toEqual([2, ['unseen-levels', 'escaped-cells']]);
    expect(result.notes[0].message).toMatch(/1 row.*"trial"/);
  });

  test.each([',', ';', '\t'])('writes a row of numbers and text as csvLine would, with %j', async (delimiter) => {
    const note = fc.string({ unit: fc.constantFrom(...'-+=@ 1.eA|'.split('')), maxLength: 5 });
    await fc.assert(
      fc.asyncProperty(fc.array(note, { minLength: 3, maxLength: 3 }), async (notes) => {
        const rows = [['x', 'note', 'plan'], ...notes.map((text) => ['-1.5', text, 'basic'])];
        const { lines } = await run(MODEL, rows.map((cells) => cells.join(delimiter)).join('\r\n'));
        expect(lines.slice(1)).toEqual(rows.slice(1).map((cells) => csvLine([...cells, 'no', sigmoid(-4)], delimiter)));
      }),
      { seed: 2, numRuns: 200 },
    );
  });

  test('keeps an empty row in its place, but not those at the end', async () => {
    expect((await run(MODEL, 'x,plan\n,\n\n1,basic\n,\n,\n')).last).toEqual([sigmoid(-2.5), sigmoid(1)]);
  });

  test('writes a header for a file with no rows', async () => {
    expect((await run(MODEL, 'x,plan\n')).lines).toEqual(['x,plan,prediction,probability']);
  });

  test("writes in the input's separator and decimal mark", async () => {
    expect((await run(MODEL, 'x;plan\n0,5;basic\n')).lines[1]).toBe('0,5;basic;yes;0,5');
  });

  test('gives each class a column, and avoids names in use', async () => {
    const { lines } = await run(THREE, 'x,prediction,probability_b\n1,a,0\n');
    expect(lines[0]).toBe('x,prediction,probability_b,prediction_2,probability_a,probability_b_2,probability_c');
    expect(lines[1]).toMatch(/^1,a,0,c,/);
  });

  test('names a missing column, and the place of a bad cell', async () => {
    expect((await refusal(run(MODEL, 'x,other\n1,2\n'))).message).toContain('"plan"');
    expect((await refusal(run(MODEL, '1,basic\n2,basic\n'))).message).toContain('no header');
    expect((await refusal(run(MODEL, 'plan,x\nbasic,1\nbasic,lots\n'))).place).toEqual({ line: 3, column: 2 });
  });

  test("reads a cell by the model's kinds and options, not by the new file's", async () => {
    const codes = {
      ...MODEL,
      inputs: [{ name: 'plan', kind: 'text', levels: ['NA', '007', ''] }],
      terms: [{ kind: 'levels', inputs: [0], reference: 2 }],
      weights: [1, 2],
      means: [0, 0],
    };
    expect((await run(codes, 'plan\nNA\n007\n8\n')).last).toEqual([0, 1, -1].map(sigmoid));
    expect((await run(oneColumn('boolean'), 'x\nY\n0\n')).last).toEqual([1e-4, 0].map(sigmoid));
    expect((await run(oneColumn('number', { wordsAreMissing: true }), 'x\nlots\n')).last).toEqual([0.5]);
    const european = oneColumn('number', { decimal: ',' });
    expect((await run(european, 'x,y\n2.000,1\n')).last).toEqual([sigmoid(0.2)]);
  });

  test('matches a file without a header by position, with or without the target', async () => {
    const names = ['column1', 'column2', 'column3'];
    const model = {
      ...MODEL,
      target: 'column1',
      inputs: MODEL.inputs.map((input, j) => ({ ...input, name: names[j + 1] })),
      data: { columns: names, header: false },
    };
    expect((await run(model, 'no,1,Pro\n')).last).toEqual([sigmoid(4)]);
    expect((await run(model, '1,Pro\n')).lines).toEqual([
      'column2,column3,prediction,probability',
      `1,Pro,yes,${sigmoid(4)}`,
    ]);
    expect((await run(model, 'column3,column2\nPro,1\n')).last).toEqual([sigmoid(4)]);
    expect((await refusal(run(model, '1,2,3,4\n'))).code).toBe('column-count');
  });

  test('neither needs nor reads a column that has no weight', async () => {
    const withoutX = { ...MODEL, weights: [0, 0, 3, -2] };
    expect((await run(withoutX, 'plan\nPro\n')).last).toEqual([sigmoid(2)]);
    expect((await run(withoutX, 'x,plan\nlots,Pro\n')).last).toEqual([sigmoid(2)]);
    expect((await run({ ...MODEL, weights: [0, 0, 0, 0] }, 'left,z\nno,1\n')).last).toEqual([sigmoid(-1)]);
  });

  test('reads a file that is plainly written otherwise by its own marks, and stops at a doubtful one', async () => {
    const respelled = await run(oneColumn('number'), 'x;y\n2,000;a\n0,5;a\n1,5;a\n2,5;a\n');
    expect(respelled.lines[1].split(';').at(-1)).toBe(String(sigmoid(2e-4)).replace('.', ','));
    expect(noteCodes(respelled)).toEqual(['respelled']);
    expect((await refusal(run(oneColumn('number'), 'x;y\n2,000;a\n0,5;a\n'))).message).toMatch(
      /not written as in training.*--decimal/,
    );
    const dates = oneColumn('date', { dateOrder: 'mdy' });
    expect((await refusal(run(dates, 'x\n02/01/1970\n31/01/1970\n'))).code).toBe('ambiguous-date');
    expect((await run(dates, 'x\n02/01/1970\n31/01/1970\n', { dateOrder: 'dmy' })).last).toEqual(
      [1, 30].map((days) => sigmoid(days * 1e-4)),
    );
  });

  test('never reads one column in two ways', async () => {
    const rows = [...range(150_000, () => '1,000;a'), '0,5;a', '1,5;a', '2,5;a', '1,000;a'];
    expect((await refusal(run(oneColumn('number'), `x;y\n${rows.join('\n')}`))).code).toBe('ambiguous-number');
  });

  test('scores LIBSVM rows, with or without labels', async () => {
    const { lines } = await run(SPARSE, '+1 1:2 7:1\n2:1\n');
    expect(lines).toEqual([
      'label,features,prediction,probability',
      `+1,1:2 7:1,yes,${sigmoid(1)}`,
      `,2:1,no,${sigmoid(-4)}`,
    ]);
  });

  test('counts over all batches, and carries their evidence', async () => {
    const rows = range(150_000, (i) => `${i === 0 ? '0.5' : '"1,000"'},${i % 2 ? 'trial' : 'basic'}`);
    const result = await run({ ...MODEL, intercepts: [-2001.25] }, `x,plan\n${rows.join('\n')}`);
    expect([result.rows, result.lines.length, result.last.at(-1)]).toEqual([150_000, 150_001, 0.5]);
    expect(result.notes[0].message).toContain('75,000 rows');
  });

  test('writes before the input ends', async () => {
    function* endless() {
      yield Buffer.from('x,plan\n');
      for (;;) yield Buffer.from('1,basic\n'.repeat(1000));
    }
    const prediction = predict(MODEL, endless());
    for await (const _ of prediction) if (prediction.rows > 0) break;
    expect(prediction.rows).toBeGreaterThan(0);
  });
});
