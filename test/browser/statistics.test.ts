// Odds ratios, Firth's penalty, constraints and the stable set, as the panel offers them.
import { test } from 'vitest';
import { seededRandom } from '../../src/engine/random.js';
import { expectAccessible } from '../support/accessibility.js';
import { clinicCsv } from '../support/clinic.js';
import { shows, useEditor } from '../support/editor.js';

const random = seededRandom(5);
const wide = Array.from({ length: 200 }, () => {
  const cells = Array.from({ length: 300 }, () => (2 * random() - 1).toFixed(3));
  return [...cells, Number(random() < 1 / (1 + Math.exp(-4 * (Number(cells[0]) - Number(cells[1])))))].join();
});
const editor = useEditor({
  tidy: true,
  files: {
    'clinic.csv': clinicCsv(),
    'separated.csv': clinicCsv({ rows: 120, isSeparated: true }).replace(/^\w+,/gm, ''),
    'wide.csv': [[...Array.from({ length: 300 }, (_, at) => `x${at}`), 'y'].join(), ...wide].join('\n'),
  },
});

const { role, choose } = editor;
const done = () => shows(editor.webview.getByRole('status').first(), /^Done/);
const rowOf = (name) => editor.webview.getByRole('row').filter({ hasText: name }).first();

test('a separation offers Firth’s penalty, whose odds ratios are against a level that can be chosen', async () => {
  await editor.train('separated.csv', 'y');
  await done();
  await choose('Penalty', 'No penalty');
  await role('button', 'Use Firth’s penalty').click();
  await role('tab', 'Coefficients').click();
  await shows(rowOf('ward=south'), /east/);
  await role('tab', 'Data').click();
  await role('combobox', 'Reference level').selectOption({ label: 'north' });
  await role('tab', 'Coefficients').click();
  await shows(rowOf('ward=south'), /north/);
  await done();
  await expectAccessible(editor.webview);
  await editor.reload();
  await role('tab', 'Intervals').click();
  await shows(editor.webview.getByRole('tabpanel'), /profile/i);
  await editor.closeAll();
});

test('an offset, a relaxed fit and a bound each fit again', async () => {
  await editor.train('clinic.csv', 'y');
  await done();
  await role('button', 'Options').click();
  await role('combobox', 'Offset').selectOption({ label: 'prior' });
  await role('combobox', 'Relax').selectOption({ label: 'Automatic' });
  await shows(editor.webview.locator('body'), /chose a gamma of/);
  await done();
  await expectAccessible(editor.webview);
  await role('button', 'Options').click();
  await role('tab', 'Data').click();
  await role('combobox', 'Column with a sign or bounds').selectOption({ label: 'dose' });
  await editor.enter('Lowest weight', '-0.1');
  await role('tab', 'Coefficients').click();
  await shows(rowOf('dose'), /−0\.10*(?![1-9])/);
  await shows(rowOf('prior'), /2\.72/);
  await editor.closeAll();
});

test('Stability marks a cut-off, and one click refits on the stable set', async () => {
  await editor.train('wide.csv', 'y');
  await done();
  await role('tab', 'Stability').click();
  await role('button', 'Check stability').click();
  await shows(editor.webview.getByRole('tabpanel'), /100 of 100.*cut-off of 60%/s);
  await role('button', 'Refit on the stable set').click();
  await shows(editor.webview.locator('body'), /(?<!\d)2 of 300 features/);
});
