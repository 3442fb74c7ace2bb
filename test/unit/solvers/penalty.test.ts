import fc from 'fast-check';
import { expect, test } from 'vitest';
import { ElasticNet, INTERCEPT, penaltyOfFeatures } from '../../../src/engine/solvers/penalty.js';

const between = (min, max) => fc.integer({ min: 1000 * min, max: 1000 * max }).map((value) => value / 1000);
const orZero = (min, max) => fc.oneof(fc.constant(0), between(min, max));
const check = (arbitrary, predicate) => fc.assert(fc.property(arbitrary, predicate), { seed: 1, numRuns: 1000 });

/** One group with its penalty as the manual defines it, and vectors over it. */
const groupsOf = (least, most) =>
  fc.integer({ min: least, max: most }).chain((size) => {
    const vector = (item) =>
      fc.array(item, { minLength: size, maxLength: size }).map((list) => Float64Array.from(list));
    return fc
      .record({
        l1Ratio: fc.oneof(fc.constantFrom(0, 1), between(0, 1)),
        factor: orZero(0.1, 3),
        lambda: orZero(0.01, 2),
        z: vector(between(-3, 3)),
        curvatures: vector(between(0.05, 4)),
        weights: fc.oneof(vector(fc.constant(0)), vector(orZero(-3, 3))),
      })
      .map((drawn) => {
        const { l1Ratio, factor, lambda } = drawn;
        const penalty = { l1Ratio, factors: new Float64Array(size).fill(factor), groups: new Int32Array(size) };
        const valueAt = (w) => {
          const norm = Math.hypot(...w);
          return lambda * factor * (l1Ratio * Math.sqrt(size) * norm + ((1 - l1Ratio) * norm ** 2) / 2);
        };
        const modelAt = (w) =>
          w.reduce((sum, x, j) => sum + (drawn.curvatures[j] * x * x) / 2 - drawn.z[j] * x, valueAt(w));
        return { ...drawn, net: penaltyOfFeatures(penalty, new Float64Array(size).fill(1), 1), valueAt, modelAt };
      });
  });

function proximalOf({ net, z, curvatures, lambda }) {
  if (z.length === 1) return Float64Array.of(net.proximal(0, z[0], curvatures[0], lambda));
  const result = z.slice();
  net.proximalGroup(0, result, curvatures, lambda);
  return result;
}

test('the value is that of the definition', () => {
  check(groupsOf(1, 4), ({ net, weights, lambda, valueAt }) => {
    expect(lambda * net.value(weights)).toBeCloseTo(valueAt(weights), 11);
  });
});

test('no point, near or far, beats the proximal step, and its optimality distance is zero', () => {
  check(groupsOf(1, 4), (group) => {
    const { net, z, curvatures, weights, lambda, modelAt } = group;
    const best = proximalOf(group);
    for (const share of [1, 1e-2, 1e-4, -1e-4]) {
      expect(modelAt(best.map((w, j) => w + share * (weights[j] - w)))).toBeGreaterThanOrEqual(modelAt(best) - 1e-12);
    }
    const gradient = best.map((w, j) => curvatures[j] * w - z[j]);
    expect(net.violation(best, gradient, lambda)).toBeLessThan(1e-11);
  });
});

test('the gain of a proximal step is the fall of its objective', () => {
  check(groupsOf(1, 1), (group) => {
    const { net, z, curvatures, weights, lambda, modelAt } = group;
    const best = proximalOf(group);
    const gain = net.proximalGain(0, z[0], curvatures[0], lambda, weights[0], best[0]);
    expect(gain).toBeCloseTo(modelAt(weights) - modelAt(best), 10);
  });
});

test('the optimality distance is the steepest fall of the objective', () => {
  check(groupsOf(1, 4), ({ net, z: gradient, weights, lambda, valueAt }) => {
    const step = 1e-9;
    const fallAlong = (direction) => {
      const rise = (valueAt(weights.map((w, j) => w + step * direction[j])) - valueAt(weights)) / step;
      return -direction.reduce((sum, d, j) => sum + d * gradient[j], rise);
    };
    // At the kink it lies against the gradient. Elsewhere only the axes count.
    const isAtKink = weights.every((w) => w === 0) && lambda * net.l1[0] > 0;
    const directions = isAtKink
      ? [gradient.map((g) => -g / (Math.hypot(...gradient) || 1))]
      : [...weights.keys()].flatMap((axis) => [1, -1].map((sign) => weights.map((_, j) => sign * Number(j === axis))));
    const steepest = Math.max(0, ...directions.map(fallAlong));
    expect(Math.max(0, net.distance(0, weights, gradient, lambda))).toBeCloseTo(steepest, 3);
  });
});

test('a group leaves zero just below its entry lambda', () => {
  check(groupsOf(1, 4), (group) => {
    const entry = group.net.entryLambda(
      0,
      group.z.map((z) => -z),
      0,
    );
    fc.pre(entry > 0 && entry < Infinity);
    const isZeroAt = (lambda) => proximalOf({ ...group, lambda }).every((w) => w === 0);
    expect([isZeroAt(1.0001 * entry), isZeroAt(0.9999 * entry)]).toEqual([true, false]);
  });
});

test('lazy updates equal the steps that they skip', () => {
  check(fc.tuple(groupsOf(1, 1), orZero(-0.2, 0.2), fc.nat(300)), ([{ net, weights, lambda }, slope, steps]) => {
    let [weight] = weights;
    for (let step = 0; step < steps; step++) weight = net.proximal(0, weight - slope, 1, lambda / 20);
    expect(net.repeatProximal(0, weights[0], slope, lambda / 20, steps)).toBeCloseTo(weight, 8);
  });
});

test('a group spans the classes, leaves constants out, and is weighted by the root of its features', () => {
  const net = penaltyOfFeatures({ l1Ratio: 1, groups: Int32Array.of(0, 1, 0, 0) }, Float64Array.of(1, 1, 1, 0), 3);
  expect([...net.members]).toEqual([0, 2, 4, 6, 8, 10, 1, 5, 9]);
  expect([...net.starts.subarray(0, net.count + 1)]).toEqual([0, 6, 9]);
  expect([...net.l1.subarray(0, net.count)]).toEqual([Math.SQRT2, 1]);
});

test('an intercept is free', () => {
  const net = new ElasticNet({ l1Ratio: 0.5, factors: Float64Array.of(2) }, Int32Array.of(0, INTERCEPT));
  expect([net.value(Float64Array.of(0, 7)), net.proximal(1, 3, 2, 10)]).toEqual([0, 1.5]);
});
