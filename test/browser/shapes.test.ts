// Curves, pairs and words, as the panel, the viewer and hovers show them.
import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { expectAccessible } from '../support/accessibility.js';
import { shows, useEditor } from '../support/editor.js';

const reviews = Array.from({ length: 300 }, (_, row) => {
  const verdict = ['good', 'not good', 'dull'][row % 3];
  return `${row % 7},room ${row} on floor ${row % 11} was ${verdict} for us,${Number(row % 3 === 0)}`;
});
const editor = useEditor({
  tidy: true,
  files: {
    'frost.csv': readFileSync('media/samples/frost.csv'),
    'reviews.csv': ['nights,review,liked', ...reviews].join('\n'),
  },
});

const { role, choose } = editor;
const headline = () => editor.webview.locator('.headline');
const done = () => shows(editor.webview.getByRole('status').first(), /^Done/);
const described = (title) => role('img', new RegExp(`^${title}: `)).getAttribute('aria-label');

test('one click adds the curve that is offered, which the slider flattens and a saved model shows', async () => {
  await editor.train('frost.csv', 'frost');
  await shows(editor.webview.locator('.offer'), /"day_of_year".* curved effect/);
  await role('button', 'Try curves').click();
  await shows(headline(), /^AUC 0\.9/);
  await done();
  expect(await described('Weights at this lambda')).toMatch(/^[^,]*day_of_year \(curve\) ±(?!.* from )/);
  await role('tab', 'Effects').click();
  const valley = /\+[\d.]+ at \d\b.*−[\d.]+ at [12]\d\d.*\+[\d.]+ at 3[56]\d/;
  expect(await described('day_of_year')).toMatch(valley);
  await expectAccessible(editor.webview);
  await role('slider', 'Lambda').press('Home');
  await expect.poll(() => described('day_of_year')).toMatch(/^day_of_year: (0 at \d+[,.] ?)+$/);
  await role('button', 'Best').click();

  await editor.reload();
  await role('button', 'Save model').click();
  await editor.saveAs('frost.logit.json');
  await editor.notification('Saved frost.logit.json').waitFor();
  await editor.closeAll();
  await editor.open('frost.logit.json');
  await role('tab', 'Effects').click();
  await expect.poll(() => described('day_of_year')).toMatch(valley);

  await editor.open('frost.csv');
  await editor.page.keyboard.press('Control+g');
  await editor.answer(':1:8');
  await editor.command('Show or Focus Hover');
  const image = editor.page.locator('.monaco-hover img');
  await expect.poll(() => image.evaluate((element: HTMLImageElement) => element.naturalWidth)).toBeGreaterThan(100);
});

test('the Data tab shapes a column and adds a pair, and Compare shows the three shapes', async () => {
  await editor.train('frost.csv', 'frost');
  await done();
  await role('tab', 'Data').click();
  await role('combobox', 'Type of day_of_year').selectOption({ label: 'Curve' });
  await shows(headline(), /^AUC 0\.9/);
  await role('combobox', 'First of a pair').selectOption({ label: 'city' });
  await role('combobox', 'Second of a pair').selectOption({ label: 'wind' });
  await role('button', 'Add pair').click();
  await role('tab', 'Effects').click();
  await expect.poll(() => described('city × wind')).toMatch(/Seattle/);
  await role('tab', 'Data').click();
  await role('button', 'Remove the pair city and wind').click();
  await role('combobox', 'Type of day_of_year').selectOption({ label: 'Automatic' });
  await shows(headline(), /^AUC 0\.7/);
  await role('tab', 'Compare').click();
  await role('button', 'Compare shapes').click();
  await shows(
    role('list', 'Differences'),
    /Curves against Straight: AUC .*better beyond noise[^]*Curves and pairs against Curves/,
  );
  await choose('Shape', 'Curves and pairs');
  await shows(headline(), /^AUC 0\.9/);
});

test('one click uses the words of a free text', async () => {
  await editor.train('reviews.csv', 'liked');
  await role('button', 'Use its words').click();
  await shows(headline(), /^AUC 1\.000/);
  await role('tab', 'Effects').click();
  expect(await described('review')).toMatch(/was good \+/);
});
