// For the swarm, in 64 bits only. Each returns the weighted sum of the probabilities' squared residuals. Margins come
// without their intercept, and are left at zero for the next evaluation.
import { expNegative } from './exp-log';
import { add, addProduct, multiply, splat, subtract, total } from './lanes';
import { Real } from './precision';

// Adding this rounds to a whole number, and leaves it, plus the exponent's bias, in the lowest bits.
const ROUNDER: f64 = 6755399441055744.0 + 1023;

export function logisticSquaredError(
  margins: usize, intercepts: usize, labels: usize, rowWeights: usize, from: usize, to: usize,
): f64 {
  const intercept = v128.load64_splat(intercepts);
  let error = splat(0);
  for (let at = from; at < to; at += 16) {
    const margin = f64x2.pmin(f64x2.pmax(add(v128.load(margins + at), intercept), splat(-300)), splat(300));
    v128.store(margins + at, splat(0));
    // exp(margin) = 2^k exp(r), and exp(r) = (even + odd) / (even - odd) to 15 digits (Padé, degree 5).
    // That division is the sigmoid's own, which makes this twice as fast as calling exp.
    const rounded = addProduct(splat(ROUNDER), margin, splat(Math.LOG2E));
    const r = addProduct(margin, subtract(rounded, splat(ROUNDER)), splat(-Math.LN2));
    const square = multiply(r, r);
    const even = addProduct(splat(30240), square, addProduct(splat(3360), square, splat(30)));
    const odd = multiply(r, addProduct(splat(15120), square, add(splat(420), square)));
    const numerator = multiply(add(even, odd), i64x2.shl(rounded, 52));
    const residual = subtract(f64x2.div(numerator, add(numerator, subtract(even, odd))), v128.load(labels + at));
    error = addProduct(error, v128.load(rowWeights + at), multiply(residual, residual));
  }
  return total(error);
}

/** Margins hold one vector for each class, `stride` apart. */
export function softmaxSquaredError(
  margins: usize, intercepts: usize, labels: usize, rowWeights: usize, from: usize, to: usize,
  classes: usize, stride: usize,
): f64 {
  let error = splat(0);
  for (let at = from; at < to; at += 16) {
    const end = at + classes * stride;
    let largest = splat(-Infinity);
    for (let cell = at, intercept = intercepts; cell < end; cell += stride, intercept += 8) {
      const margin = add(v128.load(margins + cell), v128.load64_splat(intercept));
      v128.store(margins + cell, margin);
      largest = v128.pmax<Real>(largest, margin);
    }
    let sum = splat(0), squares = sum, own = sum, current = sum;
    for (let cell = at; cell < end; cell += stride, current = add(current, splat(1))) {
      const odds = expNegative(subtract(v128.load(margins + cell), largest));
      v128.store(margins + cell, splat(0));
      own = v128.bitselect(odds, own, v128.eq<Real>(v128.load(labels + at), current));
      sum = add(sum, odds);
      squares = addProduct(squares, odds, odds);
    }
    // The squared residuals add up to sum(p^2) - 2 p(own class) + 1.
    const residuals = add(splat(1), v128.div<Real>(subtract(v128.div<Real>(squares, sum), add(own, own)), sum));
    error = addProduct(error, v128.load(rowWeights + at), residuals);
  }
  return total(error);
}
