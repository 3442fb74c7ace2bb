// The tables of the benchmarks: generated ones, and public ones from ../shared where that folder exists.
import { createReadStream, existsSync } from 'node:fs';
import { randomNormal } from 'd3-random';
import type { TrainInput } from '../src/engine/options.js';
import { seededRandom } from '../src/engine/random.js';
import { tableFromColumns } from '../src/engine/table/build.js';
import { readTable } from '../src/engine/table/read.js';
import type { Table } from '../src/engine/table/table.js';

export interface Shape {
  rows: number;
  features: number;
  correlation: number;
  /** Each column is correlated with the one before it, instead of equally with all. */
  neighbours?: boolean;
}

export interface BenchTable {
  name: string;
  options: TrainInput;
  /** Whether peers get a sparse matrix. */
  sparse?: boolean;
  shape?: Shape;
  load(seed: number): Promise<Table>;
}

const TRUE_WEIGHTS = 10;

/** Rows of Gaussian features followed by a label, from a logistic model with a few true weights. */
export function* generateRows(
  { rows, features, correlation, neighbours }: Shape,
  seed: number,
): Generator<Float64Array> {
  const random = seededRandom(seed);
  const normal = randomNormal.source(random)();
  const kept = neighbours ? correlation : Math.sqrt(correlation);
  const spacing = Math.max(1, Math.floor(features / TRUE_WEIGHTS));
  const row = new Float64Array(features + 1);
  for (let done = 0; done < rows; done++) {
    let inherited = normal();
    let margin = 0;
    for (let j = 0; j < features; j++) {
      const value = kept * inherited + Math.sqrt(1 - kept ** 2) * normal();
      if (neighbours) inherited = value;
      row[j] = Math.round(value * 1e4) / 1e4;
      if (j % spacing === 0) margin += (-0.9) ** (j / spacing) * row[j];
    }
    row[features] = Number(random() < 1 / (1 + Math.exp(-margin)));
    yield row;
  }
}

export function columnNames({ features }: Shape): string[] {
  return [...Array.from({ length: features }, (_, j) => `x${j + 1}`), 'y'];
}

export function generated(shape: Shape): BenchTable {
  const size = `${shape.rows.toLocaleString('en-US')} x ${shape.features.toLocaleString('en-US')}`;
  return {
    name: shape.neighbours ? `${size}, neighbours` : size,
    options: { target: 'y' },
    shape,
    load(seed) {
      const columns = columnNames(shape).map((name) => ({ name, values: new Float64Array(shape.rows) }));
      let at = 0;
      for (const row of generateRows(shape, seed)) {
        for (let j = 0; j < row.length; j++) columns[j].values[at] = row[j];
        at++;
      }
      return Promise.resolve(tableFromColumns(columns));
    },
  };
}

/** A LIBSVM file of 20,000 rows with 50 of 200,000 words each. The first few words are common, and tell the label. */
export function wordRows(seed: number): string[] {
  const random = seededRandom(seed);
  return Array.from({ length: 20_000 }, () => {
    const words = new Set<number>();
    while (words.size < 50) words.add(Math.ceil(200_000 ** random()));
    const margin = [...words].reduce((sum, word) => sum + (word < 100 ? (-1) ** word : 0), 0);
    const entries = [...words].sort((a, b) => a - b).map((word) => `${word}:1`);
    return `${Number(random() < 1 / (1 + Math.exp(-margin)))} ${entries.join(' ')}\n`;
  });
}

function published(file: string, options: TrainInput, sparse: boolean = false): BenchTable[] {
  const path = new URL(`../../shared/data/${file}`, import.meta.url);
  if (existsSync(path)) return [{ name: file, options, sparse, load: () => readTable(createReadStream(path)) }];
  console.error(`Skipped ${file}: ../shared is absent.`);
  return [];
}

export const TALL: Shape = { rows: 100_000, features: 100, correlation: 0.5 };
const SQUARE: Shape = { rows: 5000, features: 1000, correlation: 0.3 };
export const WIDE: Shape = { rows: 200, features: 20_000, correlation: 0.3 };

export const LARGE_TABLES: BenchTable[] = [generated(TALL), generated(SQUARE), generated(WIDE)];

export const TABLES: BenchTable[] = [
  ...LARGE_TABLES,
  generated({ rows: 1000, features: 12, correlation: 0 }),
  generated({ rows: 10_000, features: 200, correlation: 0.95, neighbours: true }),
  ...published('ad.data', { target: 'column1559', missing: 'drop' }, true),
  ...published('farm-ads.libsvm', {}, true),
  ...published('spambase.csv', { target: 'column58' }),
  ...published('leukemia.csv', { target: 'class' }),
  ...published('digits.csv', { target: 'column65' }),
  ...published('adult.csv', { target: 'column15' }, true),
];

/** Shapes that the solver was not tuned on. */
export const FRESH_TABLES: BenchTable[] = [
  generated({ rows: 30_000, features: 300, correlation: 0.1 }),
  generated({ rows: 1500, features: 1500, correlation: 0.6 }),
  generated({ rows: 500, features: 8000, correlation: 0.8, neighbours: true }),
  generated({ rows: 400_000, features: 20, correlation: 0.8 }),
  {
    name: '20,000 x 200,000, words',
    options: {},
    sparse: true,
    load: (seed) => readTable([Buffer.from(wordRows(seed).join(''))]),
  },
  ...published('bank.csv', { target: 'y' }, true),
  ...published('madelon.csv', { target: 'class' }),
  ...published('colon.csv', { target: 'class' }),
];
