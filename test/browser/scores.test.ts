// Scores that hold on new rows, as the panel and the viewer show and change them.
import { readFileSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { expect, test } from 'vitest';
import { expectAccessible } from '../support/accessibility.js';
import { shows, useEditor } from '../support/editor.js';

const editor = useEditor({
  tidy: true,
  files: {
    'cancer.csv': readFileSync('media/samples/breast-cancer.csv'),
    'visits.csv': readFileSync('test/fixtures/cases/visits.csv'),
    'drift.csv': readFileSync('test/fixtures/cases/drift.csv'),
  },
});

const { role, choose, enter } = editor;
const headline = () => editor.webview.locator('.headline');
const tab = () => editor.webview.getByRole('tabpanel');
const done = () => shows(editor.webview.getByRole('status').first(), /^Done/);

test('groups are found, and the Data tab unties or names them', async () => {
  await editor.train('visits.csv', 'relapse');
  await shows(headline(), /^AUC 0\.[345]\d+ \(.* to .*\) by nested cross-validation/);
  await role('tab', 'Data').click();
  await shows(tab(), /patient_id \(auto\)[^]*held out in whole groups/);
  await role('combobox', 'Group rows by').selectOption({ label: 'Nothing' });
  await shows(headline(), /^AUC (0\.[89]|1\.0)/);
  await role('combobox', 'Group rows by').selectOption({ label: 'patient_id' });
  await shows(headline(), /^AUC 0\.[345]/);
});

test('a drift shows beside the random score, and the Data tab tests by time', async () => {
  await editor.train('drift.csv', 'accepted');
  await shows(headline(), /^AUC 0\.6.* on the test rows[^]*0\.2.* on the latest fifth/);
  await role('tab', 'Test results').click();
  await role('combobox', 'Scores from').selectOption({ label: 'Latest fifth' });
  await shows(tab(), /On the latest 200 rows[^]*AUC\s+0\.2/);
  await role('tab', 'Data').click();
  await role('combobox', 'Test on the latest by').selectOption({ label: 'day' });
  await shows(headline(), /^AUC 0\.2.* on the test rows$/);
});

test('a threshold and a refit on all rows outlast a reload, and are saved with the honest score', async () => {
  await editor.train('cancer.csv', 'diagnosis');
  await done();
  const scores = await headline().innerText();
  await role('tab', 'Test results').click();
  await choose('Set the threshold', 'For a recall');
  await enter('Recall to reach', '0.99');
  await expect.poll(async () => Number(await role('slider', 'Threshold').inputValue())).toBeLessThan(30);
  await choose('Set the threshold', 'From costs');
  await enter('False alarms per miss', '4');
  await shows(tab(), /Threshold\s+20\.0%/);
  await role('checkbox', 'Refit on all rows').click();
  await expectAccessible(editor.webview);

  await editor.reload();
  await expect.poll(() => headline().innerText()).toBe(scores);
  await role('button', 'Save model').click();
  await editor.saveAs('final.logit.json');
  await editor.notification('Saved final.logit.json').waitFor();
  const model = JSON.parse(await readFile(editor.path('final.logit.json'), 'utf8'));
  expect(model).toMatchObject({ threshold: 0.2, fit: { trainRows: 569 }, test: { rows: 113 }, nested: { rows: 569 } });

  await editor.closeAll();
  await editor.open('final.logit.json');
  await shows(editor.webview.locator('main'), /threshold 0\.2, for a miss[^]*by nested cross-validation/);
});

test('Compare says whether a difference is more than noise', async () => {
  await editor.train('cancer.csv', 'diagnosis');
  await done();
  await role('tab', 'Compare').click();
  await role('button', 'Compare penalties').click();
  await shows(
    role('list', 'Differences'),
    /L1 against no penalty: .*better beyond noise[^]*L2 against L1: AUC .*within noise/,
  );
});
