import { add, addProduct, multiply, SINGLE, splat, subtract } from './lanes';
import { Real } from './precision';

const LN2_HIGH: f64 = 0.693359375;
const LN2_LOW: f64 = -2.1219444005469057e-4;
// Adding this rounds to a whole number, and leaves it, plus the exponent's bias, in the lowest bits.
const ROUNDER: f64 = SINGLE ? 12582912 + 127 : 6755399441055744.0 + 1023;

/** a + b x + c x² + d x³, in two halves that do not wait for each other. */
function cubic(x: v128, square: v128, a: f64, b: f64, c: f64, d: f64): v128 {
  return addProduct(addProduct(splat(a), x, splat(b)), square, addProduct(splat(c), x, splat(d)));
}

/** exp(x) for x <= 0. It bottoms out early enough that no later product is denormal. */
export function expNegative(exponent: v128): v128 {
  const x = v128.pmax<Real>(exponent, splat(SINGLE ? -40 : -300));
  const rounded = addProduct(splat(ROUNDER), x, splat(Math.LOG2E));
  const twos = subtract(rounded, splat(ROUNDER));
  const r = addProduct(addProduct(x, twos, splat(-LN2_HIGH)), twos, splat(-LN2_LOW));
  const square = multiply(r, r);
  const fourth = multiply(square, square);
  let tail = cubic(r, square, 1.0 / 24, 1.0 / 120, 1.0 / 720, 1.0 / 5040);
  if (!SINGLE) {
    const rest = cubic(r, square, 1.0 / 40320, 1.0 / 362880, 1.0 / 3628800, 1.0 / 39916800);
    tail = addProduct(tail, fourth, addProduct(rest, fourth, splat(1.0 / 479001600)));
  }
  const sum = addProduct(cubic(r, square, 1, 1, 0.5, 1.0 / 6), fourth, tail);
  return multiply(sum, SINGLE ? i32x4.shl(rounded, 23) : i64x2.shl(rounded, 52));
}

/** log(1 + x) for x in [0, 1], by the series of the inverse hyperbolic tangent. */
export function logOnePlus(x: v128): v128 {
  const z = v128.div<Real>(x, add(x, splat(2)));
  const y = multiply(z, z);
  const square = multiply(y, y);
  const fourth = multiply(square, square);
  let tail = cubic(y, square, 2.0 / 9, 2.0 / 11, 2.0 / 13, 2.0 / 15);
  if (!SINGLE) {
    const rest = cubic(y, square, 2.0 / 25, 2.0 / 27, 2.0 / 29, 2.0 / 31);
    tail = addProduct(tail, fourth, addProduct(cubic(y, square, 2.0 / 17, 2.0 / 19, 2.0 / 21, 2.0 / 23), fourth, rest));
  }
  return multiply(z, addProduct(cubic(y, square, 2, 2.0 / 3, 2.0 / 5, 2.0 / 7), fourth, tail));
}

/** log(x) for x >= 1. */
export function logAboveOne(x: v128): v128 {
  const exponentBits = SINGLE ? i32x4.shr_u(x, 23) : i64x2.shr_u(x, 52);
  const twos = subtract(v128.or(exponentBits, splat(ROUNDER - (SINGLE ? 127 : 1023))), splat(ROUNDER));
  const mantissa = v128.or(v128.andnot(x, splat(Infinity)), splat(1));
  return addProduct(logOnePlus(subtract(mantissa, splat(1))), twos, splat(Math.LN2));
}
