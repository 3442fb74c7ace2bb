import { readFileSync } from 'node:fs';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { predict } from '../../../src/engine/model/predict.js';
import { readMatchingTable } from '../../../src/engine/table/read.js';
import { casePath, readPath, train } from '../../support/train.js';
import { bytesOf, contents, noteCodes, range, read, refusal } from './support.js';

const ROWS = range(8, (row) => `p${row},${row}.5,${row * 3},${row % 2 ? 'yes' : 'no'}\n`).join('');
const fileWith = (extra) => `name,dose,age,cured\n${extra}${ROWS}`;

test.each([
  ['units-row.csv', [2], 'Skipped 1 row of units or questions under the header, on line 2.'],
  ['survey.csv', [2, 3], 'Skipped 2 rows of units or questions under the header, on lines 2 and 3.'],
])('%s is blanks.csv in training, testing and predicting', async (name, descriptionLines, message) => {
  const [clean, table] = [await readPath(casePath('blanks.csv')), await readPath(casePath(name))];
  expect(contents(table)).toEqual(contents(clean));
  expect(table.notes.map((note) => note.message)).toEqual([expect.stringContaining(message)]);

  const { model } = await train(table, { target: 'y', lambda: 0 });
  expect(model.data.layout).toMatchObject({ descriptionLines });
  const like = { inputs: model.inputs, allNames: model.data.columns, header: true };
  const readings = async (file) => {
    const bytes = [readFileSync(casePath(file))];
    let text = '';
    for await (const piece of predict(model, bytes)) text += piece;
    return [text, contents(await readMatchingTable(bytes, like))];
  };
  expect(await readings(name)).toEqual(await readings('blanks.csv'));
});

test.each([
  ',mg,,\n',
  ',mg,mg,\n',
  '-,[mg/kg],(years),-\n',
  'text,mg,years,yes/no\n',
  '-,-,-,-\n,mg,years,\n',
  ',Tabletten,Jahre,\n',
  'Who are you?,How much?,How old?,Better?\n,mg,years,\n',
  'Open-Ended Response,,,Response\n',
  ',mg,years,\n---,---,---,---\n',
])('skips %j', async (extra) => {
  expect(contents(await read(fileWith(extra)))).toEqual(contents(await read(fileWith(''))));
});

test.each(['Person,Dose,Other,\n', 'Person,Trial,Trial,Trial\n'])(
  'takes the names under the groups %j',
  async (groups) => {
    expect(contents(await read(groups + fileWith(',mg,years,\n')))).toEqual(contents(await read(fileWith(''))));
  },
);

test('an unnamed column does not make a header of the first row', async () => {
  expect((await read(`name,dose,age,\nAnn,lots,old,yes\n${ROWS}`, { asNumber: ['dose', 'age'] })).rowCount).toBe(9);
});

test('skips the questions of a table of text alone', async () => {
  const table = await read('q1,q2\nDo you agree?,Would you return?\nagree,no\ndisagree,yes\nagree,no\n');
  expect(table.rowCount).toBe(3);
});

test('skips the units again where the header is repeated', async () => {
  const table = await read(fileWith('id,mg,years,\n').repeat(2));
  expect([table.rowCount, noteCodes(table)]).toEqual([16, ['header-rows', 'repeated-header']]);
});

test.each([
  'Ann,,,\n',
  'Ann,NA,?,maybe\n',
  'Ann,unknown,refused,\n',
  ',ND,pending,\n',
  ',lots,,\n',
  ',lots,lots,\n',
  ',A1,B2,\n',
  'Ann,lots,old,\n',
  'Ann,mg,years,yes\n',
  'Ann,mg,7,\n',
  'Who?,,,\n',
])('keeps the first row %j', async (row) => {
  expect((await read(fileWith(row), { asNumber: ['dose', 'age'] })).rowCount).toBe(9);
});

test('keeps the first row of a table of questions', async () => {
  expect((await read('a,b\nWhy?,How?\nWhen?,Who?\nWhere?,What?\n', { header: true })).rowCount).toBe(3);
});

test('keeps any first row of numbers, gaps and text', async () => {
  const number = fc.oneof(fc.integer().map(String), fc.constantFrom('', 'NA', '?'));
  const text = fc.constantFrom('kg', 'M', 'cm', '%', 'Ann', 'yes', 'a b c');
  const property = fc.asyncProperty(text, number, number, text, async (...cells) => {
    expect((await read(fileWith(`${cells.join()}\n`))).rowCount).toBe(9);
  });
  await fc.assert(property, { seed: 1 });
});

test('the number of header rows overrules, and a refusal names it', async () => {
  expect((await read(fileWith(',1,1,\n'), { headerRows: 2 })).rowCount).toBe(8);
  expect((await read(fileWith(',mg,years,\n'), { headerRows: 1, asText: ['dose', 'age'] })).rowCount).toBe(9);
  const long = `dose,y\nlots,\n${range(100, (row) => `${row},${row % 2}\n`).join('')}`;
  expect((await refusal(read(long))).message).toMatch(/^Line 2.*--header-rows/);
});

test('notes give places, and no text of a skipped line', async () => {
  const { notes } = await read(`For Jane\n\n${fileWith(',Jane mg,Jane years,\n# Jane\n')}\nSigned by Jane\n`);
  expect(noteCodes({ notes })).toEqual(['title-lines', 'header-rows', 'comment-lines', 'footer-lines']);
  expect(notes.at(-1).message).toBe('Skipped 1 line below the table, on line 15.');
  expect(JSON.stringify(notes)).not.toContain('Jane');
});

test('a file of one row is judged by the model', async () => {
  const like = { inputs: [{ name: 'dose', kind: 'number' }], allNames: ['dose'], header: true };
  expect(contents(await readMatchingTable([bytesOf('dose\nmg\n2\n')], like))).toEqual([['dose', 'number', [2]]]);
});
