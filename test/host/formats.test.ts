import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import * as vscode from 'vscode';
import { TABLES } from '../../src/extension/files/kinds.js';
import { execute, extension, fitOf, inWorkspace, read, until, useLab, write } from './support.js';

const copied = (name) => write(name, readFileSync(join(extension.extensionPath, 'test/fixtures/formats', name)));

describe('workbooks, Parquet and gzip', () => {
  const lab = useLab();
  const NAMES = ['report.xlsx', 'duckdb.parquet', 'r.csv.gz'];

  it("are in the Explorer's menus", () => {
    for (const { when } of extension.packageJSON.contributes.menus['explorer/context'].slice(0, 2)) {
      const pattern = new RegExp(/resourceFilename =~ \/(.*?)\/i/.exec(when)![1], 'i');
      for (const ending of TABLES.extensions) assert.match(`table.${ending}`, pattern);
      assert.doesNotMatch('source.tar.gz', pattern);
    }
  });

  it('are offered by the palette', async () => {
    NAMES.forEach(copied);
    void execute('train');
    const labels = await lab.labels();
    for (const name of NAMES) assert.ok(labels.includes(name), labels.join());
  });

  for (const name of NAMES) {
    it(`trains on ${name} from the Explorer, and scores it`, async () => {
      const uri = copied(name);
      const done = execute('train', uri);
      assert.equal((await lab.labels())[0], 'adelie');
      await until(() => lab.pickers[0].activeItems.length);
      await vscode.commands.executeCommand('workbench.action.acceptSelectedQuickOpenItem');
      await done;
      assert.equal((await fitOf(lab.panel(uri).experiment)).model.data.rows, 58);

      const [model, output] = [inWorkspace(`${name}.logit.json`), inWorkspace(`${name}-scored.csv`)];
      await execute('saveModel', { output: model });
      await execute('predict', { model, input: uri, output });
      assert.match(await read(output), /adelie,prediction,probability\n.*Torgersen,39.1,3750,2007-11-01,/);
    });
  }
});
