import { describe, expect, it } from 'vitest';
import { featuresOf } from '../../../src/engine/model/weights.js';
import { predict } from '../../../src/engine/model/predict.js';
import { generate } from '../../support/generate.js';
import { readText, tableOf, train } from '../../support/train.js';

const data = generate({ seed: 1, rows: 200, features: 3 });
const rowsOf = (make) => data.labels.map((label, row) => make(row, label));
const withColumn = (name, make, options = {}) =>
  train(tableOf(data, [{ name, values: rowsOf(make) }]), { target: 'y', lambda: 0.01, ...options });
const fromCells = (make, options = {}) =>
  train(readText(`x,y\n${rowsOf((row, label) => `${make(row)},${label}`).join('\n')}`), { lambda: 1e-4, ...options });
const scattered = (row) => 1000 + ((row * 7919) % 10007);

async function predictText(model, text) {
  let output = '';
  for await (const lines of predict(model, [new TextEncoder().encode(text)])) output += lines;
  return output.trim().split('\n').slice(1);
}

describe('columns', () => {
  it.each(['userid', 'account_no', 'customerNumber', 'MRN'])(
    '%s, with unique whole numbers, is an identifier',
    async (name) => {
      expect((await withColumn(name, scattered)).note('identifier')).toContain(name);
    },
  );

  it.each([
    ['price_index', scattered],
    ['amount_paid', scattered],
    ['year', (row) => 1800 + row],
  ])('%s is a feature', async (name, make) => {
    expect((await withColumn(name, make)).feature(name)).toBeDefined();
  });

  it('that vary by rounding alone are constants', async () => {
    const { weight, note } = await withColumn('c', (_, label) => (label ? 0.3 : 0.1 + 0.2));
    expect([weight('c'), note('constant')]).toEqual([0, expect.stringContaining('"c"')]);
  });

  it('have a far-out value named', async () => {
    const { note } = await withColumn('size', (row) => (row === 3 ? 999_999 : row % 7), { testFraction: 0 });
    expect(note('extreme-value')).toMatch(/In "size" the value of data row 4 /);
  });

  it('with a measure are numbers, and "none" among doses is not a missing value', async () => {
    const [plain, kilograms] = [
      await fromCells((row) => 60.5 + (row % 9)),
      await fromCells((row) => `${60.5 + (row % 9)} kg`),
    ];
    expect(featuresOf(kilograms.model)).toEqual(featuresOf(plain.model));
    expect((await fromCells((row) => ['none', 10, 20, 40][row % 4])).feature('x=none')).toBeDefined();
  });

  it('leak even when the class is rare and a few rows disagree', async () => {
    const labels = Array.from({ length: 2000 }, (_, row) => Number(row % 100 === 0));
    const columns = [labels.map((label, row) => (row === 5 || row === 300 ? 1 - label : label))];
    expect((await train(tableOf({ columns, labels }), { lambda: 0.01, testFraction: 0 })).note('leak')).toMatch(/"x0"/);
  });
});

describe('units at prediction', () => {
  it.each([
    [(row) => `${row % 90}%`, '55', /not in % like the training data/],
    [(row) => row % 90, '55%', /plain numbers in training/],
    [(row) => `${row % 90} kg`, '55 lb', /not in kg/],
  ])('must be those of training: %#', async (make, cell, message) => {
    await expect(predictText((await fromCells(make)).model, `x\n${cell}\n`)).rejects.toThrow(message);
  });

  it('may be a share for a percentage', async () => {
    const lines = await predictText((await fromCells((row) => `${row % 90}%`)).model, 'x\n55%\n0.55\n');
    expect(lines[0].split(',').at(-1)).toBe(lines[1].split(',').at(-1));
  });

  it('keeps a row called Total, and a blank cell in a file of one column', async () => {
    const { model } = await fromCells((row) => row % 9);
    expect(await predictText(model, 'firm,x\nShell,1\nTotal,2\n')).toHaveLength(2);
    expect(await predictText(model, 'x\n1\n""\n2\n')).toHaveLength(3);
  });
});

describe('weights and forced columns', () => {
  it('count the total weight as n in C', async () => {
    const { model } = await withColumn('w', () => 3, { weights: 'w', lambda: undefined, c: 0.5, testFraction: 0 });
    expect([model.fit.lambda, model.fit.totalWeight]).toEqual([1 / 300, 600]);
  });

  it('are never guessed to be the target', async () => {
    const { model } = await train(readText('smoker,ill,n\n0,0,40\n0,1,10\n1,0,10\n1,1,40\n'), {
      weights: 'n',
      penalty: 'none',
    });
    expect(model.target).toBe('ill');
    expect(featuresOf(model)[0].weights[0]).toBeCloseTo(Math.log(16), 8);
  });

  it('give no intervals when the classes are balanced', async () => {
    const { model, note } = await train(tableOf(data), { penalty: 'none', balanced: true });
    expect(featuresOf(model).some(({ standardErrors }) => standardErrors)).toBe(false);
    expect(note('no-intervals')).toMatch(/balanced/);
  });

  it('name separation by a forced column after cross-validation', async () => {
    const options = { lambda: undefined, penaltyFactor: [{ name: 'flag', factor: 0 }] };
    const { note } = await withColumn('flag', (row, label) => label * Number(row % 5 === 0), options);
    expect(note('separation')).toMatch(/"flag" separates.*factor above 0/);
    expect(note('no-signal')).toBeUndefined();
  });

  it('reach the other columns under a tiny penalty factor', async () => {
    const { weight } = await train(tableOf(data), { penaltyFactor: [{ name: 'x0', factor: 1e-5 }] });
    expect(weight('x1')).not.toBe(0);
  });

  it('name columns that add up to another', async () => {
    const { note } = await withColumn('total', (row) => data.columns[0][row] + data.columns[1][row], { lambda: 0 });
    expect(note('collinear')).toMatch(/^"x0", "x1", "total" can be worked out/);
  });
});

it.each(['1', ''])('a last column of "%s" does not change the likely target', async (cell) => {
  const rows = rowsOf((row, label) => `${row % 3 === 0},${scattered(row)},${label},${cell}`);
  const { model } = await train(readText(['smoker,dose,ill,batch', ...rows].join('\n')), { lambda: 0.01 });
  expect(model.target).toBe('ill');
});

it("an earlier model's output is no feature", async () => {
  const extra = [
    { name: 'prediction', values: rowsOf((_, label) => label) },
    { name: 'probability', values: rowsOf((row, label) => (label + row / 200) / 2) },
  ];
  const { model, note } = await train(tableOf(data, extra), { target: 'y', lambda: 0.01 });
  expect(model.inputs.map(({ name }) => name)).toEqual(['x0', 'x1', 'x2']);
  expect(note('scored')).toMatch(/^"prediction", "probability" left out/);
});

it.each(['617–432–12', '617 - 432 - 12', '05512345', '٠٥٥١٢٣٤٥'])(
  'phone numbers such as %s00 are no levels',
  async (start) => {
    const { note } = await withColumn('reach', (row) => start + String(10 + (row % 12)), { independentRows: true });
    expect(note('personal')).toMatch(/"reach" left out/);
  },
);
