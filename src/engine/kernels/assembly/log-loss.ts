// Each turns margins into probabilities in place, writes the weighted residuals and returns the weighted loss.
import { constant, expNegative, logAboveOne, logOnePlus, ONE } from './exp-log';
import { add, addWide, multiply, splat, subtract, totalWide } from './lanes';
import { Real } from './precision';

export function logisticLoss(
  margins: usize, labels: usize, rowWeights: usize, from: usize, to: usize, residuals: usize,
): f64 {
  // In a loop of its own, since the processor overlaps the turns of two short loops better than those of a long one.
  for (let at = from; at < to; at += 16) {
    v128.store(residuals + at, expNegative(v128.neg<Real>(v128.abs<Real>(v128.load(margins + at)))));
  }
  let loss = splat(0);
  for (let at = from; at < to; at += 16) {
    // Work with the margin of the wrong class, so that a tiny residual keeps its digits.
    const label = v128.load(labels + at);
    const sign = subtract(constant(ONE), add(label, label));
    const margin = multiply(sign, v128.load(margins + at));
    const odds = v128.load(residuals + at);
    const isWrong = v128.gt<Real>(margin, splat(0));
    const residual = multiply(sign, v128.div<Real>(v128.bitselect(constant(ONE), odds, isWrong), add(constant(ONE), odds)));
    const rowWeight = v128.load(rowWeights + at);
    v128.store(margins + at, add(label, residual));
    v128.store(residuals + at, multiply(rowWeight, residual));
    loss = addWide(loss, multiply(rowWeight, add(v128.and(margin, isWrong), logOnePlus(odds))));
  }
  return totalWide(loss);
}

/** Margins and residuals hold one vector for each class, `stride` apart. */
export function softmaxLoss(
  margins: usize, labels: usize, rowWeights: usize, from: usize, to: usize, residuals: usize,
  classes: usize, stride: usize,
): f64 {
  let loss = splat(0);
  for (let at = from; at < to; at += 16) {
    const end = at + classes * stride;
    const label = v128.load(labels + at);
    let largest = v128.load(margins + at);
    for (let cell = at + stride; cell < end; cell += stride) largest = v128.pmax<Real>(largest, v128.load(margins + cell));
    let sum = splat(0), own = sum, current = sum;
    for (let cell = at; cell < end; cell += stride, current = add(current, constant(ONE))) {
      const margin = subtract(v128.load(margins + cell), largest);
      const odds = expNegative(margin);
      own = v128.bitselect(margin, own, v128.eq<Real>(label, current));
      sum = add(sum, odds);
      v128.store(margins + cell, odds);
    }
    const rowWeight = v128.load(rowWeights + at);
    const inverse = v128.div<Real>(constant(ONE), sum);
    current = splat(0);
    for (let cell = at; cell < end; cell += stride, current = add(current, constant(ONE))) {
      const probability = multiply(v128.load(margins + cell), inverse);
      const target = v128.and(constant(ONE), v128.eq<Real>(label, current));
      v128.store(margins + cell, probability);
      v128.store(residuals + cell, multiply(rowWeight, subtract(probability, target)));
    }
    loss = addWide(loss, multiply(rowWeight, subtract(logAboveOne(sum), own)));
  }
  return totalWide(loss);
}
