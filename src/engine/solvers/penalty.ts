import type { Penalty } from './problem.js';

/**
 * The weights that are selected together: each weight alone, or a group. Constant features belong to no unit.
 * A unit adds lambda * (lasso * norm + ridge * norm² / 2) to the objective.
 */
export interface Units {
  count: number;
  /** Unit u has the weights `members[starts[u]]` up to `members[starts[u + 1]]`. */
  starts: Int32Array;
  members: Int32Array;
  lasso: Float64Array;
  ridge: Float64Array;
}

/** With `copies`, a feature's weight is the sum over that many identical features. */
export function unitsOf(
  scales: Float64Array,
  outputs: number,
  { l1Ratio, factors, groups }: Penalty,
  copies?: Int32Array,
): Units {
  const size = scales.length * outputs;
  const starts = new Int32Array(size + 1);
  const members = new Int32Array(size);
  const lasso = new Float64Array(size);
  const ridge = new Float64Array(size);
  let count = 0;
  let memberCount = 0;
  const close = (feature: number, featureCount: number): void => {
    const factor = factors?.[feature] ?? 1;
    // Without the root, a column with many levels would be chosen for its size alone.
    lasso[count] = factor * l1Ratio * Math.sqrt(featureCount);
    ridge[count] = (factor * (1 - l1Ratio)) / (copies?.[feature] ?? 1);
    starts[++count] = memberCount;
  };
  const byGroup = new Map<number, number[]>();
  scales.forEach((scale, feature) => {
    if (scale === 0 || copies?.[feature] === 0) return;
    if (groups) {
      if (!byGroup.get(groups[feature])?.push(feature)) byGroup.set(groups[feature], [feature]);
      return;
    }
    for (let k = 0; k < outputs; k++) {
      members[memberCount++] = k * scales.length + feature;
      close(feature, 1);
    }
  });
  for (const group of byGroup.values()) {
    for (let k = 0; k < outputs; k++) for (const feature of group) members[memberCount++] = k * scales.length + feature;
    close(group[0], group.length);
  }
  return { count, starts, members, lasso, ridge };
}

export function norm(vector: Float64Array, from: number, to: number): number {
  if (to === from + 1) return Math.abs(vector[from]);
  let squares = 0;
  for (let i = from; i < to; i++) squares += vector[i] ** 2;
  return Math.sqrt(squares);
}

/** The penalty at lambda 1, of weights that are listed in the order of the units' members. */
export function unitPenalty({ count, starts, lasso, ridge }: Units, weights: Float64Array): number {
  let total = 0;
  for (let unit = 0; unit < count; unit++) {
    const size = norm(weights, starts[unit], starts[unit + 1]);
    total += size * (lasso[unit] + 0.5 * ridge[unit] * size);
  }
  return total;
}
