// Finds the numbers that stand for "unknown", such as -999.
import { CODE_CHOICE } from '../code-choices.js';
import { RowSubset } from '../features/row-subset.js';
import type { TrainOptions } from '../options.js';
import { Arena } from '../table/arena.js';
import { ColumnBuffer } from '../table/column-buffer.js';
import { withoutCodes } from '../table/missing-codes.js';
import type { Numbers } from '../table/sparsity.js';
import type { NumberColumn, Table } from '../table/table.js';
import type { ColumnDecision } from '../training/events.js';
import { findColumn } from './target.js';

/** Runs of nines with their kin, as surveys and instruments write them: 99, 997, 8888, 999.9 and so on. */
const RUNS = Array.from({ length: 9 }, (_, extra) => extra + 1).flatMap((length) => {
  const [nines, eights, sevens] = ['9', '8', '7'].map((digit) => digit.repeat(length));
  const endings = ['9', '8', '7', '6', '9.9', '9.99', '9.999'];
  return [`${eights}8`, `${sevens}7`, ...endings.map((ending) => nines + ending)].map(Number);
});
const LEAST_RUN = Math.min(...RUNS);
const USUAL_CODES = new Set([
  ...RUNS,
  ...[...RUNS, 1, 7, 8, 9, 9.9, 9.99, 666, 999.25, 32767, 32768].map((code) => -code),
]);
/** A code lies this many times the range of the other values beyond them, and this many times as far from zero. */
const FAR = { ranges: 2, size: 1.5 };
/** A code of one digit is a value by chance in a few rows. */
const FEWEST_ROWS_OF_A_DIGIT = 5;
/** -1 is often a value. As a code it stands beside a measurement, and is no tail of it. */
const MINUS_ONE = { fewestValues: 10, timesZeros: 2 };

/** The table in which these columns' codes are missing. The decisions get the codes that the training rows hold. */
export function blankCodes(
  table: Table,
  rows: Int32Array,
  candidates: number[],
  { missingCode = [] }: TrainOptions,
  decisions: ColumnDecision[],
): Table {
  const [given, training] = [givenCodes(table, missingCode), new RowSubset(table, rows)];
  const [buffer, arena] = [new ColumnBuffer(rows.length), new Arena()];
  let { columns } = table;
  for (const index of candidates) {
    const column = columns[index];
    if (column.kind !== 'number') continue;
    const chosen = given.get(index) ?? given.get(undefined);
    if (chosen ? chosen.length === 0 : !mayHoldCodes(column, rows)) continue;
    const numbers = training.numbers(column, buffer);
    const codes = chosen ?? findCodes(numbers, rows.length);
    if (codes.length === 0) continue;
    const found = codes.filter((code) => numbers.values.includes(code) || (code === 0 && numbers.rows));
    if (found.length > 0) decisions[index].missingCodes = found;
    if (columns === table.columns) columns = [...columns];
    columns[index] = withoutCodes(column, codes, table.rowCount, arena);
  }
  return columns === table.columns ? table : { ...table, columns };
}

/** By column, or for all that have none of their own. */
function givenCodes(table: Table, choices: (string | number)[]): Map<number | undefined, number[]> {
  const given = new Map<number | undefined, number[]>();
  for (const choice of choices) {
    const [, name, code] = typeof choice === 'number' ? [choice, undefined, choice] : CODE_CHOICE.exec(choice)!;
    const index = name === undefined ? undefined : findColumn(table, name, 'to give a code for missing');
    given.set(index, [...(given.get(index) ?? []), ...(code === 'none' ? [] : [Number(code)])]);
  }
  return given;
}

/** One quick pass: a column with codes has one as its least or greatest value. */
function mayHoldCodes({ values, divisor, rows: stored }: NumberColumn, rows: Int32Array): boolean {
  if (stored) return values.some((value) => (value < 0 || value >= LEAST_RUN * divisor) && USUAL_CODES.has(value / divisor));
  let [low, high] = [Infinity, -Infinity];
  for (let at = 0; at < rows.length; at++) {
    const value = values[rows[at]];
    if (value < low) low = value;
    if (value > high) high = value;
  }
  return USUAL_CODES.has(low / divisor) || USUAL_CODES.has(high / divisor);
}

function findCodes({ values }: Numbers, rowCount: number): number[] {
  const zeros = rowCount - values.length;
  const [counts, others] = [new Map<number, number>(), new Set<number>(zeros > 0 ? [0] : [])];
  let [low, high, zeroRows] = zeros > 0 ? [0, 0, zeros] : [Infinity, -Infinity, 0];
  for (const value of values) {
    if (USUAL_CODES.has(value)) counts.set(value, (counts.get(value) ?? 0) + 1);
    else if (!Number.isNaN(value)) {
      if (value < low) low = value;
      if (value > high) high = value;
      if (value === 0) zeroRows++;
      if (others.size < MINUS_ONE.fewestValues) others.add(value);
    }
  }
  if (others.size < 2) return [];
  const isFar = (code: number, edge: number): boolean =>
    code - edge > FAR.ranges * (high - low) && code > FAR.size * edge;
  // Prices end in nines.
  const arePrices = [...others].every((value) => value === 0 || String(value).endsWith('9'));
  const codes = [...counts].filter(([code, rows]) => {
    if (code > 0) return !arePrices && isFar(code, high);
    if (low < 0) return isFar(-code, -low) && code < -1;
    return code < -1 || (others.size >= MINUS_ONE.fewestValues && rows >= MINUS_ONE.timesZeros * zeroRows);
  });
  const isRepeated = codes.some(([code, rows]) => rows >= (Math.abs(code) < 10 ? FEWEST_ROWS_OF_A_DIGIT : 2));
  return isRepeated ? codes.map(([code]) => code).sort((a, b) => a - b) : [];
}
