import { inferSchema, initParser } from 'udsv';
import { describe, expect, it } from 'vitest';
import { coefficientsOf, exportModel, train, UsageError } from '../../../src/index.js';
import { version1 } from '../model-file/fixture.js';
import { AWKWARD_OPTIONS, awkwardRows, csvOf } from './awkward.js';

const { model } = await train(Buffer.from(csvOf(awkwardRows(3))), {
  ...AWKWARD_OPTIONS,
  penalty: 'l2',
  lambda: 0.01,
  threads: 1,
});
const rowsOf = (text) => initParser(inferSchema(text)).stringObjs(text);

describe('coefficients', () => {
  // From R: 2 * pnorm(-z).
  it.each([
    [0, 1],
    [1, 0.317310507862914],
    [2.9, 0.00373162660076807],
    [-3, 0.00269979606326019],
    [10, 1.52397060483211e-23],
  ])('have the P-value of z = %d', (z, p) => {
    const fitted = version1();
    fitted.weights[0] = z * 0.125;
    expect(coefficientsOf(fitted)[0].p / p).toBeCloseTo(1, 10);
  });

  it('have a posterior interval, and no P-value, under L2', () => {
    const [first] = coefficientsOf(model);
    expect(first).not.toHaveProperty('p');
    expect(first.posteriorInterval[1]).toBeCloseTo(first.value + 1.959964 * first.posteriorSd, 6);
  });
});

describe('the CSV', () => {
  it('has the columns that the fit has', () => {
    const [intercept, months] = rowsOf(exportModel(version1(), 'csv'));
    expect(intercept).toMatchObject({ name: '(intercept)', weight: '0.5', standard_error: '0.5', z: '1' });
    expect(months).toMatchObject({ weight: '-0.25', standardized_weight: '-1', z: '-2', stability: '0.9' });
    expect(Number(months.odds_ratio)).toBeCloseTo(0.778801, 6);
    expect(months).not.toHaveProperty('class');
  });

  it('keeps names and digits, and disarms formulas', () => {
    const rows = rowsOf(exportModel(model, 'csv')).slice(3);
    const expected = coefficientsOf(model).map((row) => [row.name.replace(/^=/, "'="), row.class, row.value]);
    expect(rows.map((row) => [row.name, row.class, Number(row.weight)])).toEqual(expected);
  });
});

describe('the report', () => {
  it('gives the notes, the scores and the weights that are not zero', () => {
    const report = exportModel(version1(), 'markdown');
    expect(report).toContain('- **Predicts:** left = yes');
    expect(report).toContain('- Warning: The numbers in this file are made up.');
    expect(report).toContain('| AUC | 0.800 |\n| Log-loss | 0.560 |\n| Accuracy | 75.0% |');
    // exp(-0.25), and exp(-0.25 ± 1.96 * 0.125).
    expect(report).toContain('| months | -0.25 | -1 | 0.125 | 0.0455 | 0.7788 | 0.6096 to 0.995 |  | 90.0% |');
    expect(report).toMatch(/\| plan=basic \|.* \(reference\) .*\n\| plan=plus \|.* 4\.482 .* basic /);
    expect(report).toMatch(/## Method\n\n.*training mean.*20 rows were held out/);
    expect(report).not.toContain('(missing)');
  });

  it('lets no name become markup or break a table', () => {
    const unescaped = exportModel(model, 'markdown').replace(/\\./g, '');
    expect(unescaped).not.toMatch(/[<[`]|__|:\/\/|www\./);
    const table = unescaped.slice(unescaped.indexOf('| Feature')).trim().split('\n');
    expect(table.length).toBeGreaterThanOrEqual(2 + 3 + coefficientsOf(model).length);
    expect(new Set(table.map((line) => line.split('|').length))).toEqual(new Set([10]));
  });
});

it('an unknown format is a usage error', () => {
  expect(() => exportModel(model, 'constructor')).toThrow(UsageError);
});
