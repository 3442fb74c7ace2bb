import { availableParallelism, totalmem } from 'node:os';
import { UsageError } from '../engine/errors.js';
import type { TrainOptions } from '../engine/options.js';
import { SOLVERS } from '../engine/solvers/capabilities.js';
import { storedCells } from '../engine/table/cells.js';
import type { Table } from '../engine/table/table.js';

/** Enough to fit the default ten folds and the whole path at once. */
const MOST_THREADS_BY_DEFAULT = 11;
const MOST_THREADS = 256;
const BYTES_PER_CELL_IN_A_WORKER = 4;
const SMALL_FILE_BYTES = 200_000;
/** Cells times the paths that are fitted to them. */
const QUICK_CELL_FITS = 300_000;
/** The share of the machine's memory that the workers' copies may take. */
const MEMORY_SHARE = 0.25;

/** A worker's own objects lie on the heap, of which all the editor's threads share 4 GB. */
const HEAP_BYTES = { column: 1000, level: 250, character: 6 };
const HEAP_FOR_WORKERS = 1.5e9;

/** What a worker's copy of a table takes: numbers for its kernels, and objects and text on the heap. */
export interface Footprint {
  cellBytes: number;
  heapBytes: number;
}

export function footprintOf(table: Table): Footprint {
  let heapBytes = table.columns.length * HEAP_BYTES.column;
  for (const column of table.columns) {
    if (column.kind !== 'text') continue;
    for (const level of column.levels) heapBytes += HEAP_BYTES.level + level.length * HEAP_BYTES.character;
  }
  return { cellBytes: storedCells(table) * BYTES_PER_CELL_IN_A_WORKER, heapBytes };
}

/** One thread for each core, or as many as have room for their own copy of the table. */
export function defaultThreads(
  { cellBytes, heapBytes }: Footprint,
  cores: number = availableParallelism(),
  memory: number = Math.min(totalmem(), process.constrainedMemory() || Infinity),
): number {
  const copies = Math.min((memory * MEMORY_SHARE) / (cellBytes + heapBytes), HEAP_FOR_WORKERS / heapBytes);
  return Math.max(1, Math.min(cores, MOST_THREADS_BY_DEFAULT, Math.floor(copies)));
}

export function checkThreads(threads: number | undefined): void {
  if (threads === undefined || (Number.isInteger(threads) && threads >= 1 && threads <= MOST_THREADS)) return;
  throw new UsageError(`Option threads: expected a whole number from 1 to ${MOST_THREADS}`);
}

/** How many workers to start while a file is read. One finishes a small table before more could help. */
export function threadsToWarm(fileBytes: number, threads?: number): number {
  if (fileBytes < SMALL_FILE_BYTES) return 1;
  return Math.min(threads ?? Infinity, defaultThreads({ cellBytes: fileBytes, heapBytes: 0 }));
}

/** Whether a run is likely to be over in about the time that workers take to start. */
export function isQuick(table: Table, { solver, stability, folds }: TrainOptions): boolean {
  return !SOLVERS[solver].hasEpochs && storedCells(table) * (1 + folds + stability) < QUICK_CELL_FITS;
}
