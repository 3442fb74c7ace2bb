import { availableParallelism, totalmem } from 'node:os';
import { UsageError } from '../engine/errors.js';
import type { TrainOptions } from '../engine/options.js';
import { SOLVERS } from '../engine/solvers/capabilities.js';
import type { Table } from '../engine/table/table.js';

/** Enough to fit the default ten folds and the whole path at once. */
const MOST_THREADS_BY_DEFAULT = 11;
const MOST_THREADS = 256;
const BYTES_PER_CELL_IN_A_WORKER = 4;
const BYTES_PER_CELL_IN_A_FILE = 4;
const SMALL_FILE_BYTES = 200_000;
/** Cells times the paths that are fitted to them. */
const QUICK_CELL_FITS = 300_000;
/** The share of the machine's memory that the workers' copies may take. */
const MEMORY_SHARE = 0.25;

/** A worker's objects for one column, which lie on the heap. In the editor all threads share 4 GB of that. */
const BYTES_PER_COLUMN_IN_A_WORKER = 1000;
const HEAP_FOR_WORKERS = 1.5e9;

/** The cells that a table stores: the zeros of a sparse column do not count. */
export function storedCells(table: Table): number {
  return table.columns.reduce((sum, column) => sum + (column.kind === 'text' ? column.codes : column.values).length, 0);
}

/** The memory that a worker takes to fit a table. */
export function workerBytes(cells: number, columns: number): number {
  return cells * BYTES_PER_CELL_IN_A_WORKER + columns * BYTES_PER_COLUMN_IN_A_WORKER;
}

/** One thread for each core, or as many as have room for their own copy of the table. */
export function defaultThreads(
  cells: number,
  columns: number,
  cores: number = availableParallelism(),
  memory: number = Math.min(totalmem(), process.constrainedMemory() || Infinity),
): number {
  const copies = Math.min(
    (memory * MEMORY_SHARE) / workerBytes(cells, columns),
    HEAP_FOR_WORKERS / workerBytes(0, columns),
  );
  return Math.max(1, Math.min(cores, MOST_THREADS_BY_DEFAULT, Math.floor(copies)));
}

export function checkThreads(threads: number | undefined): void {
  if (threads === undefined || (Number.isInteger(threads) && threads >= 1 && threads <= MOST_THREADS)) return;
  throw new UsageError(`Option threads: expected a whole number from 1 to ${MOST_THREADS}`);
}

/** How many workers to start while a file is read. One finishes a small table before more could help. */
export function threadsToWarm(fileBytes: number, threads?: number): number {
  if (fileBytes < SMALL_FILE_BYTES) return 1;
  return Math.min(threads ?? Infinity, defaultThreads(fileBytes / BYTES_PER_CELL_IN_A_FILE, 0));
}

/** Whether a run is likely to be over in about the time that workers take to start. */
export function isQuick(table: Table, { solver, stability, folds }: TrainOptions): boolean {
  return !SOLVERS[solver].hasEpochs && storedCells(table) * (1 + folds + stability) < QUICK_CELL_FITS;
}
