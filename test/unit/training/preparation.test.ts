import { describe, expect, it } from 'vitest';
import { featuresOf } from '../../../src/engine/model/weights.js';
import { predict } from '../../../src/engine/model/predict.js';
import { parseTrainOptions } from '../../../src/engine/options.js';
import { readMatchingTable } from '../../../src/engine/table/read.js';
import { generate } from '../../support/generate.js';
import { samplePath } from '../../support/shared.js';
import { readPath, readText, tableOf, train } from '../../support/train.js';

const withTarget = (labels) =>
  readText(`x,outcome\n${labels.map((label, row) => `${(row * 7) % 5}.5,${label}`).join('\n')}`);
const cycle = (labels, length = 30) => Array.from({ length }, (_, row) => labels[row % labels.length]);
const quick = { target: 'outcome', lambda: 0.1 };
const data = generate({ seed: 1, rows: 300, features: 3 });

describe('the target', () => {
  it.each([
    [['0', '1', '1'], '1'],
    [['-1', '+1', '+1'], '1'],
    [['No', 'Yes', 'Yes'], 'Yes'],
    [['stay', 'stay', 'leave'], 'leave'],
    [['no default', 'default', 'default'], 'default'],
  ])('of %j has the positive class %s', async (labels, positive) => {
    expect((await train(withTarget(cycle(labels)), quick)).model.positive).toBe(positive);
  });

  it('is one class against the rest when a positive class is named among several', async () => {
    const { model } = await train(withTarget(cycle(['a', 'b', 'c'])), { ...quick, positive: 'B' });
    expect(model.classes).toEqual(['not b', 'b']);
  });

  it('counts the rows that lack it', async () => {
    const { note, run } = await train(withTarget(cycle(['a', 'b', ''])), quick);
    expect(note('missing-target')).toBe('10 rows left out (no target).');
    expect(run.summary.rows).toEqual({ total: 30, train: 16, test: 4 });
  });

  it.each([
    [cycle(['a']), quick, /"outcome" has only one class, "a"/],
    [cycle([1, 2], 60).map((_, row) => row * 1.5), quick, /60 distinct numbers, so this is not a classification/],
    [cycle(['a', 'b']), { target: 'outcom' }, /no column "outcom" to predict. Similar names: "outcome"/],
    [cycle(['a', 'b']), { ...quick, positive: 'c' }, /"c" is not a class/],
    [cycle(['a', 'b']), { ...quick, exclude: ['x'] }, /nothing to predict "outcome" from/],
    [['b', ...cycle(['a'])], { target: 'outcome' }, /"b" has only 1 training row/],
  ])('is refused with the cause: %#', async (labels, options, message) => {
    await expect(train(withTarget(labels), options)).rejects.toThrow(message);
  });
});

describe('a column that gives the target away', () => {
  it.each([
    ['text', data.labels.map((label, row) => (label || row === 7 ? `closed ${row % 3}` : 'open'))],
    ['skewed numbers', data.labels.map((label, row) => label * (1 + (row % 40) ** 4))],
    ['missing values', data.labels.map((label, row) => (label ? Math.sin(row) : NaN))],
  ])('is flagged first, as %s', async (_, values) => {
    const { model } = await train(tableOf(data, [{ name: 'later', values }]), { lambda: 0.1 });
    expect(model.notes[0]).toMatchObject({
      code: 'leak',
      warning: true,
      message: expect.stringMatching(/^"later" gives/),
    });
  });

  it('is not seen in a strong predictor', async () => {
    expect((await train(readPath(samplePath('breast-cancer.csv')), { lambda: 0.1 })).note('leak')).toBeUndefined();
  });
});

describe('a run', () => {
  it('continues the grid while the error is still falling', async () => {
    const wide = generate({ seed: 2, rows: 60, features: 80 });
    const clear = { name: 'clear', values: wide.labels.map((label, row) => label + 0.1 * wide.columns[9][row]) };
    const { run, index } = await train(tableOf(wide, [clear]), { lambdaCount: 20 });
    expect(run.points.length).toBeGreaterThan(20);
    expect(run.crossValidation.meanScores).toHaveLength(run.points.length);
    expect(index).toBeGreaterThan(19);
  });

  it('gives at any point of its path the model that this lambda gives alone', async () => {
    const { run, job } = await train(tableOf(data));
    const { model } = await run.fitAt(25, job);
    const alone = await train(tableOf(data), { lambda: model.fit.lambda });
    featuresOf(model).forEach(({ name, weights }) => expect(weights[0]).toBeCloseTo(alone.weight(name), 8));
  });

  it('compares the penalties on one split', async () => {
    const { run, job, model } = await train(tableOf(data));
    const [none, l1, l2] = (await run.compare(job, () => {})).map(({ fit }) => fit.model);
    expect([none.fit.lambda, l2.fit.l1Ratio]).toEqual([0, 0]);
    expect(featuresOf(l1)).toEqual(featuresOf(model));
    expect(featuresOf(none).map(({ mean }) => mean)).toEqual(featuresOf(model).map(({ mean }) => mean));
  });

  it('takes a strength in any spelling', async () => {
    const lambdaOf = async (options) => (await train(tableOf(data), { testFraction: 0, ...options })).model.fit.lambda;
    expect(await lambdaOf({ c: 2 })).toBeCloseTo(1 / 600, 15);
    expect(await lambdaOf({ prior: 'gauss', variance: 0.1 })).toBeCloseTo(1 / 30, 15);
    expect(await lambdaOf({ prior: 'laplace', variance: 0.25 })).toBeCloseTo(Math.SQRT2 / 150, 15);
  });

  it.each([
    { lambda: 1, c: 1 },
    { penalty: 'l1', prior: 'gauss' },
    { penalty: 'none', lambda: 1 },
    { penalty: 'l2', l1Ratio: 0.3 },
    { folds: 1 },
  ])('refuses the options %j', (options) =>
    expect(() => parseTrainOptions(options)).toThrow(expect.objectContaining({ name: 'UsageError' })),
  );

  it("reads a later file's ambiguous cells as the training file had them", async () => {
    const rows = cycle(['a', 'b'], 28).map((label, row) => `${row + 1}/03/2024;${row % 5},5;${label}`);
    const { model } = await train(readText(`day;size;outcome\n${rows.join('\n')}`), {
      target: 'outcome',
      penalty: 'l2',
      lambda: 0.1,
    });
    const probabilityOf = async (text) => {
      let output = '';
      for await (const lines of predict(model, [new TextEncoder().encode(text)])) output += lines;
      return output.trim().split(';').at(-1).replace(',', '.');
    };
    expect(await probabilityOf('day;size\n01/02/2024;1,250\n')).toBe(
      await probabilityOf('day;size\n2024-02-01;1.25\n'),
    );
  });

  it('says exactly which classes of a test file differ', async () => {
    const readTest = (like) => readMatchingTable([new TextEncoder().encode('x,outcome\n1,a\n2,z\n')], like);
    await expect(train(withTarget(cycle(['a', 'b'])), quick, { readTest })).rejects.toThrow(
      /holds "z", but the training file has "a", "b"/,
    );
  });
});
