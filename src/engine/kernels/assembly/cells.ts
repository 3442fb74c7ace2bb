// From a table's cells to a scaled column. Whatever the precision of the fit, a column is measured in 64 bits.
import { intAt, REAL, SINGLE, totalWide } from './lanes';
import { Real } from './precision';

/** out = cells[rows] / divisor, where a cell has 4 or 8 bytes. Returns how many are not zero. */
export function gatherCells(cells: usize, cellBytes: usize, rows: usize, count: i32, divisor: f64, out: usize): i32 {
  return cellBytes === 4 ? gather<f32>(cells, rows, count, divisor, out) : gather<f64>(cells, rows, count, divisor, out);
}

function gather<Cell>(cells: usize, rows: usize, count: i32, divisor: f64, out: usize): i32 {
  const divisors = f64x2.splat(divisor);
  let zeros = i64x2.splat(0);
  // An odd count takes its last cell twice.
  store<i32>(rows + (count as usize) * 4, intAt(rows, count - 1));
  for (const end = rows + (count as usize) * 4; rows < end; rows += 8, out += 16) {
    const first = cells + load<usize>(rows) * sizeof<Cell>(), second = cells + load<usize>(rows, 4) * sizeof<Cell>();
    const pair = sizeof<Cell>() === 4
      ? f64x2.promote_low_f32x4(v128.load32_lane(second, v128.load32_zero(first), 1))
      : v128.load64_lane(second, v128.load64_zero(first), 1);
    v128.store(out, f64x2.div(pair, divisors));
    zeros = i64x2.sub(zeros, f64x2.eq(pair, f64x2.splat(0)));
  }
  const twice = count & 1 && load<f64>(out - 8) === 0 ? 1 : 0;
  return count + twice - ((i64x2.extract_lane(zeros, 0) + i64x2.extract_lane(zeros, 1)) as i32);
}

/**
 * Writes four sums: of the values' weighted distances from `origin`, of their weighted squares, and the number and the
 * weight of the values that are NaN. `weights` may be 0, for none.
 */
export function sumAround(values: usize, weights: usize, count: usize, origin: f64, out: usize): void {
  const origins = f64x2.splat(origin), one = f64x2.splat(1);
  let sum = f64x2.splat(0), squares = sum, missing = sum, missingWeight = sum;
  store<f64>(values + count * 8, origin);
  if (weights !== 0) store<f64>(weights + count * 8, 0);
  for (let at: usize = 0; at < count * 8; at += 16) {
    const value = v128.load(values + at);
    const weight = weights === 0 ? one : v128.load(weights + at);
    const isMissing = f64x2.ne(value, value);
    const distance = v128.andnot(f64x2.sub(value, origins), isMissing);
    const weighted = f64x2.mul(weight, distance);
    sum = f64x2.add(sum, weighted);
    squares = f64x2.add(squares, f64x2.mul(weighted, distance));
    missing = f64x2.add(missing, v128.and(one, isMissing));
    missingWeight = f64x2.add(missingWeight, v128.and(weight, isMissing));
  }
  store<f64>(out, totalWide(sum));
  store<f64>(out, totalWide(squares), 8);
  store<f64>(out, totalWide(missing), 16);
  store<f64>(out, totalWide(missingWeight), 24);
}

/** out = (values - mean) * factor, with zeros after `count` up to `to`. */
export function standardize(values: usize, count: usize, mean: f64, factor: f64, to: usize, out: usize): void {
  const means = f64x2.splat(mean), factors = f64x2.splat(factor);
  for (let at: usize = 0; at < count; at += 2) {
    const scaled = f64x2.mul(f64x2.sub(v128.load(values + at * 8), means), factors);
    if (SINGLE) v128.store64_lane(out + at * REAL, f32x4.demote_f64x2_zero(scaled), 0);
    else v128.store(out + at * REAL, scaled);
  }
  for (let at = count * REAL; at < to; at += REAL) store<Real>(out + at, 0);
}
