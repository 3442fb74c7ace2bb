// Finds where two columns act together, from two-way histograms of the residuals (as in Lou et al., 2013).
import { binsOf, knotsOf, sortedValues } from './knots.js';
import { strengthOf, type Residuals } from './residuals.js';

/** Their number grows with the root of the events. */
const CUTS = { rate: 0.4, least: 3, most: 24 };
const MOST_LEVELS = 24;
/** The precision of a prior on a cell's shift in log-odds, and the least curvature that each cell must hold. */
const RIDGE = 1;
const LEAST_CELL = 0.3;

/** A column's rows in a few bins, and its ways to split them in two. */
export interface Splits {
  /** -1 where the cell is missing. */
  bins: Int16Array;
  binCount: number;
  /** The bins from `from` up to `to` lie above the cut `at`, or hold the level with that index. */
  sides: { at: number; from: number; to: number }[];
}

export function splitsOfNumber(values: Float64Array, events: number): Splits {
  const sorted = sortedValues(values);
  const count = Math.min(Math.max(Math.round(CUTS.rate * Math.sqrt(events)), CUTS.least), CUTS.most);
  const cuts = knotsOf(sorted, count).filter((cut) => cut < sorted.at(-1)!);
  const binCount = cuts.length + 1;
  return { bins: binsOf(values, cuts), binCount, sides: cuts.map((at, bin) => ({ at, from: bin + 1, to: binCount })) };
}

/** `levels` has each row's, or -1. The commonest get a bin each. */
export function splitsOfText(levels: Int32Array, levelCount: number): Splits {
  const counts = new Int32Array(levelCount);
  for (let row = 0; row < levels.length; row++) if (levels[row] >= 0) counts[levels[row]]++;
  const common = [...counts.keys()].sort((a, b) => counts[b] - counts[a]).slice(0, MOST_LEVELS);
  const binOf = new Int16Array(levelCount).fill(common.length);
  common.forEach((level, bin) => (binOf[level] = bin));
  const sides = common.slice(0, levelCount === 2 ? 1 : undefined).map((at, bin) => ({ at, from: bin, to: bin + 1 }));
  const bins = new Int16Array(levels.length);
  for (let row = 0; row < levels.length; row++) bins[row] = levels[row] < 0 ? -1 : binOf[levels[row]];
  return { bins, binCount: common.length + 1, sides };
}

/** A split of each column, which makes four cells. Cell 0 is on neither side, 1 on the second, 2 on the first, 3 on both. */
export interface Crossing {
  sides: [Splits['sides'][number], Splits['sides'][number]];
  /** The chi-squared of their interaction contrast. */
  strength: number;
  curvatures: number[];
  /** The Newton step of each cell, at `cell * outputs + k`. */
  shifts: number[];
}

export function bestCrossing(first: Splits, second: Splits, residuals: Residuals): Crossing | undefined {
  const { outputs } = residuals;
  const [width, stride] = [1 + outputs, (second.binCount + 1) * (1 + outputs)];
  const sums = cumulativeHistogram(first, second, residuals);
  const [rowEnd, columnEnd] = [first.binCount * stride, second.binCount * width];
  const cells = new Float64Array(4 * width);
  let [best, statistic]: [Crossing | undefined, number] = [undefined, 0];
  for (const one of first.sides) {
    for (const other of second.sides) {
      const [top, bottom, left, right] = [one.from * stride, one.to * stride, other.from * width, other.to * width];
      for (let sum = 0; sum < width; sum++) {
        const both =
          sums[bottom + right + sum] - sums[bottom + left + sum] - sums[top + right + sum] + sums[top + left + sum];
        const onFirst = sums[bottom + columnEnd + sum] - sums[top + columnEnd + sum] - both;
        const onSecond = sums[rowEnd + right + sum] - sums[rowEnd + left + sum] - both;
        cells[4 * sum] = sums[rowEnd + columnEnd + sum] - both - onFirst - onSecond;
        cells[4 * sum + 1] = onSecond;
        cells[4 * sum + 2] = onFirst;
        cells[4 * sum + 3] = both;
      }
      if (Math.min(cells[0], cells[1], cells[2], cells[3]) < LEAST_CELL) continue;
      const [a, b, c, d] = [
        1 / (cells[0] + RIDGE),
        1 / (cells[1] + RIDGE),
        1 / (cells[2] + RIDGE),
        1 / (cells[3] + RIDGE),
      ];
      let squares = 0;
      for (let at = 4; at < cells.length; at += 4)
        squares += (a * cells[at] - b * cells[at + 1] - c * cells[at + 2] + d * cells[at + 3]) ** 2;
      if (squares <= statistic * (a + b + c + d)) continue;
      statistic = squares / (a + b + c + d);
      best = {
        sides: [one, other],
        strength: strengthOf(statistic, residuals),
        curvatures: [...cells.subarray(0, 4)],
        shifts: [a, b, c, d].flatMap((inverse, cell) =>
          Array.from({ length: outputs }, (_, k) => inverse * cells[4 * k + 4 + cell]),
        ),
      };
    }
  }
  return best;
}

/** Takes out of the residuals what the crossing's cells explain, so that no like pair of columns finds it again. */
export function absorb(
  first: Splits,
  second: Splits,
  { sides: [one, other], shifts }: Crossing,
  residuals: Residuals,
): void {
  const { outputs, values, curvatures } = residuals;
  for (let row = 0; row < curvatures.length; row++) {
    const [a, b] = [first.bins[row], second.bins[row]];
    if (a < 0 || b < 0) continue;
    const cell = (a >= one.from && a < one.to ? 2 : 0) + (b >= other.from && b < other.to ? 1 : 0);
    for (let k = 0; k < outputs; k++) values[row * outputs + k] -= curvatures[row] * shifts[cell * outputs + k];
  }
}

/** For each two bins, the sums of the curvature and of each output's residuals over the rows before both. */
function cumulativeHistogram(first: Splits, second: Splits, { outputs, values, curvatures }: Residuals): Float64Array {
  const [width, stride] = [1 + outputs, (second.binCount + 1) * (1 + outputs)];
  const sums = new Float64Array((first.binCount + 1) * stride);
  const [these, those] = [first.bins, second.bins];
  for (let row = 0; row < curvatures.length; row++) {
    if ((these[row] | those[row]) < 0) continue;
    const at = (these[row] + 1) * stride + (those[row] + 1) * width;
    sums[at] += curvatures[row];
    for (let k = 0; k < outputs; k++) sums[at + 1 + k] += values[row * outputs + k];
  }
  for (let start = stride; start < sums.length; start += stride) {
    for (let at = start + width; at < start + stride; at++) sums[at] += sums[at - width];
    for (let at = start; at < start + stride; at++) sums[at] += sums[at - stride];
  }
  return sums;
}
