import assert from 'node:assert/strict';
import { existsSync } from 'node:fs';
import * as vscode from 'vscode';
import { RunStore } from '../../src/extension/runs/run-store.js';
import { encodeModel } from '../../src/shared/encoded.js';
import { EXACT, twoByTwo } from '../support/editor-tables.js';
import { CHURN, handModel } from '../support/hand-model.js';
import { execute, until, useLab, write } from './support.js';

const command = (name, ...rest) => vscode.commands.executeCommand<never[]>(`vscode.execute${name}Provider`, ...rest);

/** Our hover on the first place where `text` stands, without Markdown's escapes. */
async function hover(uri, text) {
  const document = await vscode.workspace.openTextDocument(uri);
  const hovers = await command('Hover', uri, document.positionAt(document.getText().indexOf(text) + 1));
  const cards = hovers.flatMap(({ contents }) => contents.map(({ value }) => value));
  return cards.find((card) => card.includes('Logit Lab'))?.replace(/\\(.)|&ensp;/g, '$1');
}

async function lenses(uri) {
  await vscode.workspace.openTextDocument(uri);
  return (await command('CodeLens', uri)).map(({ range, command }) => `${range.start.line} ${command.title}`);
}

describe('beside the code', () => {
  const lab = useLab();
  const catalog = () => lab.app.catalog;
  const settings = () => vscode.workspace.getConfiguration('logitlab');
  const table = [
    'Customers in May',
    '',
    '"monthly_fee";tenure;shoe size;plan;name;x;id;churned',
    '1,0;0;40;none;0;0;k1;yes',
    '0;1;41;"two',
    'lines";0;0;k2;no',
    '0;0;42;tin;;0;k3;no',
  ].join('\n');
  let data, model;

  // Once: the editor may catch a file that is being rewritten while it is empty.
  before(() => void (data = write('beside/data.csv', table)));
  beforeEach(async () => {
    model = write('beside/churn.logit.json', JSON.stringify(handModel(CHURN)));
    await catalog().add(model);
    await catalog().choose(model);
  });
  afterEach(() => catalog().choose('newest'));

  it('gives the weight and rank of a header', async () => {
    assert.match(await hover(data, 'monthly_fee'), /rank 2 of 5[^]*\+0\.693 \| \+0\.693 \| 2\.00/);
    assert.match(await hover(data, 'plan'), /\| gold \| \+1\.00 \| \+0\.400 \| 2\.72 \| 3 \|/);
    assert.match(await hover(data, 'shoe size'), /dropped/);
    assert.match(await hover(data, 'id;'), /left out/);
    assert.match(await hover(data, 'churned'), /is the target/);
    assert.equal(await hover(data, 'Customers'), undefined);
  });

  it('predicts a row, from any of its lines', async () => {
    assert.match(
      await hover(data, 'k1'),
      /churned = yes\*\* · 66\.7% · the row says yes[^]*monthly_fee \| 1,0 \| \+0\.693/,
    );
    for (const part of ['41', 'k2']) assert.match(await hover(data, part), /churned = no\*\* · 75\.0%/);
    assert.match(await hover(data, 'k3'), /Missing: "name"[^]*did not see: "plan"/);
  });

  it('puts lenses on the header, and keeps quiet in an unrelated table', async () => {
    assert.deepEqual(await lenses(data), ['2 $(graph-line) Train a model…', '2 Open churn.logit.json']);
    const other = write('beside/other.csv', 'name,x\nAda,1\n');
    assert.deepEqual(await lenses(other), ['0 $(graph-line) Train a model…']);
    assert.equal(await hover(other, 'name'), undefined);
  });

  it('hovers in each language, follows the model file, and is quiet with no model', async () => {
    const sources = { ts: 'row.monthly_fee', js: 'r["monthly_fee"]', py: 'd["monthly_fee"]', r: 'd$monthly_fee' };
    for (const [extension, source] of Object.entries({ ...sources, sql: 'select monthly_fee' })) {
      assert.match(await hover(write(`beside/use.${extension}`, source), 'monthly_fee'), /rank 2 of 5[^]*2\.00/);
    }
    assert.equal(await hover(write('beside/unrelated.py', 'point.x + user.name'), 'name'), undefined);
    const code = write('beside/later.py', 'd["monthly_fee"]');
    write('beside/churn.logit.json', JSON.stringify(handModel([['monthly_fee', Math.log(5)]])));
    await until(() => catalog().active?.summary?.features === 1);
    assert.match(await hover(code, 'monthly_fee'), /5\.00/);
    await catalog().choose('none');
    assert.deepEqual([await hover(code, 'monthly_fee'), await hover(data, 'k1')], [undefined, undefined]);
  });

  it('gives inlay hints when asked to', async () => {
    const code = write('beside/hints.py', 'd[["tenure", "shoe size", "plan"]]');
    await vscode.workspace.openTextDocument(code);
    const hints = async () =>
      (await command('InlayHint', code, new vscode.Range(0, 0, 1, 0))).map(({ label }) => label);
    assert.deepEqual(await hints(), []);
    await execute('toggleInlayHints');
    await until(() => settings().get('inlayHints'));
    assert.deepEqual(await hints(), ['−1.10 #1', 'dropped', 'gold: +1.00 #3']);
    await settings().update('inlayHints', undefined, true);
  });

  it('serves a model of 50,000 features from a worker', async () => {
    const specs = Array.from({ length: 50_000 }, (_, index) => [`gene_${index}`, (index + 1) / 50_000]);
    const row = specs.map((_, index) => (index === 49_999 ? '1.0' : '0'));
    const wide = write('wide/data.csv', `${specs.map(([name]) => name).join()}\n${row.join()}\n`);
    const uri = write('wide/genes.logit.json', JSON.stringify(handModel(specs)));
    await catalog().choose(uri);
    assert.match(await hover(wide, 'gene_0'), /rank 50,000 of 50,000/);
    assert.match(await hover(wide, '1.0'), /73\.1%/);
    await vscode.workspace.fs.delete(uri);
    await until(() => !catalog().find(uri));
  });

  it('lists runs and saved models, and the next start finds the runs', async () => {
    await catalog().choose('newest');
    write('beside/cut.logit.json', '{ "format": "logitlab-model", ');
    const illness = write('beside/illness.csv', twoByTwo());
    await lab.train(illness, EXACT);
    assert.match(await hover(illness, '1,yes'), /ill = yes\*\* · 80\.0%/);
    await until(() => catalog().entries.some(({ label }) => label === 'cut.logit.json'));
    const [saved, runs] = await lab.app.runsTree();
    assert.match(saved.children.find(({ label }) => label === 'cut.logit.json').description, /damaged/);
    assert.match(runs.children[0].label, /^illness\.csv #\d+$/);
    assert.match(runs.children[0].description, /^No penalty · 1 of 1/);

    const restarted = new RunStore(lab.app.context);
    await restarted.load();
    assert.equal(restarted.entries[0].label, runs.children[0].label);
    await execute('deleteRun', runs.children[0]);
    assert.equal(existsSync(restarted.entries[0].uri.fsPath), false);
  });

  it('keeps the newest 50 runs, and the active one', async () => {
    const model = encodeModel(handModel(CHURN));
    await catalog().addRun(data, model);
    const [first] = catalog().entries;
    await catalog().choose(first.uri);
    for (let added = 0; added < 55; added++) await catalog().addRun(data, model);
    const runs = catalog().entries.filter(({ kind }) => kind === 'run');
    assert.deepEqual([runs.length, runs.at(-1)], [51, first]);
    await catalog().removeRuns(runs);
  });
});
