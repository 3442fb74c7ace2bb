import { createReadStream, readdirSync, readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { describeTable } from '../../src/engine/table/overview.js';
import { readTable } from '../../src/engine/table/read.js';
import { describeWithShared, sharedPath } from '../support/shared.js';
import { contents, read, valuesOf } from '../unit/table/support.js';

describeWithShared('public tables', () => {
  const open = (name) => readTable(createReadStream(sharedPath(`data/${name}`)));

  test.each([
    ['ad.data', 3279, 1559, 'column1559', 2],
    ['ad.csv', 3279, 1559, 'class', 2],
    ['spambase.csv', 4601, 58, 'column58', 2],
    ['sonar.csv', 208, 61, 'column61', 2],
    ['titanic.csv', 891, 12, 'Survived', 2],
    ['telco.csv', 7043, 21, 'Churn', 2],
    ['bank.csv', 45211, 17, 'y', 2],
    ['adult.csv', 32561, 15, 'column15', 2],
    ['adult-test.csv', 16281, 15, 'column15', 2],
    ['mushrooms.csv', 8124, 23, 'column1', 2],
    ['german.data', 1000, 21, 'column21', 2],
    ['heart.csv', 303, 14, 'column14', 5],
    ['penguins-raw.csv', 344, 17, 'Species', 3],
    ['iris.csv', 150, 5, 'column5', 3],
    ['wine.csv', 178, 14, 'column1', 3],
    ['digits.csv', 1797, 65, 'column65', 10],
    ['heart-scale.libsvm', 270, 14, 'label', 2],
    ['leukemia.csv', 72, 7130, 'class', 2],
    ['colon.csv', 62, 2001, 'class', 2],
    ['madelon.csv', 2600, 501, 'class', 2],
    ['farm-ads.libsvm', 4143, 54878, 'label', 2],
    ['sms.tsv', 5574, 2, 'column1', 2],
  ])('%s', async (name, ...expected) => {
    const { rowCount, columns, likelyTarget } = describeTable(await open(name));
    const classes = columns.find((column) => column.name === likelyTarget)?.classes;
    expect([rowCount, columns.length, likelyTarget, classes?.length]).toEqual(expected);
  });

  test.each([
    ['ad.data', 'column1', 903],
    ['titanic.csv', 'Cabin', 687],
    ['telco.csv', 'TotalCharges', 11],
    ['mushrooms.csv', 'column12', 2480],
  ])('%s has its documented gaps in %s', async (name, columnName, gaps) => {
    const { columns, rowCount } = await open(name);
    const cells = valuesOf(
      columns.find((column) => column.name === columnName),
      rowCount,
    );
    expect(cells.filter((cell) => cell === '' || Number.isNaN(cell))).toHaveLength(gaps);
  });

  test('a sparse table stores its non-zeros, in a few buffers', async () => {
    const features = (await open('farm-ads.libsvm')).columns.slice(1).filter((column) => column.kind === 'number');
    expect(features.reduce((sum, { values }) => sum + values.length, 0)).toBe(817_141);
    expect(new Set(features.map(({ values }) => values.buffer)).size).toBeLessThan(10);
  });

  test('csv-spectrum', async () => {
    const folder = sharedPath('data/csv-spectrum');
    const files = readdirSync(`${folder}/csvs`);
    expect(files).toHaveLength(11);
    for (const file of files) {
      const expected = JSON.parse(readFileSync(`${folder}/json/${file.replace('.csv', '.json')}`, 'utf8'));
      const table = await read(readFileSync(`${folder}/csvs/${file}`), { asText: Object.keys(expected[0]) });
      const columns = Object.keys(expected[0]).map((name) => [name, 'text', expected.map((row) => row[name])]);
      expect(contents(table), file).toEqual(columns);
    }
  });
});
