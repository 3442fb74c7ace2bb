import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { useEditor } from '../support/editor.js';
import { noisyTable, twoByTwo } from '../support/editor-tables.js';
import { samplePath } from '../support/shared.js';

const editor = useEditor({
  tidy: true,
  files: {
    'tumours.csv': readFileSync(samplePath('breast-cancer.csv')),
    'long.csv': noisyTable(20_000, 60),
    'wide.csv': noisyTable(40, 20_000),
    'empty.csv': '',
    'binary.csv': Uint8Array.from({ length: 4000 }, (_, index) => (index * index) % 256),
    'one-class.csv': twoByTwo().replaceAll('no\n', 'yes\n'),
    'western.csv': Buffer.from(twoByTwo('exposé,ill'), 'latin1'),
  },
});

const status = () => editor.webview.locator('header').getByRole('status').textContent();
const slider = () => editor.webview.getByRole('slider', { name: 'Lambda' });
const sliderText = () => slider().getAttribute('aria-valuetext');
const press = (name) => editor.webview.getByRole('button', { name, exact: true }).click();
const progress = () => editor.statusBar.locator('[id*="logitlab.progress"]');
const readModel = (name) => JSON.parse(readFileSync(editor.path(name), 'utf8'));
const featuresInUse = (model) => model.weights.filter((weight) => weight !== 0).length;

async function trainTumours() {
  await editor.train('tumours.csv', 'diagnosis');
  await expect.poll(status).toMatch(/^Done/);
}

/** Gives a run that has results on screen and far more left to do than a test waits for. */
async function startLongRun() {
  await editor.train('long.csv', 'y');
  await press('Options');
  await editor.enter('Lambdas on the path', '1000');
  await editor.enter('Folds', '100');
  await expect.poll(() => slider().getAttribute('max').then(Number)).toBeGreaterThan(100);
  await expect.poll(sliderText).toMatch(/[1-9]\d* of 60 features/);
}

async function saveModel(name) {
  await press('Save model');
  await editor.saveAs(name);
  await editor.notification(`Saved ${name}`).waitFor();
  return readModel(name);
}

test('trains from the palette, and saves and predicts with the model under the slider', async () => {
  await editor.open('tumours.csv');
  await editor.command('Logit Lab: Train on CSV…');
  await editor.row('diagnosis').waitFor();
  await editor.screenshot('target');
  await editor.page.keyboard.press('Enter');
  await expect.poll(status).toMatch(/^Done/);
  await editor.webview.getByText('predicts diagnosis = malignant').waitFor();
  await editor.screenshot('trained');

  await slider().fill('0');
  await expect.poll(sliderText).toMatch(/ 0 of 30 features/);
  await slider().fill('15');
  await expect.poll(sliderText).toMatch(/ [1-9] of 30 features/);
  const model = await saveModel('tumours.logit.json');
  expect(await sliderText()).toContain(` ${featuresInUse(model)} of 30 features`);
  expect(model.data.file).toBe('tumours.csv');

  await press('Predict…');
  await editor.pick('tumours.csv');
  await editor.saveAs('scored.csv');
  await editor.notification('569 predictions').waitFor();
  const [header, ...rows] = readFileSync(editor.path('scored.csv'), 'utf8').trim().split(/\r?\n/);
  expect(header).toMatch(/,diagnosis,prediction,probability$/);
  expect(rows.filter((row) => /,(\w+),\1,[^,]+$/.test(row)).length / 569).toBeGreaterThan(0.85);

  await press('Export…');
  await editor.pick('Python');
  await editor.tab(/Untitled-1/).waitFor();
});

test('shows partial results of a long run, and keeps them when it is stopped', async () => {
  await startLongRun();
  expect(await status()).toBe('Training…');
  await press('Options');
  await expect.poll(() => progress().innerText()).toMatch(/long\.csv: .*\d+%/);
  await editor.webview.getByRole('button', { name: 'Best', exact: true, disabled: false }).waitFor();
  await editor.screenshot('running');
  await press('Stop');
  await expect.poll(status).toBe('Stopped');
  await progress().waitFor({ state: 'detached' });
  expect(await sliderText()).toMatch(/[1-9]\d* of 60 features/);

  // A refilled view gets hundreds of points in one message, and each must arrive with its weights.
  await slider().fill('400');
  await editor.webview.getByRole('button', { name: 'Save model', disabled: false }).waitFor();
  const before = await sliderText();
  expect(before).toMatch(/[1-9]\d* of 60 features/);
  await editor.reloadWebviews();
  await expect.poll(sliderText).toBe(before);

  await press('Run');
  await progress().click();
  await expect.poll(status).toBe('Stopped');
});

test('comes back after it is hidden, moved and reloaded', async () => {
  await trainTumours();
  await slider().fill('12');
  await editor.webview.getByRole('button', { name: 'Save model', disabled: false }).waitFor();
  const before = await sliderText();

  await editor.command('View: Move Editor into Previous Group');
  await editor.open('long.csv');
  await editor.tab('Logit Lab').click();
  await expect.poll(sliderText).toBe(before);

  await editor.reload();
  await expect.poll(sliderText).toBe(before);
  await slider().fill('0');
  expect(featuresInUse(await saveModel('reloaded.logit.json'))).toBe(0);
});

test('shows a model of 20,000 columns, and saves it after a reload', async () => {
  await editor.train('wide.csv', 'y');
  await expect.poll(status).toMatch(/^Done/);
  await expect.poll(sliderText).toMatch(/of 20,000 features/);
  const before = await sliderText();
  await editor.reload();
  await expect.poll(sliderText).toBe(before);
  expect((await saveModel('wide.logit.json')).data.columns).toHaveLength(20_001);
});

test('says so when the window was reloaded in mid-run', async () => {
  await startLongRun();
  await editor.reload();
  await editor.webview.getByText('reloaded before this run finished').waitFor();
  expect(await progress().count()).toBe(0);
  await editor.screenshot('interrupted');
  await press('Run');
  await expect.poll(sliderText).toMatch(/of 60 features/);
});

test.each([
  ['empty.csv', /empty\.csv.*empty/],
  ['binary.csv', /binary\.csv.*(binary|not a text)/],
])('names what is wrong with %s', async (name, message) => {
  await editor.open(name);
  await editor.command('Logit Lab: Train on CSV…');
  await expect.poll(() => editor.notification(name).innerText()).toMatch(message);
});

test('names a target with one class', async () => {
  await editor.train('one-class.csv', 'ill');
  await expect.poll(() => editor.webview.getByRole('alert').innerText()).toMatch(/"ill".*one/);
});

test('offers another encoding for text that does not decode', async () => {
  await editor.open('western.csv');
  await editor.command('Logit Lab: Train on CSV…');
  await editor.notification(/encoding/).waitFor();
  await editor.screenshot('encoding');
  await editor
    .notification(/encoding/)
    .getByRole('button', { name: 'Change How It Is Read…' })
    .click();
  await editor.pick('Encoding');
  await editor.pick('Western (Windows 1252)');
  await editor.row('exposé').waitFor();
  await editor.pick('ill');
  await expect.poll(status).toMatch(/^Done/);
});
