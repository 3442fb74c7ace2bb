import { bisectLeft, bisectRight } from 'd3-array';

/** The share of a column at either end over which a curve is flat, and its least number of rows. */
const TAIL = { share: 0.01, rows: 2 };
/** A value that fewer rows share is not saved as it is. */
const COMMON_ROWS = 5;

/** A column's numbers in order, without the missing ones. */
export function sortedValues(values: Float64Array): Float64Array {
  const sorted = values.toSorted();
  let length = sorted.length;
  while (length > 0 && Number.isNaN(sorted[length - 1])) length--;
  return sorted.subarray(0, length);
}

/**
 * About `count` ascending quantiles, as round as their neighbours allow. A value that fills more than one interval gets
 * one knot, and the others are spread over the rest.
 */
export function knotsOf(sorted: Float64Array, count: number): number[] {
  const heavy: number[] = [];
  const rest = new Float64Array(sorted.length);
  let length = 0;
  for (let start = 0, end = 0; start < sorted.length; start = end) {
    while (sorted[end] === sorted[start]) end++;
    if (end - start > sorted.length / count) heavy.push(sorted[start]);
    else for (let at = start; at < end; at++) rest[length++] = sorted[at];
  }
  const tail = Math.max(TAIL.rows, Math.floor(TAIL.share * length));
  const steps = Math.max(1, Math.min(count - heavy.length, Math.floor(length / COMMON_ROWS)));
  const quantiles = Array.from(
    { length: length > 2 * tail ? steps + 1 : 0 },
    (_, step) => rest[tail + Math.round((step / steps) * (length - 1 - 2 * tail))],
  );
  const knots = [...new Set([...heavy, ...quantiles])].sort((a, b) => a - b);
  const rounded = knots.map((knot, at) => {
    if (bisectRight(sorted, knot) - bisectLeft(sorted, knot) >= COMMON_ROWS) return knot + 0;
    return roundedWithin(knot, Math.min(knot - (knots[at - 1] ?? -Infinity), (knots[at + 1] ?? Infinity) - knot) / 4);
  });
  return [...new Set(rounded)];
}

/** The number with the fewest digits that lies this close. */
function roundedWithin(value: number, tolerance: number): number {
  for (let digits = 1; ; digits++) {
    const rounded = Number(value.toPrecision(digits));
    if (Math.abs(rounded - value) <= tolerance) return rounded + 0;
  }
}

/** For each value, how many of the cuts lie below it; or -1 where it is missing. */
export function binsOf(values: Float64Array, cuts: readonly number[]): Int16Array {
  const bins = new Int16Array(values.length);
  for (let row = 0; row < values.length; row++) {
    const value = values[row];
    let [low, high] = [0, cuts.length];
    while (low < high) {
      const middle = (low + high) >> 1;
      if (cuts[middle] < value) low = middle + 1;
      else high = middle;
    }
    bins[row] = Number.isNaN(value) ? -1 : low;
  }
  return bins;
}
