import { Real } from './precision';

export const REAL: usize = sizeof<Real>();
export const SINGLE: bool = sizeof<Real>() === 4;

export function splat(value: f64): v128 {
  return v128.splat<Real>(value as Real);
}

export function add(a: v128, b: v128): v128 {
  return v128.add<Real>(a, b);
}

export function subtract(a: v128, b: v128): v128 {
  return v128.sub<Real>(a, b);
}

export function multiply(a: v128, b: v128): v128 {
  return v128.mul<Real>(a, b);
}

export function addProduct(sum: v128, a: v128, b: v128): v128 {
  return add(sum, multiply(a, b));
}

/** Adds lanes to a pair of 64-bit sums. */
export function addWide(sums: v128, lanes: v128): v128 {
  if (!SINGLE) return f64x2.add(sums, lanes);
  const high = f64x2.promote_low_f32x4(i64x2.shuffle(lanes, lanes, 1, 1));
  return f64x2.add(sums, f64x2.add(f64x2.promote_low_f32x4(lanes), high));
}

export function totalWide(sums: v128): f64 {
  return f64x2.extract_lane(sums, 0) + f64x2.extract_lane(sums, 1);
}

export function total(lanes: v128): f64 {
  if (!SINGLE) return totalWide(lanes);
  const pairs = f32x4.add(lanes, i64x2.shuffle(lanes, lanes, 1, 1));
  return f32x4.extract_lane(pairs, 0) + f32x4.extract_lane(pairs, 1);
}

export function intAt(list: usize, index: i32): i32 {
  return load<i32>(list + (index as usize) * 4);
}
