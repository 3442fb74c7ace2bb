// Reading files of about 75 MB, written in the ways that people meet, beside pandas.
import { statSync } from 'node:fs';
import { parquetWriteFile } from 'hyparquet-writer';
import { readTable } from '../src/index.js';
import { csvFile, writeOnce } from './csv-files.js';
import { runPeer } from './peers.js';
import { columnNames, generateRows, type Shape, TALL } from './tables.js';
import { figure, medianSeconds, printHeading, printRow } from './timing.js';

const WORDS = ['north', 'south-east', 'Self-employed', 'Private', 'married', 'never married', 'Bachelors', 'Zürich'];
const wordFor = (value: number): string => WORDS[Math.floor(Math.abs(value) * 1000) % WORDS.length];

type Spell = (value: number, column: number) => string | number;
const STYLES: [name: string, shape: Shape, spell: Spell][] = [
  ['17 digits, as pandas writes', { ...TALL, rows: 40_000 }, (value) => value / 3],
  ['A quoted name first, as R writes', TALL, (value, column) => (column === 0 ? `"${wordFor(value)}"` : value)],
  [
    'Two thirds words',
    { ...TALL, rows: 600_000, features: 14 },
    (value, column) => (column % 3 ? wordFor(value) : value),
  ],
];

export async function raceReading(seed: number): Promise<void> {
  printHeading('Reading', 'Cells', 'MB', 'pandas (s)', 'Logit Lab (s)', 'Ratio');
  await race('Four decimals, 100,000 x 100', await csvFile(TALL, seed));
  for (const [at, [name, shape, spell]] of STYLES.entries()) {
    const file = await writeOnce(`style${at}-${seed}.csv`, function* () {
      yield `${columnNames(shape).join(',')}\n`;
      for (const row of generateRows(shape, seed)) yield `${Array.from(row, spell).join(',')}\n`;
    });
    await race(name, file);
  }
  await raceParquet(seed);
}

/** The first table again. pandas needs another package for Parquet, so the peer is our own reading of the CSV file. */
async function raceParquet(seed: number): Promise<void> {
  const csv = await csvFile(TALL, seed);
  const filename = csv.replace(/csv$/, 'parquet');
  writeParquet(filename, seed);
  const text = await medianSeconds(() => readTable(csv), 5);
  const typed = await medianSeconds(() => readTable(filename), 5);
  printHeading('Reading Parquet', 'Cells', 'MB', 'As CSV (s)', 'As Parquet (s)', 'Ratio');
  const megabytes = String(Math.round(statSync(filename).size / 1e6));
  printRow('Four decimals, 100,000 x 100', megabytes, figure(text), figure(typed), `${figure(text / typed)}x`);
}

function writeParquet(filename: string, seed: number): void {
  const rows = Array.from(generateRows(TALL, seed), (row) => Float64Array.from(row));
  const columnData = columnNames(TALL).map((name, column) => ({
    name,
    type: 'DOUBLE' as const,
    data: Float64Array.from(rows, (row) => row[column]),
  }));
  parquetWriteFile({ filename, columnData, rowGroupSize: TALL.rows });
}

async function race(name: string, file: string): Promise<void> {
  const theirs = runPeer<number>('pandas-io.py', file);
  const ours = await medianSeconds(() => readTable(file), 5);
  printRow(
    name,
    String(Math.round(statSync(file).size / 1e6)),
    figure(theirs),
    figure(ours),
    `${figure(theirs / ours)}x`,
  );
}
