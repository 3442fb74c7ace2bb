import type { Design, Scaling } from '../features/design.js';
import { ColumnBuffer } from '../table/column-buffer.js';
import type { Coefficients, Problem } from './problem.js';

/** The share of the rows' weight that each class has. */
export function classShares({ labels, classCount, rowWeights }: Omit<Problem, 'design'>): Float64Array {
  const shares = new Float64Array(classCount);
  for (let row = 0; row < labels.length; row++) shares[labels[row]] += (rowWeights?.[row] ?? 1) / labels.length;
  return shares;
}

/** The problem in which all other features count as constants, and so get no weight. */
export function onlyFeatures(problem: Problem, features: Iterable<number>): Problem {
  const scales = new Float64Array(problem.design.scales.length);
  for (const feature of features) scales[feature] = problem.design.scales[feature];
  return { ...problem, design: { ...problem.design, scales } };
}

/** The best intercepts when every weight is zero. */
export function nullIntercepts(problem: Problem): Float64Array {
  const logShares = classShares(problem).map((share) => Math.log(Math.max(share, 1e-12)));
  return problem.classCount === 2 ? Float64Array.of(logShares[1] - logShares[0]) : logShares;
}

/**
 * Softmax ignores what all classes share. Without a penalty the first class is made the reference, with all zeros,
 * as in statsmodels. With one, the weights are pinned down and the intercepts add up to zero, as in glmnet.
 */
export function fixSharedPart({ weights, intercepts }: Coefficients, isPenalized: boolean): void {
  const outputs = intercepts.length;
  if (outputs === 1) return;
  const shared = isPenalized ? intercepts.reduce((sum, intercept) => sum + intercept) / outputs : intercepts[0];
  for (let k = 0; k < outputs; k++) intercepts[k] -= shared;
  for (let at = weights.length - 1; at >= 0 && !isPenalized; at--)
    weights[at] -= weights[at % (weights.length / outputs)];
}

export function toOwnUnits({ means, scales }: Scaling, standardized: Coefficients): Coefficients {
  const intercepts = standardized.intercepts.slice();
  const weights = standardized.weights.map((weight, index) => {
    if (weight === 0) return 0;
    const [mean, scale] = [means[index % means.length], scales[index % means.length]];
    intercepts[Math.floor(index / means.length)] -= (weight / scale) * mean;
    return weight / scale;
  });
  return { weights, intercepts };
}

/** The margin of row i in output k is at `i * outputs + k`. */
export function marginsOf(design: Design, standardized: Coefficients): Float64Array {
  const { weights, intercepts } = toOwnUnits(design, standardized);
  const outputs = intercepts.length;
  const margins = new Float64Array(design.rowCount * outputs).map((_, at) => intercepts[at % outputs]);
  const buffer = new ColumnBuffer(design.rowCount);
  weights.forEach((weight, index) => {
    if (weight === 0) return;
    const { values, rows } = design.read(index % design.means.length, buffer);
    const output = Math.floor(index / design.means.length);
    for (let at = 0; at < values.length; at++)
      margins[(rows ? rows[at] : at) * outputs + output] += weight * values[at];
  });
  return margins;
}

export function meanLogLoss({ design, labels, rowWeights }: Problem, standardized: Coefficients): number {
  const margins = marginsOf(design, standardized);
  const outputs = standardized.intercepts.length;
  let total = 0;
  labels.forEach((label, row) => {
    const own = outputs === 1 ? [0, margins[row]] : margins.subarray(row * outputs, (row + 1) * outputs);
    const largest = Math.max(...own);
    let sum = 0;
    for (const margin of own) sum += Math.exp(margin - largest);
    total += (rowWeights?.[row] ?? 1) * (Math.log(sum) + largest - own[label]);
  });
  return total / labels.length;
}
