import type { Table } from '../table/table.js';
import {
  cellsAt,
  drawRows,
  equalRows,
  firstEqual,
  HASH_RANGE,
  RowHashes,
  type RowSets,
  setSizes,
} from './equal-rows.js';

/** A sample of 32 times the root of the number of rows holds about 500 pairs if each row is written twice. */
const SAMPLE = { timesRoot: 32, fewest: 5000 };
/** How many repeated rows have their detail measured, and against how many others. */
const JUDGED = { rows: 31, against: 200 };
/** Columns that depend on each other overstate a row's detail, so it must be this many times what chance needs. */
const DETAIL_MARGIN = 2.5;
const NATS_PER_WORD = 3;
/** Copies must outnumber the coincidences that are expected by this factor. */
const EXCESS = 3;
const BLOCKS = 8;
/** Two columns may be one measurement in two units. */
const FEWEST_COLUMNS = 3;
/** A block that hardly varies says little about how often rows coincide. */
const MOST_ODDS = 4;
/** Fewer distinct rows than this, or a row that fills more of the table, is a combination of categories. */
const PATTERNS = { fewest: 10, mostShare: 0.1, mostMeanRows: 50 };

/** The sets of rows that are equal in all of `columns`, unless chance explains them. */
export function findCopies(table: Table, columns: readonly number[], rows: Int32Array): RowSets | undefined {
  if (columns.length === 0) return undefined;
  const sample = drawRows(rows, Math.max(SAMPLE.fewest, SAMPLE.timesRoot * Math.sqrt(rows.length)));
  const sampled = equalRows(table, columns, sample);
  const amongAll = (): RowSets => (sample === rows ? sampled : equalRows(table, columns, rows, sampled.columnsRead));
  if (sampled.rows.length === 0) {
    const copies = amongAll();
    return copies.rows.length > 0 && areDetailed(table, columns, copies, rows) ? copies : undefined;
  }
  const repeatedPatterns = firstRows(sampled).length;
  const patterns = sample.length - sampled.rows.length + repeatedPatterns;
  if (patterns < PATTERNS.fewest) return undefined;
  const mayExceedChance = columns.length >= FEWEST_COLUMNS && sample.length <= PATTERNS.mostMeanRows * patterns;
  const areCopies =
    areDetailed(table, columns, sampled, rows) ||
    (mayExceedChance && exceeds(repeatedPatterns, expectedCoincidences(table, columns, sample)));
  return areCopies ? withoutCommonRows(amongAll(), rows.length) : undefined;
}

function exceeds(observed: number, expected: number): boolean {
  return observed > EXCESS * (expected + Math.sqrt(expected));
}

function firstRows({ rows, firsts }: RowSets): Int32Array {
  return rows.filter((_, at) => firsts[at] === at);
}

/** Such as the row of zeros in a sparse table. */
function withoutCommonRows({ rows, firsts }: RowSets, rowCount: number): RowSets {
  const sizes = setSizes(firsts);
  const most = Math.max(PATTERNS.mostShare * rowCount, PATTERNS.mostMeanRows);
  return { rows, firsts: firsts.map((first, at) => (sizes[first] > most ? at : first)) };
}

/** Whether most repeated rows hold so many rare values that no pair of rows would share them all by chance. */
function areDetailed(table: Table, columns: readonly number[], copies: RowSets, rows: Int32Array): boolean {
  const judged = drawRows(firstRows(copies), JUDGED.rows);
  const others = drawRows(rows, JUDGED.against);
  const needed = DETAIL_MARGIN * Math.log(rows.length ** 2 / 2);
  const [cells, otherCells] = [new Float64Array(judged.length), new Float64Array(others.length)];
  const surprises = new Float64Array(judged.length);
  let detailed = 0;
  for (const index of columns) {
    const column = table.columns[index];
    const stored = column.kind === 'text' ? undefined : column.rows;
    const texts = column.kind === 'text' && column.levels.length > rows.length / 10 ? column.levels : undefined;
    cellsAt(column, judged, cells);
    if (!stored) cellsAt(column, others, otherCells);
    for (let at = 0; at < judged.length; at++) {
      const cell = cells[at];
      if (surprises[at] >= needed || Number.isNaN(cell) || (stored && cell === 0)) continue;
      const share = stored ? stored.length / table.rowCount : (1 + matches(otherCells, cell)) / (1 + others.length);
      surprises[at] += Math.max(-Math.log(share), texts ? NATS_PER_WORD * texts[cell].split(' ').length : 0);
      if (surprises[at] >= needed && ++detailed > judged.length / 2) return true;
    }
  }
  return false;
}

function matches(cells: Float64Array, cell: number): number {
  let found = 0;
  for (let at = 0; at < cells.length; at++) if (cells[at] === cell) found++;
  return found;
}

/**
 * Where rows coincide by chance, others just miss: they differ in one stretch of columns only. Those near misses, times
 * the odds that two rows agree in that stretch, estimate the coincidences even where columns depend on each other.
 */
function expectedCoincidences(table: Table, columns: readonly number[], rows: Int32Array): number {
  const blocks = Math.min(BLOCKS, columns.length);
  const edge = (block: number): number => Math.round((block * columns.length) / blocks);
  const hashes = new RowHashes(table);
  const prefixes = [hashes.at(rows)];
  for (let block = 0; block < blocks; block++) {
    hashes.add(columns.slice(edge(block), edge(block + 1)), rows);
    prefixes.push(hashes.at(rows));
  }
  // Each distinct row counts once, or copies would raise the estimate that they are held against.
  const patterns = firstEqual(prefixes[blocks]).filter((first, at) => first === at);
  const distinct = prefixes.map((prefix) => new Float64Array(patterns).map((at) => prefix[at]));
  const allPairs = (patterns.length * (patterns.length - 1)) / 2;
  let [most, ifIndependent] = [0, allPairs];
  for (let width = 1; width < blocks; width *= 2) {
    for (let from = 0; from < blocks; from += width) {
      const inside = distinct[Math.min(from + width, blocks)].map((hash, at) => subtract(hash, distinct[from][at]));
      const outside = distinct[blocks].map((hash, at) => subtract(hash, inside[at]));
      const agreement = Math.min((equalPairs(inside) + 1) / allPairs, 1);
      most = Math.max(most, equalPairs(outside) * Math.min(agreement / (1 - agreement), MOST_ODDS));
      if (width === 1) ifIndependent *= agreement;
    }
  }
  return Math.max(most, ifIndependent);
}

function subtract(hash: number, part: number): number {
  return hash >= part ? hash - part : hash - part + HASH_RANGE;
}

function equalPairs(keys: Float64Array): number {
  return setSizes(firstEqual(keys)).reduce((pairs, size) => pairs + (size * (size - 1)) / 2, 0);
}
