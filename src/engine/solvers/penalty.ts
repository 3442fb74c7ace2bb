import type { Bounds, Penalty } from './problem.js';

/** Stands for an intercept where the index of a weight is expected. */
export const INTERCEPT = -1;
/** As in glmnet, a path of pure L2 starts where one with this share of L1 would. */
export const LEAST_L1_SHARE = 1e-3;

interface Variations {
  /** Room for groups that are added later. */
  capacity?: number;
  /** For each feature, over how many identical ones its weight is the sum. */
  copies?: Int32Array;
  interceptFactor?: number;
  l2Ratio?: number;
}

/**
 * The elastic net (Zou and Hastie, 2005) over groups of weights (Yuan and Lin, 2006), most of which hold one weight.
 * A group adds lambda * (l1 * norm + l2 * norm² / 2). Vectors list the weights group after group, indexed by slot.
 */
export class ElasticNet {
  count = 0;
  /** Group g has the slots from `starts[g]` up to `starts[g + 1]`. */
  readonly starts: Int32Array;
  /** Each slot's index in `Coefficients.weights`. */
  readonly members: Int32Array;
  readonly l1: Float64Array;
  readonly l2: Float64Array;
  /** By slot. Where there are any, each group is one weight. */
  bounds?: Bounds;

  /** `members` lists the weights of each group together, those of the first output first. */
  constructor(
    { l1Ratio, factors, ridgeFactors, bounds, groups }: Penalty,
    members: Int32Array,
    variations: Variations = {},
  ) {
    const { capacity = members.length, copies, interceptFactor = 0, l2Ratio = 1 - l1Ratio } = variations;
    this.starts = new Int32Array(capacity + 1);
    this.members = new Int32Array(capacity);
    this.l1 = new Float64Array(capacity);
    this.l2 = new Float64Array(capacity);
    this.members.set(members);
    for (let from = 0, to = 1; from < members.length; from = to++) {
      const first = members[from];
      let features = 1;
      while (to < members.length && groups && groups[members[to] % groups.length] === groups[first]) {
        features += Number(members[to++] < groups.length);
      }
      const factor = first === INTERCEPT ? interceptFactor : (factors?.[first % factors.length] ?? 1);
      // Without the root, a column with many levels would be chosen for its size alone.
      this.l1[this.count] = factor * l1Ratio * Math.sqrt(features);
      const ridgeFactor = ridgeFactors?.[first % ridgeFactors.length] ?? factor;
      this.l2[this.count] = (ridgeFactor * l2Ratio) / (copies?.[first % copies.length] ?? 1);
      if (bounds) this.bound(from, bounds, first);
      this.starts[++this.count] = to;
    }
  }

  /** Appends a group of another. */
  add({ starts, members, l1, l2, bounds }: ElasticNet, group: number): void {
    let slot = this.starts[this.count];
    if (bounds) this.bound(slot, bounds, group);
    for (let at = starts[group]; at < starts[group + 1]; at++) this.members[slot++] = members[at];
    this.l1[this.count] = l1[group];
    this.l2[this.count] = l2[group];
    this.starts[++this.count] = slot;
  }

  /** At lambda 1. */
  value(weights: Float64Array): number {
    const { count, starts, l1, l2 } = this;
    let total = 0;
    for (let group = 0; group < count; group++) {
      const size = norm(weights, starts[group], starts[group + 1]);
      total += size * (l1[group] + 0.5 * l2[group] * size);
    }
    return total;
  }

  /** Soft thresholding: the single weight w that minimizes curvature * w² / 2 - z * w plus the penalty. */
  proximal(group: number, z: number, curvature: number, lambda: number): number {
    const threshold = lambda * this.l1[group];
    const divisor = curvature + lambda * this.l2[group];
    const shrunk = z > threshold ? z - threshold : z < -threshold ? z + threshold : 0;
    const weight = divisor === 1 ? shrunk : shrunk / divisor;
    return this.bounds ? Math.min(Math.max(weight, this.bounds.lower[group]), this.bounds.upper[group]) : weight;
  }

  /** How much lower that function is at its minimum `after` than at `before`, without cancellation. */
  proximalGain(group: number, z: number, curvature: number, lambda: number, before: number, after: number): number {
    const total = curvature + lambda * this.l2[group];
    if (this.isAtBound(group, after))
      return (
        (before - after) * ((total * (before + after)) / 2 - z) +
        lambda * this.l1[group] * (Math.abs(before) - Math.abs(after))
      );
    const atKink = after * before > 0 ? 0 : lambda * this.l1[group] * Math.abs(before) - (z - total * after) * before;
    return 0.5 * total * (after - before) ** 2 + atKink;
  }

  /** The same step for a whole group, in place in `z`, with one curvature for each weight. */
  proximalGroup(group: number, z: Float64Array, curvatures: Float64Array, lambda: number): void {
    const [from, to] = [this.starts[group], this.starts[group + 1]];
    const [threshold, ridge] = [lambda * this.l1[group], lambda * this.l2[group]];
    if (norm(z, from, to) <= threshold) return void z.fill(0, from, to);
    // Newton's method on the norm of w, which it approaches from below.
    let size = threshold === 0 ? 1 : 0;
    for (let iteration = 0; threshold > 0 && iteration < 50; iteration++) {
      let squares = 0;
      let slope = 0;
      for (let slot = from; slot < to; slot++) {
        const divisor = (curvatures[slot] + ridge) * size + threshold;
        const square = (z[slot] / divisor) ** 2;
        squares += square;
        slope += (square * (curvatures[slot] + ridge)) / divisor;
      }
      const step = (squares * (Math.sqrt(squares) - 1)) / slope;
      size += step;
      if (step <= 1e-14 * size) break;
    }
    for (let slot = from; slot < to; slot++) z[slot] *= size / ((curvatures[slot] + ridge) * size + threshold);
  }

  /** Repeats w = proximal(w - slope) at curvature 1, in constant time: the lazy updates of a sparse column. */
  repeatProximal(group: number, weight: number, slope: number, lambda: number, steps: number): number {
    const l1 = lambda * this.l1[group];
    const l2 = lambda * this.l2[group];
    while (steps > 0) {
      weight = this.proximal(group, weight - slope, 1, lambda);
      if (--steps === 0) break;
      if (weight === 0) {
        if (Math.abs(slope) <= l1) break;
        continue;
      }
      // On one side of zero the step is affine, and so has a closed form.
      const shift = slope + (weight > 0 ? l1 : -l1);
      const end = affineSteps(weight, shift, l2, steps);
      if (l1 === 0 || end * weight > 0) return end;
      const untilZero = l2 === 0 ? weight / shift : Math.log1p((weight * l2) / shift) / Math.log1p(l2);
      const safe = untilZero > 0 ? Math.min(steps - 1, Math.floor(untilZero)) : steps - 1;
      weight = affineSteps(weight, shift, l2, safe);
      steps -= safe;
    }
    return weight;
  }

  /** The penalty's gradient in a group is this multiple of its weights. Infinite where it holds them at zero. */
  shrinkage(group: number, weights: Float64Array, lambda: number): number {
    const threshold = lambda * this.l1[group];
    const ofNorm = threshold > 0 ? threshold / norm(weights, this.starts[group], this.starts[group + 1]) : 0;
    return ofNorm + lambda * this.l2[group];
  }

  /**
   * How far the loss's gradient is from a group's optimality condition (Bertrand et al., 2022), in its worst weight.
   * For a group held at zero it is Euclidean, and negative by the room to spare.
   */
  distance(group: number, weights: Float64Array, gradient: Float64Array, lambda: number): number {
    const from = this.starts[group];
    const to = this.starts[group + 1];
    const shrinkage = this.shrinkage(group, weights, lambda);
    if (this.bounds) {
      const slope = gradient[from] + (shrinkage === Infinity ? 0 : shrinkage * weights[from]);
      if (this.isBlocked(group, weights[from], slope)) return 0;
    }
    if (shrinkage === Infinity) return norm(gradient, from, to) - lambda * this.l1[group];
    let worst = 0;
    for (let slot = from; slot < to; slot++)
      worst = Math.max(worst, Math.abs(gradient[slot] + shrinkage * weights[slot]));
    return worst;
  }

  /** The largest distance of any group. */
  violation(weights: Float64Array, gradient: Float64Array, lambda: number): number {
    let worst = 0;
    for (let group = 0; group < this.count; group++)
      worst = Math.max(worst, this.distance(group, weights, gradient, lambda));
    return worst;
  }

  /** The lambda below which a group leaves zero. Its gradient starts at `from`. L1 counts as at least `share` of L2. */
  entryLambda(group: number, gradient: Float64Array, from: number, share: number = 0): number {
    const to = from + this.starts[group + 1] - this.starts[group];
    if (this.isBlocked(group, 0, gradient[from])) return 0;
    return norm(gradient, from, to) / Math.max(this.l1[group], share * this.l2[group]);
  }

  /** By how much the penalty at `point + length * direction` exceeds what it would be with the signs of `origin`. */
  crossingCost(
    origin: Float64Array,
    point: Float64Array,
    direction: Float64Array,
    length: number,
    lambda: number,
  ): number {
    const { count, starts, l1 } = this;
    let cost = 0;
    for (let group = 0; group < count; group++) {
      const slot = starts[group];
      const weight = point[slot] + length * direction[slot];
      if (weight * origin[slot] < 0 && starts[group + 1] === slot + 1)
        cost += 2 * lambda * l1[group] * Math.abs(weight);
    }
    return cost;
  }

  /** Zeroes the groups that L1 would have stopped on their way from `origin` (Andrew and Gao, 2007). */
  project(weights: Float64Array, origin: Float64Array): void {
    const { count, starts, l1 } = this;
    for (let group = 0; group < count; group++) {
      let agreement = 0;
      for (let slot = starts[group]; slot < starts[group + 1]; slot++) agreement += weights[slot] * origin[slot];
      if (l1[group] > 0 && agreement <= 0) weights.fill(0, starts[group], starts[group + 1]);
    }
    this.confine(weights);
  }

  isAtBound(slot: number, weight: number): boolean {
    return this.isBlocked(slot, weight, 1) || this.isBlocked(slot, weight, -1);
  }

  /** Moves each weight to the nearest that its bounds allow. */
  confine(weights: Float64Array): void {
    const { bounds, count } = this;
    for (let slot = 0; bounds && slot < count; slot++)
      weights[slot] = Math.min(Math.max(weights[slot], bounds.lower[slot]), bounds.upper[slot]);
  }

  /** The multiple of a direction at which the first weight meets a bound. */
  room(weights: Float64Array, direction: Float64Array): number {
    const { bounds, count } = this;
    let room = Infinity;
    for (let slot = 0; bounds && slot < count; slot++) {
      if (direction[slot] === 0) continue;
      room = Math.min(
        room,
        ((direction[slot] > 0 ? bounds.upper : bounds.lower)[slot] - weights[slot]) / direction[slot],
      );
    }
    return room;
  }

  /** Whether a bound keeps a weight from going down this slope. */
  private isBlocked(slot: number, weight: number, slope: number): boolean {
    if (!this.bounds) return false;
    return slope > 0 ? weight <= this.bounds.lower[slot] : weight >= this.bounds.upper[slot];
  }

  private bound(slot: number, { lower, upper }: Bounds, at: number): void {
    const open = (end: number): Float64Array => new Float64Array(this.l1.length).fill(end);
    this.bounds ??= { lower: open(-Infinity), upper: open(Infinity) };
    [this.bounds.lower[slot], this.bounds.upper[slot]] = [lower[at], upper[at]];
  }
}

/** The penalty on all features but constants and later copies. */
export function penaltyOfFeatures(
  penalty: Penalty,
  scales: Float64Array,
  outputs: number,
  copies?: Int32Array,
): ElasticNet {
  const { groups } = penalty;
  const { length } = scales;
  const all = new Int32Array(length * outputs);
  let size = 0;
  for (let j = 0; j < length; j++) {
    for (let k = 0; k < outputs && scales[j] !== 0 && copies?.[j] !== 0; k++) all[size++] = k * length + j;
  }
  const members = all.subarray(0, size);
  if (groups) members.sort((a, b) => groups[a % length] - groups[b % length] || a - b);
  return new ElasticNet(penalty, members, { copies });
}

export function norm(vector: Float64Array, from: number, to: number): number {
  if (to === from + 1) return Math.abs(vector[from]);
  let squares = 0;
  for (let i = from; i < to; i++) squares += vector[i] ** 2;
  return Math.sqrt(squares);
}

/** Repeats w = (w - shift) / (1 + l2). */
function affineSteps(weight: number, shift: number, l2: number, steps: number): number {
  return l2 === 0 ? weight - steps * shift : weight + (weight + shift / l2) * Math.expm1(-steps * Math.log1p(l2));
}
