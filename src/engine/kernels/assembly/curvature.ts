// The second derivative of a row's loss in outputs k and c is rowWeight * p[k] * ([k = c] - p[c]).
import { entryAt, rowsOf, valuesOf } from './column';
import { add, addProduct, multiply, REAL, splat, subtract, total } from './lanes';
import { Real } from './precision';

/** Writes rowWeight * p, and that derivative for k = c, for one output. */
export function curvatureOfRows(probabilities: usize, rowWeights: usize, to: usize, weighted: usize, variances: usize): void {
  for (let at: usize = 0; at < to; at += 16) {
    const probability = v128.load(probabilities + at);
    const product = multiply(v128.load(rowWeights + at), probability);
    v128.store(weighted + at, product);
    v128.store(variances + at, multiply(product, subtract(splat(1), probability)));
  }
}

/** The sum over the rows of that derivative for k = c, for one output. */
export function totalCurvature(probabilities: usize, rowWeights: usize, to: usize): f64 {
  let sum = splat(0);
  for (let at: usize = 0; at < to; at += 16) {
    const probability = v128.load(probabilities + at);
    sum = addProduct(sum, v128.load(rowWeights + at), subtract(probability, multiply(probability, probability)));
  }
  return total(sum);
}

/** out += amount * column * factors * moreFactors, row by row. `moreFactors` may be 0, for none. */
export function addWeightedColumn(
  column: usize, amount: f64, factors: usize, moreFactors: usize, from: usize, to: usize, out: usize,
): void {
  const values = valuesOf(column);
  const rows = rowsOf(column);
  if (rows !== 0) {
    for (let entry = entryAt(column, from), end = entryAt(column, to); entry < end; entry++) {
      const at = load<usize>(rows + entry * 4);
      let change = (amount as Real) * load<Real>(values + entry * REAL) * load<Real>(factors + at);
      if (moreFactors !== 0) change *= load<Real>(moreFactors + at);
      store<Real>(out + at, load<Real>(out + at) + change);
    }
    return;
  }
  const scale = splat(amount);
  for (let at = from; at < to; at += 16) {
    let weighted = multiply(v128.load(values + at), v128.load(factors + at));
    if (moreFactors !== 0) weighted = multiply(weighted, v128.load(moreFactors + at));
    v128.store(out + at, addProduct(v128.load(out + at), weighted, scale));
  }
}

/** The sum of column² * factors. */
export function weightedSquare(column: usize, factors: usize, to: usize): f64 {
  const values = valuesOf(column);
  const rows = rowsOf(column);
  if (rows !== 0) {
    let sum: Real = 0;
    for (let entry: usize = 0, end = entryAt(column, to); entry < end; entry++) {
      const value = load<Real>(values + entry * REAL);
      sum += value * value * load<Real>(factors + load<usize>(rows + entry * 4));
    }
    return sum;
  }
  let low = splat(0), high = low;
  for (let at: usize = 0; at < to; at += 32) {
    const first = v128.load(values + at), second = v128.load(values + at, 16);
    low = addProduct(low, multiply(first, first), v128.load(factors + at));
    high = addProduct(high, multiply(second, second), v128.load(factors + at, 16));
  }
  return total(add(low, high));
}

/** Multiplies each row's changes of margin, one for each output, by its second derivatives, in place. */
export function applyCurvature(
  changes: usize, probabilities: usize, rowWeights: usize, from: usize, to: usize, outputs: usize, stride: usize,
): void {
  for (let at = from; at < to; at += 16) {
    const end = at + outputs * stride;
    let mean = splat(0);
    for (let cell = at; cell < end; cell += stride) {
      mean = addProduct(mean, v128.load(probabilities + cell), v128.load(changes + cell));
    }
    for (let cell = at; cell < end; cell += stride) {
      const weighted = multiply(v128.load(rowWeights + at), v128.load(probabilities + cell));
      v128.store(changes + cell, multiply(weighted, subtract(v128.load(changes + cell), mean)));
    }
  }
}
