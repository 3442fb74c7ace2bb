import { readFileSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { afterEach, describe, expect, test } from 'vitest';
import { expectAccessible } from '../support/accessibility.js';
import { shows, useEditor } from '../support/editor.js';

const MARKUP = '<img src=x onerror=alert(1)>';
const oddRows = Array.from({ length: 120 }, (_, i) => `${(i % 7) + (i % 2) * 3},${i % 5},${(i * 7) % 11},${i % 2}`);

const editor = useEditor({
  files: {
    'cancer.csv': readFileSync('media/samples/breast-cancer.csv'),
    'penguins.csv': readFileSync('media/samples/penguins.csv'),
    'odd.csv': [`${MARKUP},__proto__,=1+1,y`, ...oddRows].join('\n'),
  },
});

const { role, choose, enter } = editor;
const drawing = (title) => role('img', new RegExp(`^${title}:`));
const described = (title) => drawing(title).getAttribute('aria-label');
const lambdaBar = () => role('region', 'Strength of the penalty');
const done = () => shows(editor.webview.getByRole('status'), /^Done/);

async function train(file, target) {
  await editor.closeAll();
  await editor.train(file, target);
  await done();
}

afterEach(() => expect(editor.errors).toEqual([]));

describe('two classes', () => {
  test('the slider moves every view from the keyboard, and Best brings the model back', async () => {
    await train('cancer.csv', 'diagnosis');
    const best = await described('Weights at this lambda');
    await role('slider', 'Lambda').press('Home');
    await shows(lambdaBar(), /0 of 30 features[^]*cross-validated log-loss 0\.6[56]/);
    expect(await described('Weights at this lambda')).toContain('30 at zero');
    expect(await described('Sparsity map')).toContain('0 of 30 weights');
    await shows(editor.webview.locator('.sentence'), /weight of zero/);
    await role('button', 'Best').press('Enter');
    await shows(lambdaBar(), /cross-validated log-loss 0\.[01]/);
    await expect.poll(() => described('Weights at this lambda')).toBe(best);
  });

  test('replay runs from the start back to the chosen lambda', async () => {
    const slider = role('slider', 'Lambda');
    const chosen = await slider.inputValue();
    await role('button', 'Replay the path').click();
    await role('button', 'Pause').waitFor();
    await role('button', 'Play').waitFor();
    expect(await slider.inputValue()).toBe(chosen);
  });

  test('a feature lit in a chart is lit in the table', async () => {
    const [, leader] = /: (.+?) [+−]/.exec(await described('Weights at this lambda'));
    await drawing('Weights at this lambda').press('ArrowDown');
    await shows(editor.webview.locator('tr.lit'), new RegExp(`^${leader}`));
  });

  test('the table filters, sorts and explains the selected row', async () => {
    const table = role('grid', 'Coefficients');
    await role('textbox', 'Filter features').fill('texture');
    await expect.poll(() => table.getAttribute('aria-rowcount')).toBe('4');
    await role('button', 'Feature').click();
    await table.press('End');
    await shows(editor.webview.locator('.sentence'), /worst.texture multiplies the odds/);
  });

  test('a threshold of 0% finds every positive', async () => {
    await role('tab', 'Effects').click();
    await role('tab', 'Effects').press('ArrowRight');
    await role('slider', 'Threshold').press('Home');
    await shows(editor.webview.getByRole('tabpanel'), /Recall\s+100\.0%/);
  });

  test('a chart is saved as a PNG', async () => {
    await role('button', 'Save Sparsity map as an image').press('Enter');
    await editor.quickInput.getByRole('button', { name: 'OK' }).click();
    await expect
      .poll(async () => (await readFile(editor.path('cancer-sparsity-map.png'))).toString('latin1', 1, 4))
      .toBe('PNG');
  });

  test('compare and stability fill their tabs', async () => {
    await role('tab', 'Compare').click();
    await role('button', 'Compare penalties').click();
    await expect.poll(() => described('ROC curves')).toMatch(/No penalty.*L1.*L2/);
    await done();
    await role('tab', 'Stability').click();
    await enter('Subsamples', '20');
    await role('button', 'Check stability').click();
    await shows(editor.webview.getByRole('tabpanel'), /20 of 20/);
    await done();
    await role('tab', 'Coefficients').click();
    await role('columnheader', 'Stability').waitFor();
  });

  test.each(['light', 'high-contrast', 'dark'])('axe finds nothing serious in any tab: %s', async (theme) => {
    await editor.setTheme(theme);
    await role('button', 'Options').click();
    for (const tab of await editor.webview.getByRole('tab').all()) {
      await tab.click();
      await expectAccessible(editor.webview);
    }
    await role('button', 'Options').click();
  });

  test('L1 points to stability, and L2 has posterior intervals', async () => {
    await role('tab', 'Intervals').click();
    await shows(editor.webview.getByRole('tabpanel'), /P-values.*Stability/);
    await choose('Penalty', 'L2');
    await drawing('95% posterior intervals').waitFor();
    await expectAccessible(editor.webview);
  });

  test('a strength given as C is fitted alone, and its epochs can be stepped through', async () => {
    await role('button', 'Options').click();
    await choose('Strength as', 'C (scikit-learn)');
    await enter('Strength', 'much');
    await shows(editor.webview.getByRole('alert'), /Enter a number/);
    await enter('Strength', '0.5');
    await shows(lambdaBar(), /C 0\.5[^]*Gauss variance 0\.5[^]*summed 2/);
    await done();
    expect(await role('slider', 'Lambda').count()).toBe(0);
    const final = await described('Weights at this epoch');
    await role('slider', 'Epoch').press('Home');
    await expect.poll(() => described('Weights at this epoch')).not.toBe(final);
    await choose('Solver', 'Particle swarm');
    await drawing('The swarm').waitFor();
    await done();
    await expectAccessible(editor.webview);
  });
});

test('several classes share the views, and the Data tab changes the fit', async () => {
  await train('penguins.csv', 'species');
  const adelie = await described('Weights at this lambda');
  await role('combobox', 'Class').selectOption({ label: 'Gentoo' });
  await shows(editor.webview.locator('.sentence'), /species = Gentoo/);
  expect(await described('Weights at this lambda')).not.toBe(adelie);
  await role('tab', 'Test results').click();
  await role('group', 'Confusion matrix of all classes').waitFor();
  await expectAccessible(editor.webview);

  await role('tab', 'Data').click();
  await role('combobox', 'Use of body_mass_g').selectOption({ label: 'Forced in' });
  await expect.poll(() => role('textbox', 'Penalty factor of body_mass_g').inputValue()).toBe('0');
  await done();
  await role('slider', 'Lambda').press('Home');
  await expect.poll(() => described('Weights at this lambda')).toMatch(/: body_mass_g \+/);
});

test('a failure is shown, and the Data tab can undo its cause', async () => {
  await role('combobox', 'Type of species').selectOption({ label: 'As number' });
  await editor.webview.getByRole('alert').waitFor();
  await expectAccessible(editor.webview);
  await role('combobox', 'Type of species').selectOption({ label: 'Automatic' });
  await done();
});

test('an error in the file jumps to its line', async () => {
  await editor.write('penguins.csv', 'species,mass\nAdelie,1\nGentoo,2\nAdelie,"3');
  await role('button', 'Run').click();
  await role('button', 'Go to line 4').click();
  await shows(editor.statusBar, /Ln 4,/);
});

test('names stay text', async () => {
  await train('odd.csv', 'y');
  for (const name of [MARKUP, '__proto__', '=1+1']) await role('gridcell', name).waitFor();
  expect(await editor.webview.locator('img').count()).toBe(0);
});
