// Curves and pairs beside the Explainable Boosting Machine, and words beside TF-IDF. Every third row is a test row.
import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { seededRandom } from '../src/engine/random.js';
import { numberLabel, numbersAt } from '../src/engine/table/cells.js';
import { readTable } from '../src/engine/table/read.js';
import { csvLine } from '../src/engine/table/write.js';
import { writeOnce } from './csv-files.js';
import { command } from './files.js';
import { runPeer, SCRATCH } from './peers.js';
import { columnNames, generateRows } from './tables.js';
import { figure, geometricMean, printHeading, printRow } from './timing.js';

type PublicTable = [path: string, target: string, ...leftOut: string[]];

const [SHARED, SAMPLES] = ['../../shared/data', '../media/samples'].map((folder) => join(import.meta.dirname, folder));
const TUNED: PublicTable[] = [
  [`${SHARED}/titanic.csv`, 'Survived', 'PassengerId', 'Name', 'Ticket', 'Cabin'],
  [`${SHARED}/german.data`, 'column21'],
  [`${SHARED}/telco.csv`, 'Churn', 'customerID'],
  [`${SHARED}/spambase.csv`, 'column58'],
  [`${SHARED}/adult.csv`, 'column15'],
  [`${SHARED}/bank.csv`, 'y'],
];
const FRESH: PublicTable[] = [
  [`${SAMPLES}/breast-cancer.csv`, 'diagnosis'],
  [`${SAMPLES}/penguins.csv`, 'island'],
  [`${SHARED}/heart-scale.libsvm`, 'label'],
  [`${SHARED}/heart.csv`, 'column14'],
  [`${SHARED}/sonar.csv`, 'column61'],
  [`${SHARED}/wine.csv`, 'column1'],
];

interface Result {
  logLoss: number;
  seconds: number;
}

/** Both sides read the same two files. */
async function splitFiles(path: string): Promise<string[]> {
  const { columns, rowCount } = await readTable([readFileSync(path)]);
  const rows = new Int32Array(rowCount).map((_, row) => row);
  const cells = columns.map((column) =>
    column.kind === 'text'
      ? Array.from(column.codes, (code) => column.levels[code])
      : Array.from(numbersAt(column, rows), (value) => (Number.isNaN(value) ? '' : numberLabel(column, value))),
  );
  mkdirSync(SCRATCH, { recursive: true });
  return ['train', 'test'].map((part) => {
    const own = [...rows].filter((row) => (row % 3 === 2) === (part === 'test'));
    const lines = [columns.map(({ name }) => name), ...own.map((row) => cells.map((column) => column[row]))];
    writeFileSync(join(SCRATCH, `${part}.csv`), lines.map((line) => `${csvLine(line, ',')}\n`).join(''));
    return join(SCRATCH, `${part}.csv`);
  });
}

/** In a new process, on one thread, from the file to the cross-validated model. */
function ours([train, test]: string[], ...flags: string[]): Result & { megabytes: number } {
  const { output, megabytes } = command(
    ['train', train, '--test', test, '--header', '--threads', '1', '--json', ...flags],
    1,
  );
  const result = JSON.parse(output) as { test: Result; seconds: { read: number; fit: number } };
  return { logLoss: result.test.logLoss, seconds: result.seconds.read + result.seconds.fit, megabytes };
}

export async function raceEbm(isFresh: boolean, only: RegExp): Promise<void> {
  const headings = ['Straight', 'Curves', 'Pairs', 'EBM', 'Pairs / EBM', 'EBM (s)', 'Pairs (s)', 'Ratio', 'Peak MB'];
  printHeading('Shapes: test log-loss', 'Table', ...headings);
  const [losses, speeds]: number[][] = [[], []];
  for (const [path, target, ...leftOut] of isFresh ? FRESH : TUNED) {
    const name = path.split('/').at(-1)!;
    if (!only.test(name)) continue;
    if (!existsSync(path)) {
      console.error(`Skipped ${name}: ../shared is absent.`);
      continue;
    }
    const files = await splitFiles(path);
    const flags = ['--target', target, ...leftOut.flatMap((column) => ['--exclude', column])];
    const [straight, curves, pairs] = ['straight', 'curves', 'pairs'].map((shape) =>
      ours(files, ...flags, '--shape', shape),
    );
    const ebm = runPeer<Result>('ebm.py', ...files, target, ...leftOut);
    losses.push(pairs.logLoss / ebm.logLoss);
    speeds.push(ebm.seconds / pairs.seconds);
    printRow(
      name,
      ...[straight, curves, pairs, ebm].map(({ logLoss }) => logLoss.toFixed(4)),
      losses.at(-1)!.toFixed(3),
      ...[ebm.seconds, pairs.seconds].map(figure),
      `${figure(speeds.at(-1)!)}x`,
      figure(pairs.megabytes),
    );
  }
  printRow(
    'Geometric mean',
    '',
    '',
    '',
    '',
    `**${geometricMean(losses).toFixed(3)}**`,
    '',
    '',
    `**${figure(geometricMean(speeds))}x**`,
    '',
  );
}

export async function raceTfIdf(): Promise<void> {
  if (!existsSync(`${SHARED}/sms.tsv`)) return console.error('Skipped sms.tsv: ../shared is absent.');
  const files = await splitFiles(`${SHARED}/sms.tsv`);
  printHeading('Words, on sms.tsv', 'Model', 'Test log-loss', 'Seconds');
  const results: [string, Result][] = [
    ['scikit-learn, TF-IDF and L2', runPeer<Result>('tf-idf.py', ...files)],
    ['Logit Lab, L2', ours(files, '--penalty', 'l2')],
    ['Logit Lab, L1', ours(files)],
  ];
  for (const [name, { logLoss, seconds }] of results) printRow(name, logLoss.toFixed(4), figure(seconds));
}

/** A third of the columns have a valley, which uses up all the features that shapes may add. */
export async function timeLongCurves(seed: number): Promise<void> {
  const shape = { rows: 1_000_000, features: 100, correlation: 0 };
  const random = seededRandom(seed);
  const file = await writeOnce(`valleys-${seed}.csv`, function* () {
    yield `${columnNames(shape).join(',')}\n`;
    for (const row of generateRows(shape, seed)) {
      const cells = [...row].slice(0, -1);
      const logOdds = cells.slice(0, 33).reduce((sum, cell) => sum + Math.abs(cell) - 0.8, 0) / 2;
      yield `${cells.join(',')},${Number(random() < 1 / (1 + Math.exp(-logOdds)))}\n`;
    }
  });
  printHeading('Curves on 1,000,000 x 100, with the default threads', 'Seconds', 'Peak MB', 'Features', 'Test AUC');
  const { seconds, megabytes, output } = command(['train', file, '--shape', 'curves', '--json'], 1);
  const { coefficients, test } = JSON.parse(output) as { coefficients: unknown[]; test: { auc: number } };
  printRow(figure(seconds), figure(megabytes), String(coefficients.length), figure(test.auc));
}
