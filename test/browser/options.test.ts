// The panel's less used controls, on tables whose answers are known.
import { expect, test } from 'vitest';
import { useEditor } from '../support/editor.js';
import { twoByTwo } from '../support/editor-tables.js';

// Unweighted, half of each group falls ill. Weighted, the odds are 3 for the exposed and 1 for the others.
const counted = `exposed,ill,people\n${'1,yes,3\n1,no,1\n0,yes,1\n0,no,1\n'.repeat(10)}`;
const classes = `x,hue,y\n${'0,red,a 0,red,b 0,red,c 1,tan,a 1,tan,b 1,red,b 1,sky,c 1,tan,c 1,sky,c 0,sky,a 0,sky,b '.repeat(8).replaceAll(' ', '\n')}`;
const cellsOf = (i) => [
  i % 9 === 0 ? -999 : (i * 7) % 31,
  i % 6 === 0 ? '<0.5' : 1 + ((i * 11) % 43),
  `${(i * 5) % 23}:30`,
  i % 5 === 0 ? `hamlet ${i % 70}` : ['Rome', 'Oslo'][i % 2],
  Number(i % 7 < 3),
];
const coded = ['score,crp,start,town,y', ...Array.from({ length: 200 }, (_, i) => cellsOf(i))].join('\n');
const editor = useEditor({
  tidy: true,
  files: {
    'counted.csv': counted,
    'later.csv': twoByTwo('exposed,ill,people').replace(/(yes|no)$/gm, '$1,1'),
    'classes.csv': classes,
    'coded.csv': coded,
  },
});

const { role, choose, enter } = editor;
const shows = (pattern) => expect.poll(() => editor.webview.locator('main').innerText()).toMatch(pattern);

test('test file, row weights, balance, copy, reveal and export', async () => {
  await editor.train('counted.csv', 'ill');
  await role('tab', 'Data').click();
  await role('button', 'Options').click();
  await role('combobox', 'Row weights').selectOption({ label: 'people' });
  await choose('Penalty', 'No penalty');
  await role('button', 'Choose test file…').click();
  await editor.pick('later.csv');
  await shows(/40 training rows[^]*20 test rows from later\.csv/);
  await role('tab', 'Coefficients').click();
  await shows(/intercept (0|[+−][\d.]+e-\d+) [^]*exposed\s+\+1\.10/);
  // Balancing halves the weight of the ill against the others, which moves the intercept alone.
  await role('checkbox', 'Balance the classes').click();
  await shows(/intercept −0\.693[^]*exposed\s+\+1\.10/);

  await role('gridcell', 'exposed').click();
  await expect.poll(() => editor.statusBar.innerText()).toMatch(/Ln 1, Col 8 \(7 selected\)/);
  await editor.page.context().grantPermissions(['clipboard-read', 'clipboard-write']);
  await role('button', 'Copy').click();
  await expect.poll(() => editor.page.evaluate(() => navigator.clipboard.readText())).toMatch(/\nexposed\t1\.0986/);
  await role('button', 'Export…').click();
  await editor.pick('Python');
  await editor.statusBar.getByText('Python').waitFor();
});

test('grouped selection, a penalty factor, and the reference class', async () => {
  await editor.train('classes.csv', 'y');
  await role('button', 'Options').click();
  await role('checkbox', 'Select a column’s levels together').click();
  await role('tab', 'Data').click();
  await enter('Penalty factor of x', '1000');
  await enter('Strength', '0.02');
  await role('tab', 'Coefficients').click();
  await shows(/lambda 0\.02[^]*3 of 4 features[^]*\bx\s+0\s/);

  await choose('Penalty', 'No penalty');
  await role('combobox', 'Class').selectOption({ label: 'a' });
  await shows(/a is the reference class/);
  for (const tab of await editor.webview.getByRole('tab').all()) {
    await tab.click();
    expect(await editor.webview.locator('main').innerHTML()).not.toMatch(/NaN|undefined|Infinity/);
  }
});

test('codes for missing, limits and rare levels', async () => {
  await editor.train('coded.csv', 'y');
  await role('tab', 'Data').click();
  await shows(/-999 read as missing, \d+ missing in training, marked[^]*14 rare pooled/);
  await enter('Codes for missing', 'lots');
  await shows(/Enter the likes of -999/);
  await enter('Codes for missing', 'none, crp=1');
  await shows(/^(?![^]*-999 read as missing)[^]*\b1 read as missing/);
  await enter('Fewest rows of a level', '1');
  await shows(/16 levels/);
  await role('combobox', 'Values such as <0.5').selectOption({ label: 'Missing' });
  await shows(/\b1 read as missing, \d\d missing in training/);
});
