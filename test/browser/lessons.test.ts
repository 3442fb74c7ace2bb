import { existsSync, readFileSync } from 'node:fs';
import { afterEach, expect, test } from 'vitest';
import { expectAccessible, expectKeyboardReach } from '../support/accessibility.js';
import { useEditor } from '../support/editor.js';

const editor = useEditor({ files: { 'words.csv': 'colour,kind\nred,a\nblue,b\n' } });
afterEach(() => expect(editor.errors.splice(0).slice(0, 3)).toEqual([]));

const { enter } = editor;
const view = () => editor.webview;
const button = (name) => view().getByRole('button', { name, exact: true });
const slider = (name) => view().getByRole('slider', { name });
const chart = (title) => view().getByRole('img', { name: title });
const described = (title) => chart(title).getAttribute('aria-label');
const cells = (name) =>
  view()
    .getByRole('row', { name: new RegExp(`^${name}`) })
    .getByRole('cell')
    .allInnerTexts();
const percentOf = async (name) =>
  Number(new RegExp(`${name} ([\\d.]+)%`).exec(await described('The decision boundary'))?.[1]);

async function open(title) {
  await editor.command('View: Close All Editors');
  await editor.command(`Logit Lab: ${title}`);
  await view().locator('main[aria-busy=false]').waitFor();
}

async function drag(title, from, to) {
  const { x, y } = await chart(title).boundingBox();
  await editor.page.mouse.move(x + from[0], y + from[1]);
  await editor.page.mouse.down();
  await editor.page.mouse.move(x + to[0], y + to[1], { steps: 30 });
  await editor.page.mouse.up();
}

/** Checks the page with axe and photographs it, wide and dark, then narrow and light. */
async function inspect(name) {
  const body = view().locator('body');
  await expectKeyboardReach(editor);
  for (const [theme, width, height] of [
    ['light', 760, 2500],
    ['dark', 1440, 1500],
  ]) {
    await editor.setTheme(theme);
    await editor.resize(width, height);
    await editor.page.mouse.move(100, 400);
    await view().locator(`body.vscode-${theme}`).waitFor();
    await expectAccessible(view());
    expect(await body.evaluate((element) => element.scrollWidth - element.clientWidth)).toBe(0);
    await editor.screenshot(`lesson-${name}-${theme}`, editor.page.locator('.part.editor'));
  }
  await editor.resize(1440, 900);
}

test('overfitting: a penalty lowers the test error, and points follow the mouse and the keys', async () => {
  await open('Lesson 1: Overfitting You Can Touch');
  expect(await percentOf('training error')).toBe(0);
  const unpenalized = await percentOf('test error');
  await view().getByText('Overfitting: it follows the noise').waitFor();
  await inspect('overfitting');

  await button('L1').click();
  await expect.poll(() => described('Weights')).toMatch(/\d+ at zero/);
  expect(await percentOf('test error')).toBeLessThan(unpenalized - 5);

  const before = await described('Weights');
  await drag('The decision boundary', [48, 6], [300, 400]);
  await expect.poll(() => described('The decision boundary')).toContain('61 points');
  await expect.poll(() => described('Weights')).not.toBe(before);

  const plane = chart('The decision boundary');
  for (const key of [...Array(20).fill('ArrowUp'), ...Array(20).fill('ArrowLeft'), 'Enter']) await plane.press(key);
  await expect.poll(() => described('The decision boundary')).toContain('62 points');
  await plane.press('Delete');
  await expect.poll(() => described('The decision boundary')).toContain('61 points');

  await slider('Degree').fill('1');
  await slider('Strength').press('Home');
  await view().getByText('0 of 5 terms').waitFor();
  await view().getByText('Underfitting').waitFor();

  await Promise.all([editor.page.waitForEvent('load'), editor.command('Developer: Reload Window')]);
  await expect.poll(() => described('The decision boundary')).toMatch(/61 points.*degree 2/);
});

test('geometry: L1 reaches exactly zero and L2 does not', async () => {
  await open('Lesson 2: Why L1 Gives Zeros');
  expect(await described('L1: a diamond')).toContain('w₂ = exactly 0');
  expect(await described('L2: a circle')).not.toContain('exactly 0');
  await inspect('geometry');

  // At lambda 0.1 and 40 rows the summed strength is 4: variances 2/16 and 1/4.
  await slider('Strength').fill('40');
  await expect.poll(() => described('as a prior')).toContain('Laplace, variance 0.125; Gauss, 0.25');
  await drag('L1: a diamond', [300, 150], [225, 40]);
  await expect.poll(() => described('L1: a diamond')).toMatch(/w₁ = exactly 0 and w₂ = [\d.]+/);

  await button('Play').click();
  await expect.poll(() => slider('Strength').inputValue()).toBe('100');
  await button('Next: McCaffrey’s demo').click();
  await editor.tab('McCaffrey’s demo').waitFor();
});

test("McCaffrey: the article's figures, a replay, other settings and the CSV", async () => {
  await open("Lesson 3: McCaffrey's Demo");
  expect(await cells('Strength')).toEqual(['0', '0.005', '0.001', '0']);
  expect(await cells('Training accuracy')).toEqual(['85.00%', '97.63%', '97.88%', '98.00%']);
  expect(await cells('Test accuracy')).toEqual(['80.50%', '95.00%', '94.50%', '95.00%']);
  expect((await cells('Last weight'))[1]).toBe('0.000');
  await view().getByText('It is not overfitting.').waitFor();
  await inspect('mccaffrey');

  await button('No penalty').click();
  await slider('Epoch').press('Home');
  await button('Step forward').click();
  await expect.poll(() => described('The swarm')).toContain('10 particles at epoch 1;');

  await enter('Rows', '10000');
  await view().locator('main[aria-busy=true]').waitFor();
  await button('Stop').click();
  await button('Run again').waitFor();
  await enter('Rows', '100');
  await enter('Features', '30');
  await expect.poll(async () => (await cells('Training accuracy'))[3]).toBe('100.00%');
  await enter('Noise', '50');
  await view().getByRole('alert').getByText('Lower the noise').waitFor();

  await button('Article’s settings').click();
  await button('Save as CSV…').click();
  await expect.poll(() => editor.quickInput.locator('.quick-input-box input').inputValue()).toContain('mccaffrey.csv');
  await editor.answer(editor.path('mccaffrey.csv'));
  await expect.poll(() => existsSync(editor.path('mccaffrey.csv'))).toBe(true);
  expect(readFileSync(editor.path('mccaffrey.csv'), 'utf8').trimEnd().split('\n')).toHaveLength(1001);
  await editor.notification('Saved mccaffrey.csv').getByRole('button', { name: 'Train on It' }).click();
  await editor.tab('mccaffrey.csv').waitFor();
});

test('KNIME: generated data is labelled, and a wrong file is refused with the cause', async () => {
  await open('Lesson 4: The KNIME Experiment');
  await view().getByText('Generated data.').waitFor();
  expect(await view().getByRole('link').getAttribute('href')).toBe('https://doi.org/10.24432/C5V011');
  const [uniform, gauss, laplace] = (await cells('Features')).map(Number);
  expect(gauss).toBe(uniform);
  expect(laplace).toBeLessThan(gauss / 10);
  await button('Repeat over 20 splits').click();
  await chart('Accuracy over 20 splits').waitFor();
  await inspect('knime');

  await button('Choose ad.data…').click();
  await editor.pick('words.csv');
  await view().getByRole('alert').getByText('Column "colour" holds text').waitFor();
  expect(await cells('Test accuracy')).toEqual(['…', '…', '…']);
  await editor.write('words.csv', 'size,kind\n1,a\n2,b\n');
  await button('Another split').click();
  await view().getByRole('alert').getByText(/70/).waitFor();
  await button('Use generated data').click();
  await chart('ROC curves').waitFor();
});

test("the KNIME lesson takes the user's ad.data", async () => {
  // Laid out as the real file is: no header, ? for a gap, and the class last. The second column gives the class.
  const line = (row) => [row % 10 ? row % 7 : '?', row % 2, row % 3, row % 2 ? 'ad.' : 'nonad.'].join();
  await editor.write('ad.data', Array.from({ length: 400 }, (_, row) => line(row)).join('\n'));
  await open('Lesson 4: The KNIME Experiment');
  await button('Choose ad.data…').click();
  await editor.pick('ad.data');
  await view().getByText('360 complete rows').waitFor();
  await button('Repeat over 20 splits').click();
  expect(await described('Accuracy over 20 splits')).toMatch(/Gauss 100(\.0)?%, Laplace 100(\.0)?%/);
  await inspect('knime-ads');
});

test('each step of the walkthrough has an action, and it works', async () => {
  await editor.closeAll();
  await editor.command('Logit Lab: Get Started');
  const steps = editor.page.locator('.getting-started-step');
  await expect.poll(() => steps.count()).toBe(6);
  for (const [index, step] of (await steps.all()).entries()) {
    await step.locator('.step-title').click();
    await step.locator('.monaco-button').waitFor();
    await editor.webview.locator('svg').waitFor();
    await editor.screenshot(`walkthrough-${index + 1}`);
  }
  await steps.last().locator('.monaco-button').click();
  await editor.tab('The KNIME experiment').waitFor();
});
