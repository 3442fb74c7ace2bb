import assert from 'node:assert/strict';
import { createHash } from 'node:crypto';
import { mkdirSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import * as vscode from 'vscode';
import { parseTrainOptions } from '../../src/engine/options.js';
import { EXACT, noisyTable, twoByTwo } from '../support/editor-tables.js';
import { unstampedSnapshot } from '../support/unstamped-snapshot.js';
import { assertClose, execute, extension, fitOf, until, useLab, write } from './support.js';

const accept = () => vscode.commands.executeCommand('workbench.action.acceptSelectedQuickOpenItem');

describe('training', () => {
  const lab = useLab();

  it('has a handler for each command in the manifest', () => {
    const declared = extension.packageJSON.contributes.commands.map(({ command }) => command);
    assert.deepEqual(new Set(Object.keys(lab.app.commands)), new Set(declared));
  });

  it('keeps the engine and its libraries out of the activation bundle', () => {
    assert.ok(statSync(join(extension.extensionPath, extension.packageJSON.main)).size < 20_000);
  });

  it('takes the active file, offers the likely target first, and opens the panel beside it', async () => {
    const uri = write('active.csv', twoByTwo());
    await vscode.window.showTextDocument(uri);
    const done = execute('train');
    assert.deepEqual((await lab.labels()).slice(0, 2), ['ill', 'exposed']);
    await until(() => lab.pickers[0].activeItems.length);
    await accept();
    await done;
    assert.equal((await fitOf(lab.panel(uri).experiment)).model.target, 'ill');
    await lab.app.catalog.settled();
    assert.equal(lab.app.catalog.entries.filter(({ data }) => data?.path === uri.path).length, 1);
    await until(() => lab.panel(uri).view.viewColumn === vscode.ViewColumn.Two);
  });

  it("offers the workspace's tables when none is active", async () => {
    for (const name of ['deep/LOUD.CSV', 'tabs.tsv', 'notes.md', 'node_modules/lib/fixture.csv']) write(name, '');
    void execute('train');
    const labels = await lab.labels();
    assert.ok(labels.includes('LOUD.CSV') && labels.includes('tabs.tsv'), labels.join());
    assert.ok(!labels.includes('notes.md') && !labels.includes('fixture.csv'));
  });

  it('leaves the open panel working when the user backs out of the target question', async () => {
    const uri = write('kept.csv', noisyTable(100, 4));
    const experiment = await lab.train(uri, { target: 'y' });
    const done = execute('train', uri);
    await lab.labels();
    lab.pickers[0].hide();
    await done;
    assert.equal(lab.panel(uri).experiment, experiment);
    assert.equal(await experiment.select(3), true);
  });

  for (const [sample, classes] of [
    ['breast-cancer.csv', 2],
    ['penguins.csv', 3],
  ] as const) {
    it(`trains on the sample ${sample}`, async () => {
      await execute('trySample', sample);
      const { model } = await fitOf(lab.app.panels.all[0].experiment);
      assert.equal(model.classes.length, classes);
      assert.ok(model.test!.accuracy > 0.9);
    });
  }

  it('refits without the file, and reads it again once it has changed', async () => {
    const uri = write('changing.csv', twoByTwo());
    const experiment = await lab.train(uri, EXACT);
    rmSync(uri.fsPath);
    await experiment.run({ ...experiment.options, positive: 'no' });
    assertClose((await fitOf(experiment)).model.weights[0], -Math.log(16));
    write('changing.csv', twoByTwo('vaccinated,ill'));
    await experiment.run();
    assert.equal((await fitOf(experiment)).model.inputs[0].name, 'vaccinated');
  });

  it('gives the fit under the cursor, however fast it moved', async () => {
    const experiment = await lab.train(write('cursor.csv', noisyTable(200, 5)), { target: 'y' });
    for (const index of [30, 10, 0]) void experiment.select(index);
    const { index, model } = await fitOf(experiment);
    assert.equal(index, 0);
    // The path starts at the strength that makes every weight zero.
    assert.ok(model.weights.every((weight) => weight === 0));
  });

  it('compares penalties, and adds stability to the model', async () => {
    const experiment = await lab.train(write('more.csv', noisyTable(200, 5)), { target: 'y' });
    await experiment.compare();
    const compared = experiment.journal.updates.flatMap((update) =>
      update.type === 'comparison' ? update.penalty : [],
    );
    assert.deepEqual(compared.sort(), ['l1', 'l2', 'none']);
    await experiment.stability(10);
    assert.equal(experiment.status?.state, 'done');
    assert.equal((await fitOf(experiment)).model.stability[0], 1);
  });

  it('tests on a second file, and jumps into that file when it is the broken one', async () => {
    const uri = write('first.csv', twoByTwo());
    const experiment = await lab.train(uri, { target: 'ill', penalty: 'none' }, write('second.csv', twoByTwo()));
    assertClose((await fitOf(experiment)).model.test!.accuracy, 0.8);
    const broken = write('second.csv', `${twoByTwo()}1,"yes\n`);
    await experiment.run();
    await lab.panel(uri).receive({ type: 'reveal-failure' });
    await until(() => vscode.window.activeTextEditor?.document.uri.path === broken.path);
    await until(() => vscode.window.activeTextEditor?.selection.start.line === 21);
  });

  it('computes a panel again whose snapshot has an older format', async () => {
    const [uri, testUri] = ['old.csv', 'old-test.csv'].map((name) => write(name, twoByTwo()));
    const options = parseTrainOptions({ target: 'ill', penalty: 'none', positive: 'no' });
    const head = { uri: uri.toString(), testUri: testUri.toString(), options, stamp: 'old' };
    const model = join(extension.extensionPath, 'test/unit/model-file/version-1.logit.json');
    const title = 'old.csv · Logit Lab';
    const key = [extension.packageJSON.version, vscode.workspace.workspaceFolders![0].uri.toString(), title];
    const folder = join(lab.app.context.globalStorageUri.fsPath, 'panels');
    mkdirSync(folder, { recursive: true });
    writeFileSync(
      join(folder, createHash('sha256').update(JSON.stringify(key)).digest('hex')),
      unstampedSnapshot(head, model),
    );

    await lab.app.panels.restore(vscode.window.createWebviewPanel('logitlab.training', title, vscode.ViewColumn.One));
    const { experiment } = lab.panel(uri);
    await until(() => experiment.status?.state === 'done');
    const { intercepts, data, test } = (await fitOf(experiment)).model;
    assertClose(intercepts[0], Math.log(4));
    assert.deepEqual([data.testFile, test!.rows], [testUri.fsPath, 20]);
  });

  it('selects a column in the header', async () => {
    const uri = write('titled.csv', `Survey of 2024\n\n${twoByTwo('"exposed; or not";ill', ';')}`);
    await lab.train(uri, EXACT);
    await lab.panel(uri).receive({ type: 'reveal-column', column: 'ill' });
    const editor = await until(() => vscode.window.activeTextEditor);
    await until(() => editor.document.getText(editor.selection) === 'ill');
  });

  it('jumps to the cell that cannot be read, and opens no panel', async () => {
    const uri = write('ragged.csv', `${twoByTwo()}1,yes,surplus\n${'0,no\n'.repeat(3)}`);
    await execute('train', uri);
    assert.match(lab.errors.join(), /ragged\.csv.*22/);
    const editor = await until(() => vscode.window.activeTextEditor);
    await until(() => editor.document.getText(editor.selection) === 'surplus');
    assert.equal(lab.app.panels.all.length, 0);
  });

  it('names an unknown target in the panel', async () => {
    const { status } = await lab.train(write('known.csv', twoByTwo()), { target: 'nothing' });
    assert.match(status?.state === 'failed' ? status.failure.message : '', /"nothing"/);
  });
});
