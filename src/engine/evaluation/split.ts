import { DataError } from '../errors.js';
import { count } from '../notes.js';
import { type Random, seededRandom, shuffle } from '../random.js';
import { FEWEST_TO_TRAIN, GroupedRows } from './grouped-rows.js';
import { timeCuts } from './time-cuts.js';

/** All that decides which rows are held out. The arrays run over the table's rows. */
export interface Resampling {
  /** -1 where a row has no class. */
  labels: Int32Array;
  classCount: number;
  seed: number;
  /** Rows with the same number, which is below the number of rows, stay on one side of every split. */
  groups?: Int32Array;
  /** Held-out rows are later than every row that their fit learns from. */
  times?: Float64Array;
}

/** Rows are ascending. With both groups and times, some rows are on neither side. */
export interface Split {
  train: Int32Array;
  test: Int32Array;
}

const STREAMS = { split: 1, folds: 2, firstSubsample: 3 };
const [TRAIN, TEST, UNUSED] = [0, 1, 2];
/** Of the groups with rows both before and after a cut in time, this share is tested and the rest is learned from. */
const TESTED_SHARE_OF_LASTING = 1 / 3;

export function classCounts(labels: Int32Array, classCount: number, rows: Int32Array): Int32Array {
  const counts = new Int32Array(classCount);
  for (const row of rows) counts[labels[row]]++;
  return counts;
}

/** The rows that have a class. The others are labelled -1. */
export function labelledRows(labels: Int32Array): Int32Array {
  const rows = new Int32Array(labels.length);
  let size = 0;
  for (let row = 0; row < labels.length; row++) if (labels[row] >= 0) rows[size++] = row;
  return rows.subarray(0, size);
}

/** Holds out the same share of every class, or else the latest rows. Too few rows or groups leave no test rows. */
export function splitRows(
  resampling: Resampling,
  testFraction: number,
  rows: Int32Array = labelledRows(resampling.labels),
): Split {
  const { times, seed } = resampling;
  const random = seededRandom(seed, STREAMS.split);
  if (!times || testFraction === 0) return partition(rows, holdOut(resampling, rows, testFraction, random));

  const [cut] = timeCuts(times, rows, [1 - testFraction]);
  if (cut === undefined) {
    throw new DataError('one-time', 'Every row has the same time, so none is the latest. Choose another time column.');
  }
  const split = splitAtTime(resampling, times, rows, cut, random);
  if (split.test.length === 0) {
    throw new DataError(
      'too-few-groups',
      'Too few groups to test on both later rows and other groups. To test on later rows of the same groups, treat the rows as independent (Data tab, or --independent-rows). To test on other groups, give no time column.',
    );
  }
  if (!hasEveryClass(resampling, split.train, rows)) {
    throw new DataError(
      'late-class',
      'A class occurs only in the latest rows, which are held out, so nothing can be learned about it. Lower the test fraction, or give no time column.',
    );
  }
  return split;
}

/** Half of each class, anew for each `index`. Nothing is scored on the other half, so time plays no part. */
export function subsample(resampling: Resampling, rows: Int32Array, index: number): Int32Array {
  const random = seededRandom(resampling.seed, STREAMS.firstSubsample + index);
  return partition(rows, holdOut(resampling, rows, 0.5, random)).train;
}

/** At most `folds` folds, each with every class to train on. */
export function foldRows(resampling: Resampling, rows: Int32Array, folds: number): Split[] {
  const { labels, classCount, groups, times, seed } = resampling;
  const random = seededRandom(seed, STREAMS.folds);
  if (times) return forwardFolds(resampling, times, rows, folds, random);
  const foldOf = groups
    ? new GroupedRows(labels, classCount, groups, rows).deal(folds, random)
    : dealRows(resampling, rows, folds, random);
  return Array.from({ length: folds }, (_, fold) => partition(rows, foldOf, fold)).filter(
    ({ test }) => test.length > 0,
  );
}

/**
 * As many folds as the rows allow, up to `asked`; cross-validation needs two. Where there are fewer than asked,
 * `shortage` says why, in words that can follow "because".
 */
export function possibleFolds(
  resampling: Resampling,
  rows: Int32Array,
  asked: number,
  classes: readonly string[],
): { folds: Split[]; shortage?: string } {
  const { labels, classCount, groups, times } = resampling;
  const counts = groups
    ? new GroupedRows(labels, classCount, groups, rows).groupsOfClass
    : classCounts(labels, classCount, rows);
  // Each fold can then hold out at least two classes.
  const most = counts.toSorted()[classCount - 2];
  const allowed = Math.min(asked, most);
  const folds = allowed < 2 ? [] : foldRows(resampling, rows, allowed);
  if (folds.length === asked) return { folds };
  if (folds.length === allowed || allowed < 2) {
    const amount = groups ? `training rows in only ${count(most, 'group')}` : `only ${count(most, 'training row')}`;
    return { folds, shortage: `"${classes[counts.indexOf(most)]}" has ${amount}` };
  }
  const shortage = times
    ? `too few of the times have every class before them${groups ? ' and other groups to test after them' : ''}`
    : 'some groups hold the only rows of a class, and cannot be held out';
  return { folds, shortage };
}

/** Marks the rows that are held out. */
function holdOut(
  { labels, classCount, groups }: Resampling,
  rows: Int32Array,
  share: number,
  random: Random,
): Int32Array {
  if (groups) return new GroupedRows(labels, classCount, groups, rows).holdOut(share, random);
  const quotas = classCounts(labels, classCount, rows).map((size) =>
    Math.min(Math.round(share * size), size - FEWEST_TO_TRAIN),
  );
  const marks = new Int32Array(labels.length);
  for (const row of shuffled(rows, random)) if (quotas[labels[row]]-- > 0) marks[row] = TEST;
  return marks;
}

/** Deals each class out to the folds in turn. The only row of a class is never held out. */
function dealRows({ labels, classCount }: Resampling, rows: Int32Array, folds: number, random: Random): Int32Array {
  const counts = classCounts(labels, classCount, rows);
  const foldOf = new Int32Array(labels.length).fill(-1);
  // Classes take their turns as they appear, so that renaming or reordering them changes no fold.
  const turns = new Int32Array(classCount).fill(-1);
  let dealt = 0;
  for (const row of shuffled(rows, random)) {
    const label = labels[row];
    if (counts[label] === 1) continue;
    if (turns[label] < 0) [turns[label], dealt] = [dealt, dealt + counts[label]];
    foldOf[row] = turns[label]++ % folds;
  }
  return foldOf;
}

/** An expanding window: the rows are cut into periods, and each but the first is scored by a fit on those before it. */
function forwardFolds(
  resampling: Resampling,
  times: Float64Array,
  rows: Int32Array,
  folds: number,
  random: Random,
): Split[] {
  const shares = Array.from({ length: folds }, (_, fold) => (fold + 1) / (folds + 1));
  return timeCuts(times, rows, shares)
    .map((cut, fold, cuts) => {
      const known = fold + 1 < cuts.length ? rows.filter((row) => times[row] < cuts[fold + 1]) : rows;
      return splitAtTime(resampling, times, known, cut, random);
    })
    .filter(({ train, test }) => test.length > 0 && hasEveryClass(resampling, train, rows));
}

/** Tests on rows from `cut` on. A group that lasts across the cut gives either its earlier or its later rows. */
function splitAtTime(
  resampling: Resampling,
  times: Float64Array,
  rows: Int32Array,
  cut: number,
  random: Random,
): Split {
  const { groups } = resampling;
  const sides = new Int32Array(times.length);
  for (const row of rows) sides[row] = times[row] < cut ? TRAIN : TEST;
  if (!groups) return partition(rows, sides);

  const groupSides = new Int32Array(times.length);
  for (const row of rows) if (sides[row] === TEST) groupSides[groups[row]] = TEST;
  const lasting = rows.filter((row) => sides[row] === TRAIN && groupSides[groups[row]] === TEST);
  const drawn = holdOut(resampling, lasting, TESTED_SHARE_OF_LASTING, random);
  for (const row of lasting) groupSides[groups[row]] = drawn[row];
  for (const row of rows) if (sides[row] !== groupSides[groups[row]]) sides[row] = UNUSED;
  return partition(
    rows.filter((row) => sides[row] !== UNUSED),
    sides,
  );
}

function hasEveryClass({ labels, classCount }: Resampling, part: Int32Array, whole: Int32Array): boolean {
  const counts = classCounts(labels, classCount, part);
  return !counts.includes(0) || whole.every((row) => counts[labels[row]] > 0);
}

function shuffled(rows: Int32Array, random: Random): Int32Array {
  const order = rows.slice();
  shuffle(order, random);
  return order;
}

/** In shared memory, so that a task carries its rows to a worker without a copy. */
function partition(rows: Int32Array, marks: Int32Array, testMark: number = TEST): Split {
  const sorted = new Int32Array(new SharedArrayBuffer(rows.byteLength));
  let trainCount = 0;
  for (let at = 0; at < rows.length; at++) if (marks[rows[at]] !== testMark) sorted[trainCount++] = rows[at];
  for (let at = 0, next = trainCount; at < rows.length; at++)
    if (marks[rows[at]] === testMark) sorted[next++] = rows[at];
  return { train: sorted.subarray(0, trainCount), test: sorted.subarray(trainCount) };
}
