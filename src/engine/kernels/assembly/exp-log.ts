import { add, addProduct, multiply, REAL, SINGLE, splat, subtract } from './lanes';
import { Real } from './precision';

// Constants come from tables, since the runtime builds a literal vector anew, and slowly, in every turn of a loop.
const EXP_TERMS = memory.data<Real>([
  1, 1, 1.0 / 2, 1.0 / 6, 1.0 / 24, 1.0 / 120, 1.0 / 720, 1.0 / 5040,
  1.0 / 40320, 1.0 / 362880, 1.0 / 3628800, 1.0 / 39916800, 1.0 / 479001600,
]);
const LOG_TERMS = memory.data<Real>([
  2, 2.0 / 3, 2.0 / 5, 2.0 / 7, 2.0 / 9, 2.0 / 11, 2.0 / 13, 2.0 / 15,
  2.0 / 17, 2.0 / 19, 2.0 / 21, 2.0 / 23, 2.0 / 25, 2.0 / 27, 2.0 / 29, 2.0 / 31,
]);
export const ONE = memory.data<Real>([1]);
const TWO = memory.data<Real>([2]);
const LEAST_EXPONENT = memory.data<Real>([SINGLE ? -40 : -300]);
const LOG2_E = memory.data<Real>([1.4426950408889634]);
const MINUS_LN2_HIGH = memory.data<Real>([-0.693359375]);
const MINUS_LN2_LOW = memory.data<Real>([2.1219444005469057e-4]);
// Adding this rounds to a whole number, and leaves it, plus the exponent's bias, in the lowest bits.
const ROUNDER = memory.data<Real>([SINGLE ? 12582912.0 + 127 : 6755399441055744.0 + 1023]);

export function constant(address: usize): v128 {
  return v128.load_splat<Real>(address);
}

/** The polynomial of four terms, in two halves that do not wait for each other. */
function cubic(x: v128, square: v128, terms: usize): v128 {
  const low = addProduct(constant(terms), x, constant(terms + REAL));
  return addProduct(low, square, addProduct(constant(terms + 2 * REAL), x, constant(terms + 3 * REAL)));
}

/** exp(x) for x <= 0. It bottoms out early enough that no later product is denormal. */
export function expNegative(exponent: v128): v128 {
  const x = v128.pmax<Real>(exponent, constant(LEAST_EXPONENT));
  const rounded = addProduct(constant(ROUNDER), x, constant(LOG2_E));
  const twos = subtract(rounded, constant(ROUNDER));
  const r = addProduct(addProduct(x, twos, constant(MINUS_LN2_HIGH)), twos, constant(MINUS_LN2_LOW));
  const square = multiply(r, r);
  const fourth = multiply(square, square);
  let tail = cubic(r, square, EXP_TERMS + 4 * REAL);
  if (!SINGLE) {
    const rest = cubic(r, square, EXP_TERMS + 8 * REAL);
    tail = addProduct(tail, fourth, addProduct(rest, fourth, constant(EXP_TERMS + 12 * REAL)));
  }
  const sum = addProduct(cubic(r, square, EXP_TERMS), fourth, tail);
  return multiply(sum, SINGLE ? i32x4.shl(rounded, 23) : i64x2.shl(rounded, 52));
}

/** log(1 + x) for x in [0, 1], by the series of the inverse hyperbolic tangent. */
export function logOnePlus(x: v128): v128 {
  const z = v128.div<Real>(x, add(x, constant(TWO)));
  const y = multiply(z, z);
  const square = multiply(y, y);
  const fourth = multiply(square, square);
  let tail = cubic(y, square, LOG_TERMS + 4 * REAL);
  if (!SINGLE) {
    const rest = cubic(y, square, LOG_TERMS + 12 * REAL);
    tail = addProduct(tail, fourth, addProduct(cubic(y, square, LOG_TERMS + 8 * REAL), fourth, rest));
  }
  return multiply(z, addProduct(cubic(y, square, LOG_TERMS), fourth, tail));
}

/** log(x) for x >= 1. */
export function logAboveOne(x: v128): v128 {
  const exponentBits = SINGLE ? i32x4.shr_u(x, 23) : i64x2.shr_u(x, 52);
  const twos = subtract(v128.or(exponentBits, splat(SINGLE ? 12582912 : 6755399441055744.0)), constant(ROUNDER));
  const mantissa = v128.or(v128.andnot(x, splat(Infinity)), constant(ONE));
  return addProduct(logOnePlus(subtract(mantissa, constant(ONE))), twos, splat(Math.LN2));
}
