// The model viewer, the Runs view, and how hovers and hints are drawn.
import { readFileSync } from 'node:fs';
import { afterEach, expect, test } from 'vitest';
import { expectAccessible, expectKeyboardReach } from '../support/accessibility.js';
import { shows, useEditor } from '../support/editor.js';
import { CHURN, handModel, HOSTILE } from '../support/hand-model.js';

const PENGUINS = readFileSync('media/samples/penguins.csv', 'utf8');
const ODD_MODEL = 'odd/$(bug) [a](b).logit.json';
const quote = (cell) => `"${cell.replaceAll('"', '""')}"`;
const odd = handModel([
  ['kind', Object.fromEntries(HOSTILE.map((level) => [level, 1]))],
  ...HOSTILE.map((name) => [name, 2]),
]);
const churn = (rest?) => JSON.stringify(handModel(CHURN, rest));

const editor = useEditor({
  settings: { 'logitlab.inlayHints': true, 'editor.minimap.enabled': false },
  files: {
    'penguins.csv': PENGUINS,
    'data.csv': 'monthly_fee,tenure,shoe size,plan,name,x,churned\n1,0,40,none,0,0,yes\n0,1,41,gold,0,0,no\n',
    'churn.logit.json': churn(),
    'far.logit.json': churn({ file: '../elsewhere.csv' }),
    'use.py': 'risky = rows[rows["monthly_fee"] > 70]\nprint(risky[["tenure", "shoe size", "plan"]], path.name)\n',
    'odd/data.csv': `${odd.data.columns.map(quote).join()}\n${quote(HOSTILE[0])},1,1,1,1,1,1,1,${quote(HOSTILE[1])}\n`,
    [ODD_MODEL]: JSON.stringify(odd),
  },
});

const { role } = editor;
const page = () => editor.webview.locator('main');
const listed = (name) => editor.page.locator('.part.sidebar').getByRole('treeitem', { name });

async function open(name) {
  await editor.closeAll();
  await editor.open(name);
}

async function hoverAt(line, column) {
  await editor.page.keyboard.press('Escape');
  await editor.page.keyboard.press('Control+g');
  await editor.answer(`:${line}:${column}`);
  await editor.command('Show or Focus Hover');
  const hover = editor.page.locator('.monaco-hover:visible', { hasText: 'Logit Lab' });
  await hover.waitFor();
  return hover;
}

async function activate(label) {
  await editor.command('Logit Lab: Switch the Active Model…');
  await editor.pick(label);
}

afterEach(() => expect(editor.errors).toEqual([]));

test('the what-if form scores a typed row and a picked one', async () => {
  await open('churn.logit.json');
  await role('tab', 'What if').click();
  await role('textbox', 'monthly_fee').fill('2');
  await shows(role('status', 'Prediction'), /churned = yes: 80\.0%/);
  await role('textbox', 'tenure').fill('soon');
  await shows(role('status', 'Prediction'), /No prediction: "soon" in "tenure" is not a number/);
  await role('button', 'Next row').click();
  await shows(role('status', 'Prediction'), /yes: 66\.7%[^]*the row says yes/);
  await role('button', 'Next row').click();
  // The odds are e / 3.
  await shows(role('status', 'Prediction'), /no: 52\.5%/);
  await role('button', 'Next row').click();
  await shows(editor.webview.getByRole('alert'), /only 2 rows/);
});

test('it follows the file, and says what is wrong with it', async () => {
  await editor.write('churn.logit.json', churn({ version: 3 }));
  await shows(page(), /saved by a newer Logit Lab/);
  await editor.write('churn.logit.json', churn().slice(0, 99));
  await shows(page(), /damaged/);
  await editor.write('churn.logit.json', churn());
  await shows(page(), /5 of 7 features/);
});

test('a click reveals the column, and the JSON has a schema', async () => {
  await role('gridcell', 'tenure').click();
  await shows(editor.statusBar, /Ln 1, Col 19 \(6 selected\)/);
  await role('button', 'Open JSON').click();
  await editor.page.locator('.view-line', { hasText: 'logitlab-model' }).waitFor();
  await editor.page.keyboard.press('Control+g');
  await editor.answer(':1:42');
  await editor.command('Show or Focus Hover');
  await editor.page.getByText('The column that the model predicts.').waitFor();
});

test('data outside the workspace is read only when the user says so', async () => {
  await editor.write('../elsewhere.csv', readFileSync(editor.path('data.csv')));
  await open('far.logit.json');
  await role('tab', 'What if').click();
  await role('button', 'Next row').click();
  await shows(editor.webview.getByRole('alert'), /outside the workspace/);
  await role('button', 'Use this file').click();
  await role('button', 'Next row').click();
  await shows(role('status', 'Prediction'), /66\.7%/);
});

test('source code gets hints and hovers, and the status bar switches them off', async () => {
  await open('use.py');
  await activate('churn.logit.json');
  await shows(editor.page.locator('.view-lines'), /"monthly_fee"\s*\+0\.693\s#2[^]*dropped[^]*path\.name\)/);
  await shows(await hoverAt(1, 22), /rank 2 of 5/);
  await editor.screenshot('code');
  await editor.statusBar.getByText('churn.logit.json').click();
  await editor.pick('None');
  await shows(editor.page.locator('.view-lines'), /"monthly_fee"\]/);
});

test('a dropped column is dimmed, and the lens opens the model', async () => {
  await open('data.csv');
  await activate('churn.logit.json');
  const dimmed = () =>
    editor.page
      .locator('.view-line span span')
      .evaluateAll((parts) => parts.filter((part) => getComputedStyle(part).opacity < 1).map((part) => part.innerText));
  await expect.poll(async () => new Set(await dimmed())).toEqual(new Set(['40', '41', 'shoe\u00a0size']));
  await editor.page.locator('.codelens-decoration a', { hasText: 'Open churn.logit.json' }).click();
  await shows(page(), /5 of 7 features/);
});

test('names stay text in hovers, lenses, the status bar, the Runs view and the viewer', async () => {
  await open('odd/data.csv');
  await activate(/\(bug\)/);
  await shows(editor.statusBar, /\$\(bug\) \[a\]\(b\)\.logit\.json/);
  await shows(editor.page.locator('.codelens-decoration'), /Open \$\(bug\) \[a\]\(b\)/);
  for (const [line, names] of [
    [1, HOSTILE],
    [3, HOSTILE.slice(0, 5)],
  ]) {
    const hover = await hoverAt(line, 3);
    const text = (await hover.innerText()).replaceAll('\u00a0', ' ');
    for (const name of names) expect(text).toContain(name.replace('\n', '↵'));
    expect(await hover.locator('.rendered-markdown').locator('a, img, code, .codicon').count()).toBe(0);
  }
  await editor.screenshot('odd-hover');
  await editor.command('Logit Lab: Focus on Runs View');
  await shows(listed(/\(bug\)/), /^\$\(bug\) \[a\]\(b\)/);
  await listed(/\(bug\)/).click();
  await role('tab', 'What if').click();
  await role('textbox', '__proto__').fill('1');
  // 2 from this column, and 1 from the most common kind.
  await shows(role('status', 'Prediction'), /95\.3%/);
  expect(await editor.webview.locator('img, a').count()).toBe(0);
});

test('a saved model notices changed data, and retrains in one click', async () => {
  await editor.closeAll();
  await activate('Newest');
  await editor.train('penguins.csv', 'species');
  await shows(page(), /Done in/);
  await role('button', 'Save model').click();
  await editor.saveAs('penguins.logit.json');
  await editor.notification('Saved penguins').waitFor();
  await open('penguins.logit.json');
  await shows(page(), /penguins\.csv, unchanged/);
  for (const theme of ['light', 'dark']) {
    await editor.setTheme(theme);
    for (const tab of await editor.webview.getByRole('tab').all()) {
      await tab.click();
      await expectAccessible(editor.webview);
      if (theme === 'dark') await expectKeyboardReach(editor);
    }
  }
  await editor.write('penguins.csv', PENGUINS.split('\n').slice(0, 321).join('\n'));
  await shows(page(), /penguins\.csv has changed/);
  await role('button', 'Retrain').click();
  await shows(page(), /320 rows[^]*Done in/);
});

test('the Runs view survives a reload, and compares two runs', async () => {
  await editor.closeAll();
  await editor.reload();
  await editor.command('Logit Lab: Focus on Runs View');
  await listed('penguins.csv #1').click();
  await role('button', 'Save model').waitFor();
  await listed('penguins.csv #2').click({ modifiers: ['Control'] });
  await listed('penguins.csv #2').click({ button: 'right' });
  await editor.page.getByRole('menuitem', { name: 'Compare Models…' }).click({ delay: 300 });
  await shows(page(), /A: penguins\.csv #[^]*not tested on the same rows[^]*Accuracy/);
  await expectAccessible(editor.webview);
  await editor.screenshot('runs');
});

test('a comparison comes back after a reload', async () => {
  const before = await page().innerText();
  await editor.reload();
  await expect.poll(() => page().innerText()).toBe(before);
  await expectKeyboardReach(editor);
});
