import assert from 'node:assert/strict';
import * as vscode from 'vscode';
import { EXACT, twoByTwo } from '../support/editor-tables.js';
import {
  assertClose,
  execute,
  extension,
  fitOf,
  inWorkspace,
  read,
  useLab,
  useVirtualFiles,
  write,
} from './support.js';

describe('places', () => {
  const lab = useLab();
  const disk = useVirtualFiles('memory');

  async function assertTrains(uri, name = 'exposed') {
    const { model } = await fitOf(await lab.train(uri, EXACT));
    assert.equal(model.inputs[0].name, name);
    assertClose(model.weights[0], Math.log(16));
  }

  async function rename(document, name) {
    const edit = new vscode.WorkspaceEdit();
    edit.replace(document.uri, new vscode.Range(0, 0, 0, document.lineAt(0).text.indexOf(',')), name);
    assert.ok(await vscode.workspace.applyEdit(edit));
  }

  it('runs where the data is', () => {
    // Without a remote host the editor calls every extension UI.
    assert.equal(extension.extensionKind, vscode.ExtensionKind[vscode.env.remoteName ? 'Workspace' : 'UI']);
    assert.equal(inWorkspace('data.csv').scheme, 'file');
  });

  it('trains on unsaved edits', async () => {
    const { document } = await vscode.window.showTextDocument(write('edited.csv', twoByTwo()));
    await rename(document, 'smoker');
    await assertTrains(document.uri, 'smoker');
  });

  it('trains on an active untitled buffer', async () => {
    const document = await vscode.workspace.openTextDocument({ language: 'plaintext', content: twoByTwo() });
    await vscode.window.showTextDocument(document);
    await execute('train', { options: EXACT });
    assertClose((await fitOf(lab.panel(document.uri).experiment)).model.intercepts[0], -Math.log(4));
  });

  it("reads a file in the editor's encoding, saved or not", async () => {
    const uri = write('western.csv', Buffer.from(twoByTwo('exposé,ill'), 'latin1'));
    const document = await vscode.workspace.openTextDocument(uri, { encoding: 'windows1252' });
    await vscode.window.showTextDocument(document);
    await assertTrains(uri, 'exposé');
    await rename(document, 'größe');
    await assertTrains(uri, 'größe');
  });

  it('trains and saves on paths with spaces, accents and signs', async () => {
    await assertTrains(write('données 2024/#1 [a] 50%.csv', twoByTwo()));
    const output = inWorkspace('modèle #1.logit.json');
    await execute('saveModel', { output });
    assert.equal(JSON.parse(await read(output)).data.file, 'données 2024/#1 [a] 50%.csv');
  });

  it('keeps files of one name apart', async () => {
    await assertTrains(write('north/data.csv', twoByTwo('north,ill')), 'north');
    await assertTrains(write('south/data.csv', twoByTwo('south,ill')), 'south');
    assert.equal(new Set(lab.app.panels.all.map(({ view }) => view.title)).size, 2);
  });

  it('trains, saves and predicts on a virtual file system', async () => {
    const [input, model, output] = ['tables/data.csv', 'models/data.logit.json', 'scored.csv'].map(disk.uri);
    disk.files.set(input.path, Buffer.from(twoByTwo()));
    await assertTrains(input);
    await execute('saveModel', { output: model });
    await execute('predict', { model, input, output });
    assert.deepEqual(lab.errors, []);
    assertClose(Number((await read(output)).split(/\r?\n/)[1].split(',').at(-1)), 0.2);

    await execute('predict', { model, input: output, output: input });
    assert.match(lab.errors.join(), /input file/);
    assert.equal(await read(input), twoByTwo());
  });

  it("never writes a run's predictions over its data on a virtual file system", async () => {
    const data = disk.uri('kept.csv');
    disk.files.set(data.path, Buffer.from(twoByTwo()));
    await assertTrains(data);
    const { catalog } = lab.app;
    await catalog.settled();
    await execute('predict', {
      model: catalog.trainedOn(data)!.uri,
      input: write('next.csv', twoByTwo()),
      output: data,
    });
    assert.match(lab.errors.join(), /input file/);
    assert.equal(await read(data), twoByTwo());
  });
});
