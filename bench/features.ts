// Everything else that a user can call, as whole commands: start-up, reading and output included.
import { join } from 'node:path';
import { csvFile } from './csv-files.js';
import { command, SAMPLE } from './files.js';
import { SCRATCH } from './peers.js';
import { WIDE } from './tables.js';
import { figure, printHeading, printRow } from './timing.js';

const PATIENCE_SECONDS = 20;
const spell = (seconds: number): string => (Number.isFinite(seconds) ? figure(seconds) : `over ${PATIENCE_SECONDS}`);

const TRAININGS = [
  '',
  '--penalty none',
  '--compare',
  '--stability 50',
  '--l1-ratio auto',
  '--score auc',
  '--grouped',
  '--solver sag --lambda 0.01',
  '--solver sag',
  '--solver swarm --lambda 0.01',
  '--solver swarm',
];

export async function timeFeatures(seed: number): Promise<void> {
  const files = [
    SAMPLE,
    await csvFile({ rows: 20_000, features: 50, correlation: 0.3 }, seed),
    await csvFile(WIDE, seed),
  ];
  const models = files.map((_, at) => join(SCRATCH, `features-${at}.logit.json`));
  const time = (name: string, argsFor: (at: number) => string[], tables: number = 3): void =>
    printRow(
      `\`${name}\``,
      ...files.map((_, at) => (at < tables ? spell(command(argsFor(at), 1, PATIENCE_SECONDS).seconds) : '')),
    );
  printHeading('Other commands, in seconds', 'Command', '569 x 30', '20,000 x 50', '200 x 20,000');
  for (const flags of TRAININGS) {
    // The swarm refuses the widest table.
    const tables = flags.includes('swarm') ? 2 : 3;
    time(`train ${flags}`.trim(), (at) => ['train', files[at], ...flags.split(' ').filter(Boolean)], tables);
  }
  time('train --penalty l2 --out', (at) => ['train', files[at], '--penalty', 'l2', '--out', models[at]]);
  time('predict', (at) => ['predict', models[at], files[at], '--out', join(SCRATCH, 'scored.csv')]);
  for (const format of ['python', 'markdown'])
    time(`export --format ${format}`, (at) => ['export', models[at], '--format', format]);
}
