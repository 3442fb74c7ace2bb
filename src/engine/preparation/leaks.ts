import type { RowSubset } from '../features/row-subset.js';
import { ColumnBuffer } from '../table/column-buffer.js';
import { expand } from '../table/sparsity.js';
import type { Column, NumberColumn, TextColumn } from '../table/table.js';

/** A leak leaves at most this share of the mistakes that guessing the commonest class makes. */
const LEAK_MISTAKES = 0.02;
/** Where a class is rare that may be no row at all, so one row in a thousand is allowed, up to this share. */
const LEAK_MISTAKES_IF_RARE = 0.2;
/** Pairs of rows from the two commonest classes. Few columns order them all alike, and only those are sorted. */
const PROBES = 24;
const PROBE_MISSES = 3;

/** Tells whether one column alone all but determines the class of the training rows. */
export class LeakFinder {
  private readonly guessMistakes: number;
  private readonly mostMistakes: number;
  private readonly probes: [number, number][];
  private readonly buffer: ColumnBuffer;
  /** The logarithm of the number of ways to deal the labels to the rows. */
  private readonly surprise: number;

  constructor(
    private readonly subset: RowSubset,
    private readonly labels: Int32Array,
    private readonly classCount: number,
  ) {
    const places = Array.from({ length: classCount }, (): number[] => []);
    labels.forEach((label, place) => places[label].push(place));
    const [first, second] = places.toSorted((a, b) => b.length - a.length);
    const spaced = (list: number[], probe: number): number => list[Math.floor(((probe + 0.5) * list.length) / PROBES)];
    this.probes = Array.from({ length: PROBES }, (_, probe) => [spaced(first, probe), spaced(second, probe)]);
    this.guessMistakes = labels.length - first.length;
    const forgiven = Math.min(Math.ceil(labels.length / 1000), LEAK_MISTAKES_IF_RARE * this.guessMistakes);
    this.mostMistakes = Math.max(LEAK_MISTAKES * this.guessMistakes, labels.length >= 500 ? forgiven : 0);
    this.buffer = new ColumnBuffer(labels.length);
    this.surprise = places.reduce((sum, { length }) => sum + length * Math.log(labels.length / Math.max(length, 1)), 0);
  }

  isLeak(column: Column): boolean {
    // Among many columns and few rows, some column fits by chance.
    const chance = Math.log(1000 * this.subset.table.columns.length);
    if (column.kind !== 'text') return this.surprise > chance && this.passesProbes(column) && this.cutsCleanly(column);
    return this.surprise > chance && this.hasPureLevels(column, chance);
  }

  private hasPureLevels(column: TextColumn, chance: number): boolean {
    const { classCount, labels } = this;
    if (this.surprise < chance + column.levels.length * Math.log(classCount)) return false;
    const counts = new Int32Array(column.levels.length * classCount);
    this.subset.rows.forEach((row, place) => counts[column.codes[row] * classCount + labels[place]]++);
    let right = 0;
    for (let at = 0; at < counts.length; at += classCount) right += Math.max(...counts.subarray(at, at + classCount));
    return labels.length - right <= this.mostMistakes;
  }

  private passesProbes({ values, rows: stored }: NumberColumn): boolean {
    const { rows } = this.subset;
    if (stored) return stored.length >= this.guessMistakes - this.mostMistakes;
    let [rising, falling] = [0, 0];
    for (const [a, b] of this.probes) {
      const [first, second] = [lowIfMissing(values[rows[a]]), lowIfMissing(values[rows[b]])];
      if (first < second) rising++;
      if (first > second) falling++;
    }
    return Math.max(rising, falling) >= PROBES - PROBE_MISSES;
  }

  /** Whether cutting the column into one range for each class sorts the rows. */
  private cutsCleanly(column: NumberColumn): boolean {
    const numbers = expand(this.subset.numbers(column, this.buffer), new Float64Array(this.labels.length)).map(
      lowIfMissing,
    );
    const median = (sorted: Float64Array): number => sorted[sorted.length >> 1];
    const classes = Array.from({ length: this.classCount }, (_, label) =>
      numbers.filter((_value, place) => this.labels[place] === label).sort(),
    ).sort((a, b) => median(a) - median(b));
    let mistakes = 0;
    for (let label = 1; label < classes.length; label++) mistakes += overlap(classes[label - 1], classes[label]);
    return mistakes <= this.mostMistakes;
  }
}

/** A value that is known for one class only gives it away as well. */
function lowIfMissing(value: number): number {
  return Number.isNaN(value) ? -Number.MAX_VALUE : value;
}

/** The fewest values on the wrong side of a cut between two sorted lists. */
function overlap(low: Float64Array, high: Float64Array): number {
  let fewest = low.length;
  for (let below = 0, above = 0; below < low.length; below++) {
    while (above < high.length && high[above] <= low[below]) above++;
    fewest = Math.min(fewest, low.length - below - 1 + above);
  }
  return fewest;
}
