import { add, addProduct, multiply, SINGLE, splat, subtract } from './lanes';
import { Real } from './precision';

const LN2_HIGH: f64 = 0.693359375;
const LN2_LOW: f64 = -2.1219444005469057e-4;
// Adding this rounds to a whole number, and leaves it, plus the exponent's bias, in the lowest bits.
const ROUNDER: f64 = SINGLE ? 12582912 + 127 : 6755399441055744.0 + 1023;

function horner(sum: v128, x: v128, coefficient: f64): v128 {
  return addProduct(splat(coefficient), sum, x);
}

/** exp(x) for x <= 0. It bottoms out early enough that no later product is denormal. */
export function expNegative(exponent: v128): v128 {
  const x = v128.pmax<Real>(exponent, splat(SINGLE ? -40 : -300));
  const rounded = addProduct(splat(ROUNDER), x, splat(Math.LOG2E));
  const twos = subtract(rounded, splat(ROUNDER));
  const r = addProduct(addProduct(x, twos, splat(-LN2_HIGH)), twos, splat(-LN2_LOW));
  let sum = splat(1.0 / 5040);
  if (!SINGLE) {
    sum = horner(horner(splat(1.0 / 479001600), r, 1.0 / 39916800), r, 1.0 / 3628800);
    sum = horner(horner(horner(sum, r, 1.0 / 362880), r, 1.0 / 40320), r, 1.0 / 5040);
  }
  sum = horner(horner(horner(horner(sum, r, 1.0 / 720), r, 1.0 / 120), r, 1.0 / 24), r, 1.0 / 6);
  sum = horner(horner(horner(sum, r, 0.5), r, 1), r, 1);
  return multiply(sum, SINGLE ? i32x4.shl(rounded, 23) : i64x2.shl(rounded, 52));
}

/** log(1 + x) for x in [0, 1], by the series of the inverse hyperbolic tangent. */
export function logOnePlus(x: v128): v128 {
  const z = v128.div<Real>(x, add(x, splat(2)));
  const square = multiply(z, z);
  let sum = splat(2.0 / 13);
  if (!SINGLE) {
    sum = splat(2.0 / 31);
    for (let odd = 29.0; odd >= 13; odd -= 2) sum = horner(sum, square, 2 / odd);
  }
  sum = horner(horner(horner(sum, square, 2.0 / 11), square, 2.0 / 9), square, 2.0 / 7);
  return multiply(z, horner(horner(horner(sum, square, 2.0 / 5), square, 2.0 / 3), square, 2));
}

/** log(x) for x >= 1. */
export function logAboveOne(x: v128): v128 {
  const exponentBits = SINGLE ? i32x4.shr_u(x, 23) : i64x2.shr_u(x, 52);
  const twos = subtract(v128.or(exponentBits, splat(ROUNDER - (SINGLE ? 127 : 1023))), splat(ROUNDER));
  const mantissa = v128.or(v128.andnot(x, splat(Infinity)), splat(1));
  return addProduct(logOnePlus(subtract(mantissa, splat(1))), twos, splat(Math.LN2));
}
