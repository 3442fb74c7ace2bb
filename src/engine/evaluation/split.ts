import { seededRandom, shuffle } from '../random.js';

/** Rows are ascending. */
export interface Split {
  train: Int32Array;
  test: Int32Array;
}

const STREAMS = { split: 1, folds: 2, firstSubsample: 3 };
/** Cross-validation needs one row of a class to hold out and one to learn from. */
const FEWEST_TO_TRAIN = 2;

export function classCounts(labels: Int32Array, classCount: number, rows: Int32Array): Int32Array {
  const counts = new Int32Array(classCount);
  for (const row of rows) counts[labels[row]]++;
  return counts;
}

/** The rows that have a class. The others are labelled -1. */
export function labelledRows(labels: Int32Array): Int32Array {
  return labels.map((_, row) => row).filter((row) => labels[row] >= 0);
}

/** Holds out the same share of every class. */
export function splitRows(labels: Int32Array, classCount: number, testFraction: number, seed: number): Split {
  return holdOut(labels, classCount, labelledRows(labels), testFraction, seed, STREAMS.split);
}

/** Half of each class, anew for each `index`. */
export function subsample(
  labels: Int32Array,
  classCount: number,
  rows: Int32Array,
  seed: number,
  index: number,
): Int32Array {
  return holdOut(labels, classCount, rows, 0.5, seed, STREAMS.firstSubsample + index).train;
}

/** Deals each class out to the folds in turn. The only row of a class is never held out. */
export function foldRows(
  labels: Int32Array,
  classCount: number,
  rows: Int32Array,
  folds: number,
  seed: number,
): Split[] {
  const counts = classCounts(labels, classCount, rows);
  const order = shuffled(rows, seed, STREAMS.folds);
  const foldOf = new Int32Array(labels.length).fill(-1);
  // Classes take their turns as they appear, so that renaming or reordering them changes no fold.
  const turns = new Int32Array(classCount).fill(-1);
  let dealt = 0;
  for (const row of order) {
    const label = labels[row];
    if (counts[label] === 1) continue;
    if (turns[label] < 0) [turns[label], dealt] = [dealt, dealt + counts[label]];
    foldOf[row] = turns[label]++ % folds;
  }
  return Array.from({ length: folds }, (_, fold) => partition(rows, foldOf, fold));
}

function holdOut(
  labels: Int32Array,
  classCount: number,
  rows: Int32Array,
  share: number,
  seed: number,
  stream: number,
): Split {
  const quotas = classCounts(labels, classCount, rows).map((count) =>
    Math.min(Math.round(share * count), count - FEWEST_TO_TRAIN),
  );
  const marks = new Int32Array(labels.length);
  for (const row of shuffled(rows, seed, stream)) if (quotas[labels[row]]-- > 0) marks[row] = 1;
  return partition(rows, marks, 1);
}

function shuffled(rows: Int32Array, seed: number, stream: number): Int32Array {
  const order = rows.slice();
  shuffle(order, seededRandom(seed, stream));
  return order;
}

/** In shared memory, so that a task carries its rows to a worker without a copy. */
function partition(rows: Int32Array, marks: Int32Array, testMark: number): Split {
  const sorted = new Int32Array(new SharedArrayBuffer(rows.byteLength));
  let trainCount = 0;
  for (let at = 0; at < rows.length; at++) if (marks[rows[at]] !== testMark) sorted[trainCount++] = rows[at];
  for (let at = 0, next = trainCount; at < rows.length; at++)
    if (marks[rows[at]] === testMark) sorted[next++] = rows[at];
  return { train: sorted.subarray(0, trainCount), test: sorted.subarray(trainCount) };
}
