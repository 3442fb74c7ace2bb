// Whole commands on large CSV files, beside pandas and R.
import { spawnSync } from 'node:child_process';
import { createWriteStream, existsSync, mkdirSync, renameSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { pipeline } from 'node:stream/promises';
import { seededRandom } from '../src/engine/random.js';
import { readTable } from '../src/index.js';
import { runPeer, SCRATCH } from './peers.js';
import { columnNames, generateRows, type Shape, SQUARE, TALL } from './tables.js';
import { figure, median, medianSeconds, printHeading, printRow } from './timing.js';

const CLI = join(import.meta.dirname, '..', 'dist', 'cli.js');
export const SAMPLE = join(import.meta.dirname, '..', 'media', 'samples', 'breast-cancer.csv');
const REPORT_MEMORY = "data:text/javascript,process.on('exit',()=>console.error(process.resourceUsage().maxRSS))";

export async function csvFile(shape: Shape, seed: number): Promise<string> {
  const path = join(SCRATCH, `${shape.rows}x${shape.features}-${seed}.csv`);
  if (existsSync(path)) return path;
  mkdirSync(SCRATCH, { recursive: true });
  await pipeline(
    function* () {
      yield `${columnNames(shape).join(',')}\n`;
      for (const row of generateRows(shape, seed)) yield `${row.join(',')}\n`;
    },
    createWriteStream(`${path}.part`),
  );
  renameSync(`${path}.part`, path);
  return path;
}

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
  const middle = median(results.map(({ seconds }) => seconds));
  return results.find(({ seconds }) => seconds === middle) ?? results[0];
}

function compare(work: string, peer: string, theirs: number, ours: number, megabytes?: number): void {
  printRow(work, peer, figure(theirs), figure(ours), `${figure(theirs / ours)}x`, megabytes ? figure(megabytes) : '');
}

export async function raceOnFiles(seed: number): Promise<void> {
  const file = await csvFile(TALL, seed);
  const [model, scored] = [join(SCRATCH, 'tall.logit.json'), join(SCRATCH, 'scored.csv')];
  const size = `${Math.round(statSync(file).size / 1e6)} MB`;
  printHeading(`Files (100,000 x 100, ${size})`, 'Work', 'Against', 'Theirs (s)', 'Logit Lab (s)', 'Ratio', 'Peak MB');

  const pandas = runPeer<{ read: number; copy: number }>('pandas-io.py', file, scored);
  compare('Read', 'pandas', pandas.read, await medianSeconds(() => readTable(file)));

  const train = ['train', '--target', 'y', '--test-fraction', '0', '--json'];
  const [one, two] = ['1', '2'].map((threads) => command([...train, file, '--threads', threads, '--out', model]));
  const started = performance.now();
  runPeer('whole-command.R', file);
  compare(
    'File to cross-validated model, 1 thread',
    '`fread` + `cv.glmnet`',
    (performance.now() - started) / 1000,
    one.seconds,
    one.megabytes,
  );
  const fitSeconds = ({ output }: Measured): number => (JSON.parse(output) as { seconds: { fit: number } }).seconds.fit;
  compare('Its fit on 2 threads', '1 thread', fitSeconds(one), fitSeconds(two), two.megabytes);
  const square = await csvFile(SQUARE, seed);
  const [alone, pair] = ['1', '2'].map((threads) => command([...train, square, '--threads', threads], 1));
  compare('The same on 5,000 x 1,000', '1 thread', fitSeconds(alone), fitSeconds(pair), pair.megabytes);

  const predict = command(['predict', model, file, '--out', scored]);
  compare('Predict', 'pandas reading and writing', pandas.copy, predict.seconds, predict.megabytes);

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

  const sparse = command(['train', sparseFile(seed)], 1);
  printRow(
    'Train on 20,000 x 200,000 with 1,000,000 non-zeros',
    '',
    '',
    figure(sparse.seconds),
    '',
    figure(sparse.megabytes),
  );
}

/** A LIBSVM file of 50 words a row, in which the first few words are common and tell the label. */
function sparseFile(seed: number): string {
  const random = seededRandom(seed);
  const lines = Array.from({ length: 20_000 }, () => {
    const words = new Set<number>();
    while (words.size < 50) words.add(Math.ceil(200_000 ** random()));
    const margin = [...words].reduce((sum, word) => sum + (word < 100 ? (-1) ** word : 0), 0);
    const entries = [...words].sort((a, b) => a - b).map((word) => `${word}:1`);
    return `${Number(random() < 1 / (1 + Math.exp(-margin)))} ${entries.join(' ')}\n`;
  });
  const path = join(SCRATCH, 'words.libsvm');
  writeFileSync(path, lines.join(''));
  return path;
}
