import assert from 'node:assert/strict';
import { existsSync } from 'node:fs';
import * as vscode from 'vscode';
import { encodeModel } from '../../src/shared/encoded.js';
import { EXACT, twoByTwo } from '../support/editor-tables.js';
import { handModel } from '../support/hand-model.js';
import { assertClose, execute, inWorkspace, read, until, useLab, useVirtualFiles, write } from './support.js';

const wideModel = () => handModel(Array.from({ length: 20_000 }, (_, index) => [`gene_${index}`, index / 20_000]));

describe('models', () => {
  const lab = useLab();
  const disk = useVirtualFiles('cramped');
  const archive = useVirtualFiles('archive', { isReadonly: true });
  const model = inWorkspace('illness.logit.json');
  let data;

  beforeEach(async () => {
    data = write('illness.csv', twoByTwo());
    await lab.train(data, EXACT);
    await execute('saveModel', { output: model });
  });

  it('predicts with a saved model', async () => {
    const output = inWorkspace('scored.csv');
    await execute('predict', { model, input: write('new.csv', 'who,exposed\nAda,1\nBo,0\n'), output });
    const rows = (await read(output))
      .trim()
      .split(/\r?\n/)
      .map((line) => line.split(','));
    assert.deepEqual(
      rows.map((row) => row.slice(0, 3).join()),
      ['who,exposed,prediction', 'Ada,1,yes', 'Bo,0,no'],
    );
    assertClose(Number(rows[1][3]), 0.8);
    assert.match(lab.infos.at(-1)!, /2 predictions/);
  });

  it('names a missing column, and writes nothing', async () => {
    const output = inWorkspace('never.csv');
    await execute('predict', { model, input: write('other.csv', 'who,age\nAda,36\n'), output });
    assert.match(lab.errors.join(), /"exposed"/);
    assert.equal(existsSync(output.fsPath), false);
  });

  it('exports a scorer that runs', async () => {
    await execute('export', { model, format: 'javascript' });
    const { document } = vscode.window.activeTextEditor!;
    assert.equal(document.languageId, 'javascript');
    const scorer = await import(`data:text/javascript,${encodeURIComponent(document.getText())}`);
    assertClose(scorer.predictProbability({ exposed: 1 }), 0.8);
  });

  it('never writes over the data or the model', async () => {
    const input = write('fresh.csv', 'exposed\n1\n');
    const saved = await read(model);
    await execute('saveModel', { output: data });
    for (const output of [data, model, input]) await execute('predict', { model, input, output });
    assert.equal(lab.errors.filter((message) => message.includes('input file')).length, 4);
    assert.deepEqual(await Promise.all([data, model, input].map(read)), [twoByTwo(), saved, 'exposed\n1\n']);
  });

  it('reports a failed save, and can still save elsewhere', async () => {
    disk.refusal = vscode.FileSystemError.Unavailable('The disk is full.');
    await execute('saveModel', { output: disk.uri('a.logit.json') });
    await execute('saveModel', { output: inWorkspace('no such folder/a.logit.json') });
    assert.match(lab.errors[0], /^Cannot write "a.logit.json".*disk is full/);
    assert.match(lab.errors[1], /Cannot write.*no such file or folder/);
    await execute('saveModel', { output: inWorkspace('elsewhere.logit.json') });
    assert.equal(await read(inWorkspace('elsewhere.logit.json')), await read(model));
  });

  it('names a read-only disk or folder, and leaves what is there as it was', async () => {
    disk.refusal = vscode.FileSystemError.NoPermissions(disk.uri('old.logit.json'));
    for (const [place, reason] of [
      [archive, 'its file system is read-only'],
      [disk, 'permission is denied'],
    ] as const) {
      place.files.set('/old.logit.json', Buffer.from('old'));
      await execute('saveModel', { output: place.uri('old.logit.json') });
      await execute('predict', { model, input: data, output: place.uri('new.csv') });
      assert.deepEqual(
        lab.errors.splice(0),
        ['old.logit.json', 'new.csv'].map((name) => `Cannot write "${name}": ${reason}.`),
      );
      assert.deepEqual(
        [...place.files].map(([path, bytes]) => `${path} ${String(bytes)}`),
        ['/old.logit.json old'],
      );
    }
  });

  /** Opens a run of 20,000 features in the viewer, while another model's panel is open too. */
  async function viewWideRun() {
    const { catalog } = lab.app;
    const wide = wideModel();
    await catalog.addRun(data, encodeModel(wide));
    await execute('openModel', catalog.entries[0].uri);
    await until(() => vscode.window.tabGroups.activeTabGroup.activeTab?.input instanceof vscode.TabInputCustom);
    return wide;
  }

  it('saves and exports the run in view, and a wide one in a worker', async () => {
    const wide = await viewWideRun();
    const output = inWorkspace('wide.logit.json');
    let started = 0;
    const countThread = () => started++;
    process.on('worker', countThread);
    await execute('saveModel', { output });
    await execute('export', { model: output, format: 'javascript' });
    process.off('worker', countThread);
    assert.ok(started >= 4, 'each command reads the model in one thread, and writes it in another');
    assert.deepEqual(JSON.parse(await read(output)).weights, wide.weights);
    assert.match(vscode.window.activeTextEditor!.document.getText(), /gene_19999/);
    await vscode.workspace.fs.delete(output);
  });

  it('reports a background worker that dies', async () => {
    await lab.app.catalog.addRun(data, encodeModel(wideModel()));
    const terminate = (worker) => void worker.terminate();
    process.on('worker', terminate);
    await execute('export', { model: lab.app.catalog.entries[0].uri, format: 'sql' });
    process.off('worker', terminate);
    assert.match(lab.errors.join(), /stopped unexpectedly/);
  });

  it('says that a model file is damaged', async () => {
    await execute('export', { model: write('cut.logit.json', (await read(model)).slice(0, 200)), format: 'sql' });
    assert.match(lab.errors.join(), /damaged/);
  });
});
