// The optimality conditions, worked out from the definition of the objective and sharing no code with the solvers.

export function standardize(columns, rowWeights) {
  return columns.map((column) => {
    const mean = column.reduce((sum, x, i) => sum + rowWeights[i] * x, 0) / column.length;
    const variance = column.reduce((sum, x, i) => sum + rowWeights[i] * (x - mean) ** 2, 0) / column.length;
    return column.map((x) => (variance > 1e-20 ? (x - mean) / Math.sqrt(variance) : 0));
  });
}

/** The objective of standardized weights, and the largest violation of a condition for its minimum. */
export function audit({ columns, labels, rowWeights = labels.map(() => 1) }, penalty, { weights, intercepts, lambda }) {
  const [n, p, outputs] = [labels.length, columns.length, intercepts.length];
  const z = standardize(columns, rowWeights);
  const gradient = new Float64Array(weights.length);
  const interceptGradient = new Float64Array(outputs);
  let objective = 0;
  labels.forEach((label, i) => {
    const margins = [...intercepts].map((b, k) =>
      z.reduce((sum, column, j) => sum + column[i] * weights[k * p + j], b),
    );
    const all = outputs === 1 ? [0, ...margins] : margins;
    const top = Math.max(...all);
    const logSum = top + Math.log(all.reduce((sum, margin) => sum + Math.exp(margin - top), 0));
    objective += (rowWeights[i] * (logSum - all[label])) / n;
    margins.forEach((margin, k) => {
      const residual = (rowWeights[i] * (Math.exp(margin - logSum) - Number(label === (outputs === 1 ? 1 : k)))) / n;
      interceptGradient[k] += residual;
      z.forEach((column, j) => (gradient[k * p + j] += residual * column[i]));
    });
  });

  const blocks = new Map();
  weights.forEach((_, index) => {
    if (z[index % p].every((x) => x === 0)) return;
    const key = penalty.groups ? penalty.groups[index % p] : index;
    blocks.set(key, [...(blocks.get(key) ?? []), index]);
  });
  let violation = Math.max(...interceptGradient.map(Math.abs));
  for (const block of blocks.values()) {
    const strength = lambda * (penalty.factors?.[block[0] % p] ?? 1);
    const l1 = strength * penalty.l1Ratio * Math.sqrt(penalty.groups ? block.length / outputs : 1);
    const l2 = strength * (1 - penalty.l1Ratio);
    const size = Math.hypot(...block.map((index) => weights[index]));
    objective += l1 * size + (l2 * size ** 2) / 2;
    const slopes = block.map((index) => gradient[index] + (size > 0 ? (l1 / size + l2) * weights[index] : 0));
    if (penalty.bounds) {
      // A weight is optimal where neither direction that its bounds leave open leads downhill.
      const [at] = block;
      const [weight, { lower, upper }] = [weights[at], penalty.bounds];
      const slope = (side) => side * (gradient[at] + l2 * weight) + l1 * (weight === 0 ? 1 : side * Math.sign(weight));
      if (weight < upper[at] - 1e-12) violation = Math.max(violation, -slope(1));
      if (weight > lower[at] + 1e-12) violation = Math.max(violation, -slope(-1));
      if (weight < lower[at] - 1e-12 || weight > upper[at] + 1e-12) violation = Infinity;
      continue;
    }
    violation = Math.max(violation, Math.hypot(...slopes) - (size > 0 ? 0 : l1));
  }
  return { objective, violation };
}
