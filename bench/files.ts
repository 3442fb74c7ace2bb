// Whole commands on large CSV files, beside pandas and R.
import { spawnSync } from 'node:child_process';
import { statSync } from 'node:fs';
import { join } from 'node:path';
import { csvFile, writeOnce } from './csv-files.js';
import { runPeer, SCRATCH } from './peers.js';
import { TALL, wordRows } from './tables.js';
import { figure, median, printHeading, printRow, secondsOf } from './timing.js';

const CLI = join(import.meta.dirname, '..', 'dist', 'cli.js');
export const SAMPLE = join(import.meta.dirname, '..', 'media', 'samples', 'breast-cancer.csv');
const TURNS = 5;
const REPORT_MEMORY = "data:text/javascript,process.on('exit',()=>console.error(process.resourceUsage().maxRSS))";

interface Measured {
  seconds: number;
  megabytes: number;
  output: string;
}

/** The run with the median time, start-up included. One that runs out of patience takes for ever. */
export function command(args: string[], runs: number = 3, patienceSeconds: number = 600): Measured {
  const results = Array.from({ length: runs }, (): Measured => {
    const started = performance.now();
    const { error, status, stdout, stderr } = spawnSync(process.execPath, ['--import', REPORT_MEMORY, CLI, ...args], {
      encoding: 'utf8',
      maxBuffer: 2 ** 28,
      timeout: 1000 * patienceSeconds,
    });
    if (error) return { seconds: Infinity, megabytes: NaN, output: '' };
    if (status !== 0) throw new Error(stderr);
    const kilobytes = Number(stderr.trim().split('\n').at(-1));
    return { seconds: (performance.now() - started) / 1000, megabytes: (kilobytes * 1024) / 1e6, output: stdout };
  });
  return middleOf(results);
}

function middleOf(runs: Measured[]): Measured {
  return runs.toSorted((a, b) => a.seconds - b.seconds)[runs.length >> 1];
}

function compare(work: string, peer: string, theirs: number, ours: number, megabytes?: number): void {
  printRow(work, peer, figure(theirs), figure(ours), `${figure(theirs / ours)}x`, megabytes ? figure(megabytes) : '');
}

export async function raceOnFiles(seed: number): Promise<void> {
  const file = await csvFile(TALL, seed);
  const [model, scored] = [join(SCRATCH, 'tall.logit.json'), join(SCRATCH, 'scored.csv')];
  const size = `${Math.round(statSync(file).size / 1e6)} MB`;
  printHeading(`Files (100,000 x 100, ${size})`, 'Work', 'Against', 'Theirs (s)', 'Logit Lab (s)', 'Ratio', 'Peak MB');

  const train = ['train', '--target', 'y', '--test-fraction', '0', '--json'];
  // In turns, so that a slow spell of the machine hits both sides alike.
  const turns = { theirs: [] as number[], one: [] as Measured[], two: [] as Measured[] };
  for (let turn = 0; turn < TURNS; turn++) {
    turns.one.push(command([...train, file, '--threads', '1', '--out', model], 1));
    turns.theirs.push(await secondsOf(() => runPeer('whole-command.R', file)));
    turns.two.push(command([...train, file, '--threads', '2'], 1));
  }
  const [theirs, one, two] = [median(turns.theirs), middleOf(turns.one), middleOf(turns.two)];
  compare('File to cross-validated model, 1 thread', '`fread` + `cv.glmnet`', theirs, one.seconds, one.megabytes);
  const fitSeconds = ({ output }: Measured): number => (JSON.parse(output) as { seconds: { fit: number } }).seconds.fit;
  compare('Its fit on 2 threads', '1 thread', fitSeconds(one), fitSeconds(two), two.megabytes);

  const predict = command(['predict', model, file, '--out', scored]);
  compare(
    'Predict',
    'pandas reading and writing',
    runPeer<number>('pandas-io.py', file, scored),
    predict.seconds,
    predict.megabytes,
  );

  const million = await csvFile({ ...TALL, rows: 1_000_000 }, seed);
  const [small, large] = [command(['train', file]), command(['train', million], 1)];
  compare(
    'Train on 1,000,000 rows, defaults',
    '12 times 100,000 rows',
    12 * small.seconds,
    large.seconds,
    large.megabytes,
  );
  const predictLarge = command(['predict', model, million, '--out', scored], 1);
  compare(
    'Predict 1,000,000 rows',
    '10 times 100,000 rows',
    10 * predict.seconds,
    predictLarge.seconds,
    predictLarge.megabytes,
  );

  const sparse = command(['train', await writeOnce(`words-${seed}.libsvm`, () => wordRows(seed))], 1);
  printRow(
    'Train on 20,000 x 200,000 with 1,000,000 non-zeros',
    '',
    '',
    figure(sparse.seconds),
    '',
    figure(sparse.megabytes),
  );
}
