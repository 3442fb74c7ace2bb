import { expNegative } from './exp-log';
import { add, addProduct, multiply, splat, subtract, total } from './lanes';
import { Real } from './precision';

/** The weighted sum of squared misses of the probabilities. Margins hold a vector for each output, and are spoilt. */
export function squaredError(
  margins: usize, labels: usize, rowWeights: usize, from: usize, to: usize, outputs: usize, stride: usize,
): f64 {
  let error = splat(0);
  if (outputs === 1) {
    // Two short loops run faster than one long one, since more rows are then in flight at a time.
    for (let at = from; at < to; at += 16) {
      const margin = v128.load(margins + at);
      const odds = expNegative(v128.neg<Real>(v128.abs<Real>(margin)));
      v128.store(margins + at, v128.or(odds, v128.and(margin, splat(-0))));
    }
    for (let at = from; at < to; at += 16) {
      const signed = v128.load(margins + at);
      const odds = v128.abs<Real>(signed);
      const numerator = v128.bitselect(splat(1), odds, v128.gt<Real>(signed, splat(0)));
      const miss = subtract(v128.div<Real>(numerator, add(splat(1), odds)), v128.load(labels + at));
      error = addProduct(error, v128.load(rowWeights + at), multiply(miss, miss));
    }
    return total(error);
  }
  for (let at = from; at < to; at += 16) {
    const end = at + outputs * stride;
    let largest = v128.load(margins + at);
    for (let cell = at + stride; cell < end; cell += stride) largest = v128.pmax<Real>(largest, v128.load(margins + cell));
    let sum = splat(0), squares = sum, own = sum, current = sum;
    for (let cell = at; cell < end; cell += stride, current = add(current, splat(1))) {
      const odds = expNegative(subtract(v128.load(margins + cell), largest));
      own = v128.bitselect(odds, own, v128.eq<Real>(v128.load(labels + at), current));
      sum = add(sum, odds);
      squares = addProduct(squares, odds, odds);
    }
    // The squared misses add up to sum(p^2) - 2 p(own class) + 1.
    const misses = add(splat(1), v128.div<Real>(subtract(v128.div<Real>(squares, sum), add(own, own)), sum));
    error = addProduct(error, v128.load(rowWeights + at), misses);
  }
  return total(error);
}
