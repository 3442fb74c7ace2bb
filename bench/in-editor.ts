// What a user waits for in the real editor.
import { execSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { runInHost } from '../scripts/editor/host.js';
import { csvFile } from './csv-files.js';
import { command, SAMPLE } from './files.js';
import { SCRATCH } from './peers.js';
import { TALL, WIDE } from './tables.js';
import { printHeading, printRow } from './timing.js';

export async function timeEditor(seed: number): Promise<void> {
  const [tall, wide] = [await csvFile(TALL, seed), await csvFile(WIDE, seed)];
  const [hostReport, panelReport, model] = ['host.json', 'panel.json', 'sample.logit.json'].map((name) =>
    join(SCRATCH, name),
  );
  command(['train', SAMPLE, '--out', model], 1);
  const runs = [
    { name: '100,000 x 100', path: tall, penalty: 'l1' },
    { name: '200 x 20,000, L1', path: wide, penalty: 'l1' },
    { name: '200 x 20,000, L2', path: wide, penalty: 'l2' },
  ];
  await runInHost(['bench/editor/host.ts'], { LOGITLAB_BENCH: JSON.stringify({ report: hostReport, model, runs }) });
  const env = { ...process.env, LOGITLAB_BENCH: JSON.stringify({ report: panelReport, sample: SAMPLE, tall, wide }) };
  execSync('npx vitest run --project bench', { env, stdio: ['ignore', 2, 2] });

  printHeading('In the editor', 'What', 'Milliseconds');
  for (const report of [hostReport, panelReport]) {
    for (const row of JSON.parse(readFileSync(report, 'utf8')) as string[][]) printRow(...row);
  }
}
