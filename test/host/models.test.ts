import assert from 'node:assert/strict';
import { existsSync } from 'node:fs';
import * as vscode from 'vscode';
import { EXACT, twoByTwo } from '../support/editor-tables.js';
import { assertClose, execute, inWorkspace, read, useLab, useVirtualFiles, write } from './support.js';

describe('models', () => {
  const lab = useLab();
  const disk = useVirtualFiles('cramped');
  const model = inWorkspace('illness.logit.json');
  let data;

  beforeEach(async () => {
    data = write('illness.csv', twoByTwo());
    await lab.train(data, EXACT);
    await execute('saveModel', { output: model });
  });

  it('announces a saved model to listeners', async () => {
    const saved: string[] = [];
    const listener = lab.app.modelSaved.event((event) => saved.push(event.uri.path, event.model.target));
    await execute('saveModel', { output: model });
    listener.dispose();
    assert.deepEqual(saved, [model.path, 'ill']);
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
    disk.full = true;
    await execute('saveModel', { output: disk.uri('a.logit.json') });
    await execute('saveModel', { output: inWorkspace('no such folder/a.logit.json') });
    assert.match(lab.errors[0], /disk is full/);
    assert.match(lab.errors[1], /Cannot write.*no such file or folder/);
    await execute('saveModel', { output: inWorkspace('elsewhere.logit.json') });
    assert.equal(await read(inWorkspace('elsewhere.logit.json')), await read(model));
  });

  it('says that a model file is damaged', async () => {
    await execute('export', { model: write('cut.logit.json', (await read(model)).slice(0, 200)), format: 'sql' });
    assert.match(lab.errors.join(), /damaged/);
  });
});
