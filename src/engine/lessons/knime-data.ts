import { momentsOf, type Moments } from '../features/moments.js';
import { RowSubset } from '../features/row-subset.js';
import { DataError } from '../errors.js';
import { seededRandom, shuffle } from '../random.js';
import type { Problem } from '../solvers/problem.js';
import { tableFromColumns } from '../table/build.js';
import { numberLabel, numbersAt } from '../table/cells.js';
import { MISSING_LEVEL, type Column, type NumberColumn, type Table } from '../table/table.js';

const TRAINING_ROWS_PER_CLASS = 60;
const FEWEST_TEST_ROWS_PER_CLASS = 10;
const EXPECTED = 'The lesson expects a table like ad.data: columns of numbers, then a last column with two classes.';

/** A table without its incomplete rows, with the article's scaling: over all rows, by the sample SD. */
export class Study {
  /** The rarer class is second. */
  readonly classes: [string, string];
  /** The complete rows of each class. */
  readonly rowsByClass: [number[], number[]];
  private readonly columns: NumberColumn[];
  private readonly moments: Moments;

  constructor(private readonly table: Table) {
    const columns = table.columns.slice(0, -1).map((column) => {
      if (column.kind === 'text') throw unlikeAds(`Column "${column.name}" holds text.`);
      return column;
    });
    if (columns.length === 0) throw unlikeAds('The table has only one column.');

    const labels = labelsOf(table.columns[columns.length], table.rowCount);
    for (const { values, rows } of columns) {
      for (let at = 0; at < values.length; at++) if (Number.isNaN(values[at])) labels[rows?.[at] ?? at] = MISSING_LEVEL;
    }
    const byClass = new Map<string, number[]>();
    labels.forEach((label, row) => {
      if (label !== MISSING_LEVEL && !byClass.get(label)?.push(row)) byClass.set(label, [row]);
    });
    if (byClass.size !== 2) throw unlikeAds(`The complete rows have ${byClass.size} values in the last column.`);
    const [common, rare] = [...byClass].sort((a, b) => b[1].length - a[1].length);
    const needed = TRAINING_ROWS_PER_CLASS + FEWEST_TEST_ROWS_PER_CLASS;
    if (rare[1].length < needed) {
      const message = `The lesson needs ${needed} complete rows of each class, and "${rare[0]}" has ${rare[1].length}.`;
      throw new DataError('too-few-rows', message);
    }
    this.classes = [common[0], rare[0]];
    this.rowsByClass = [common[1], rare[1]];

    const complete = new RowSubset(table, Int32Array.from(this.rowsByClass.flat()).sort());
    const count = complete.rows.length;
    this.columns = columns;
    this.moments = this.momentsIn(complete);
    this.moments.scales = this.moments.scales.map((scale) => scale * Math.sqrt(count / (count - 1)));
  }

  /** Trains on as many rows of one class as of the other, without the columns that are constant in them. */
  split(seed: number): { train: Problem; test: Problem; features: string[] } {
    const random = seededRandom(seed);
    const shuffled = this.rowsByClass.map((rows) => rows.slice());
    for (const rows of shuffled) shuffle(rows, random);
    const subset = (from: number, to?: number): RowSubset =>
      new RowSubset(this.table, Int32Array.from(shuffled.flatMap((rows) => rows.slice(from, to))).sort());
    const [train, test] = [subset(0, TRAINING_ROWS_PER_CLASS), subset(TRAINING_ROWS_PER_CLASS)];

    const { columns, moments } = this;
    const { scales } = this.momentsIn(train);
    const kept = [...columns.keys()].filter((at) => scales[at] > 0);
    if (kept.length === 0) throw unlikeAds('Every column is constant in the training rows.');
    const positives = new Set(this.rowsByClass[1]);
    const problemOf = (part: RowSubset): Problem => ({
      design: {
        rowCount: part.rows.length,
        means: Float64Array.from(kept, (at) => moments.means[at]),
        scales: Float64Array.from(kept, (at) => moments.scales[at]),
        read: (feature, buffer) => part.numbers(columns[kept[feature]], buffer),
      },
      labels: part.rows.map((row) => Number(positives.has(row))),
      classCount: 2,
    });
    return { train: problemOf(train), test: problemOf(test), features: kept.map((at) => columns[at].name) };
  }

  private momentsIn(part: RowSubset): Moments {
    return momentsOf(part.rows.length, this.columns.length, (at, buffer) => part.numbers(this.columns[at], buffer));
  }
}

function unlikeAds(cause: string): DataError {
  return new DataError('unlike-ads', `${cause} ${EXPECTED}`);
}

function labelsOf(column: Column, rowCount: number): string[] {
  if (column.kind === 'text') return Array.from(column.codes, (code) => column.levels[code]);
  const rows = new Int32Array(rowCount).map((_, row) => row);
  return Array.from(numbersAt(column, rows), (value) =>
    Number.isNaN(value) ? MISSING_LEVEL : numberLabel(column, value),
  );
}

/** A made-up table of the same kind as ad.data: wide, sparse and binary, with a few columns that tell. */
export function standInTable(): Table {
  const [rows, words, telling, positiveShare] = [1500, 900, 30, 0.2];
  const random = seededRandom(1);
  const isPositive = Array.from({ length: rows }, () => random() < positiveShare);
  const columns = Array.from({ length: words }, (_, word) => {
    const rate = 0.003 + 0.03 * random() ** 3;
    const positiveRate = word % (words / telling) === 0 ? rate + 0.45 * random() ** 2 : rate;
    const values = isPositive.map((positive) => Number(random() < (positive ? positiveRate : rate)));
    return { name: `word${word + 1}`, values };
  });
  const label = { name: 'class', values: isPositive.map((positive) => (positive ? 'positive' : 'negative')) };
  return tableFromColumns([...columns, label]);
}
