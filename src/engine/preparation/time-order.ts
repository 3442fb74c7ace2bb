import { DataError } from '../errors.js';
import { classCounts, labelledRows, type Resampling } from '../evaluation/split.js';
import { count } from '../notes.js';
import { type Random, seededRandom } from '../random.js';
import type { Column, NumberColumn, Table } from '../table/table.js';
import { nameKind, namesRows } from './column-names.js';
import { cellsAt } from './equal-rows.js';

/** Why the rows seem to be in order of time. */
export interface TimeOrder {
  /** For each row of the table, its date or else its position. In shared memory. */
  times: Float64Array;
  cause: 'oldest-first' | 'newest-first' | 'drift';
  /** The column of dates, unless the cause is drift. */
  column?: number;
  /** The cause, in words that can follow "because". */
  reason: string;
}

const FEWEST_ROWS = 50;
const FEWEST_DATES = 5;
const PROBES = 64;
/** The share of pairs of rows that may be out of order, as late entries are. */
const MOST_DISORDER = 0.02;
const TIME_WORD = /date|time|year|quarter|month|week|day|period/i;
const PERIODS = 10;
/** The normal quantile that shuffled rows exceed once in 30,000 tables. */
const DRIFT_Z = 4;
/** In a file sorted by class, neighbours differ less than this share as often as in a shuffled one. */
const SORTED_CHANGES = 0.2;
/** A run of one class that has this share of the rows, and this surprise in nats, was put there as a block. */
const BLOCK = { share: 0.05, surprise: 30 };

/** The times of a column that the user names. Only rows with a class need one. */
export function readTimes(table: Table, labels: Int32Array, index: number): Float64Array {
  const column = table.columns[index];
  if (column.kind === 'text' || column.kind === 'boolean') {
    throw new DataError(
      'not-a-time',
      `"${column.name}" holds ${column.kind === 'text' ? 'text' : 'only true and false'}, so it cannot put the rows in order of time. Choose a column of dates, such as 2024-01-31, or of numbers.`,
    );
  }
  const times = sharedTimes(table, column);
  const blanks = labelledRows(labels).filter((row) => Number.isNaN(times[row]));
  if (blanks.length > 0) {
    throw new DataError(
      'missing-time',
      `"${column.name}" is blank in ${count(blanks.length, 'row')}, first in data row ${blanks[0] + 1}. Every row needs a time: fill them in, or remove those rows.`,
    );
  }
  return times;
}

/** Whether the rows ascend or descend by one of `columns` that holds dates, or the outcome's rate drifts down the file. */
export function findTimeOrder(
  table: Table,
  { labels, classCount, groups }: Pick<Resampling, 'labels' | 'classCount' | 'groups'>,
  columns: readonly number[],
): TimeOrder | undefined {
  const rows = labelledRows(labels);
  if (rows.length < FEWEST_ROWS) return undefined;
  const probes = new Probes(rows);
  for (const index of columns) {
    const column = table.columns[index];
    if (!holdsDates(column)) continue;
    const direction = probes.direction(column, FEWEST_DATES);
    if (direction === 0) continue;
    const times = sharedTimes(table, column);
    // A row with no date is as old as the one above it.
    let last = times.find((time) => !Number.isNaN(time))!;
    for (let row = 0; row < times.length; row++) last = times[row] = Number.isNaN(times[row]) ? last : times[row];
    const cause = direction > 0 ? 'oldest-first' : 'newest-first';
    const reason = `the rows are in order of "${column.name}"${direction > 0 ? '' : ', newest first'}`;
    return { times, cause, column: index, reason };
  }

  // A group is one piece of evidence. Its first row favours large groups early on, and a random one copies that were
  // appended, so both must drift.
  const samples = groups
    ? [oneOfEachGroup(groups, rows, () => 1), oneOfEachGroup(groups, rows, seededRandom(0))]
    : [rows];
  if (!samples.every((sample) => drifts(labels, classCount, sample))) return undefined;
  if (isSortedByClass(labels, classCount, samples[0])) return undefined;
  if (columns.some((index) => isSortedByFeature(table.columns[index], probes, rows))) return undefined;
  return { times: sharedTimes(table), cause: 'drift', reason: "the outcome's rate changes down the file" };
}

/** Without a column, the rows' positions. */
function sharedTimes({ rowCount }: Table, column?: NumberColumn): Float64Array {
  const times = new Float64Array(new SharedArrayBuffer(8 * rowCount));
  const rows = new Int32Array(rowCount).map((_, row) => row);
  if (column) return cellsAt(column, rows, times);
  times.set(rows);
  return times;
}

/** Years and timestamps are read as numbers. A date of birth does not say when a row was written. */
function holdsDates(column: Column): column is NumberColumn {
  if (column.kind === 'date') return !/birth|born|dob/i.test(column.name);
  return column.kind === 'number' && !column.rows && TIME_WORD.test(column.name) && nameKind(column.name) === 'time';
}

/** By reservoir sampling: draws of 1 keep the first. */
function oneOfEachGroup(groups: Int32Array, rows: Int32Array, random: Random): Int32Array {
  const [seen, chosen] = [new Int32Array(groups.length), new Int32Array(groups.length)];
  for (const row of rows) if (random() * ++seen[groups[row]] <= 1) chosen[groups[row]] = row;
  return rows.filter((row) => chosen[groups[row]] === row);
}

/** Pearson's test of class against period, and Cochran and Armitage's of a trend in any class. */
function drifts(labels: Int32Array, classCount: number, rows: Int32Array): boolean {
  const size = rows.length;
  if (size < FEWEST_ROWS) return false;
  const edge = (period: number): number => Math.round((period * size) / PERIODS);
  const periods = Array.from({ length: PERIODS }, (_, period) =>
    classCounts(labels, classCount, rows.subarray(edge(period), edge(period + 1))),
  );
  let [chiSquare, classesTested, steepest] = [0, 0, 0];
  for (let label = 0; label < classCount; label++) {
    const total = periods.reduce((sum, counts) => sum + counts[label], 0);
    // The tests do not hold for a class of a few rows.
    if (total < 2 * PERIODS || total === size) continue;
    let trend = 0;
    periods.forEach((counts, period) => {
      const expected = (total * (edge(period + 1) - edge(period))) / size;
      chiSquare += (counts[label] - expected) ** 2 / expected;
      trend += (counts[label] - expected) * period;
    });
    steepest = Math.max(steepest, Math.abs(trend) / Math.sqrt((total * (1 - total / size) * (PERIODS ** 2 - 1)) / 12));
    classesTested++;
  }
  if (classesTested < 2) return false;
  // Wilson and Hilferty's cube root is nearly normal.
  const freedom = (PERIODS - 1) * (classesTested - 1);
  const variance = 2 / (9 * freedom);
  return Math.max(steepest, (Math.cbrt(chiSquare / freedom) - 1 + variance) / Math.sqrt(variance)) > DRIFT_Z;
}

function isSortedByClass(labels: Int32Array, classCount: number, rows: Int32Array): boolean {
  const shares = Array.from(classCounts(labels, classCount, rows), (size) => size / rows.length);
  let changes = 0;
  for (let at = 1, start = 0; at <= rows.length; at++) {
    const label = labels[rows[start]];
    if (at < rows.length && labels[rows[at]] === label) continue;
    const length = at - start;
    // The commonest class may have a long run by drift alone, while the others have yet to appear.
    const isBlock = length >= BLOCK.share * rows.length && -length * Math.log(shares[label]) >= BLOCK.surprise;
    if (isBlock && (shares[label] < Math.max(...shares) || length > (shares[label] * rows.length) / 2)) return true;
    if (at < rows.length) changes++;
    start = at;
  }
  return changes < SORTED_CHANGES * rows.length * shares.reduce((sum, share) => sum + share * (1 - share), 0);
}

/** Counters, identifiers and times rise with the rows of any file, and explain no drift. */
function isSortedByFeature(column: Column, probes: Probes, rows: Int32Array): boolean {
  if (column.kind === 'text' ? column.levels.length > rows.length / 10 : column.rows) return false;
  // Levels are numbered as they appear, so the codes of a sorted column ascend.
  const direction = probes.direction(column, 2);
  if (direction === 0) return false;
  const kind = nameKind(column.name);
  if (namesRows(kind) || kind === 'time' || /time$/i.test(column.name)) return false;
  const cells = cellsAt(column, rows).filter((cell) => !Number.isNaN(cell));
  const isCounter = !kind && cells.every((cell, at) => Number.isInteger(cell) && cell !== cells[at - 1]);
  return !isCounter && cells.every((cell, at) => at === 0 || direction * (cell - cells[at - 1]) >= 0);
}

/** Evenly spaced rows, which show at little cost whether a column is in order. */
class Probes {
  private readonly rows: Int32Array;
  private readonly cells: Float64Array;

  constructor(rows: Int32Array) {
    const length = Math.min(PROBES, rows.length);
    this.rows = Int32Array.from({ length }, (_, probe) => rows[Math.round((probe * (rows.length - 1)) / (length - 1))]);
    this.cells = new Float64Array(length);
  }

  /** 1 if the column ascends through at least `fewestValues`, -1 if it descends, and else 0. */
  direction(column: Column, fewestValues: number): number {
    const cells = cellsAt(column, this.rows, this.cells);
    const mostDisorder = (MOST_DISORDER * cells.length ** 2) / 2;
    let rising = 0;
    let falling = 0;
    for (let later = 1; later < cells.length; later++) {
      for (let earlier = 0; earlier < later; earlier++) {
        if (cells[later] > cells[earlier]) rising++;
        if (cells[later] < cells[earlier]) falling++;
      }
      if (Math.min(rising, falling) > mostDisorder) return 0;
    }
    const isOrdered = Math.min(rising, falling) < MOST_DISORDER * Math.max(rising, falling);
    return isOrdered && new Set(cells).size >= fewestValues ? Math.sign(rising - falling) : 0;
  }
}
