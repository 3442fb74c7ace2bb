import fc from 'fast-check';
import { expect, test } from 'vitest';
import { featuresInUse, weightPath, weightsOfPoint } from '../../../src/shared/path.js';
import { denseOf, largestWeights, sparseOf, weightOf } from '../../../src/shared/weights.js';

const vectors = fc.array(fc.oneof(fc.constant(0), fc.integer({ min: -50, max: 50 })), { maxLength: 60 });
const seeded = { seed: 1 };

test('the largest weights are the head of a full sort', () => {
  const property = fc.property(vectors, fc.integer({ min: 1, max: 12 }), (dense, limit) => {
    const sorted = dense
      .map((value, feature) => ({ feature, value }))
      .filter(({ value }) => value !== 0)
      .sort((a, b) => Math.abs(b.value) - Math.abs(a.value));
    expect(largestWeights(sparseOf(dense), limit)).toEqual(sorted.slice(0, limit));
  });
  fc.assert(property, seeded);
});

test('sparse weights give back the dense ones', () => {
  const property = fc.property(vectors, (dense) => {
    const sparse = sparseOf(dense);
    expect([...denseOf(sparse, dense.length)]).toEqual(dense);
    expect(dense.map((_, feature) => weightOf(sparse, feature))).toEqual(dense);
  });
  fc.assert(property, seeded);
});

test('a point of several classes splits into one vector for each', () => {
  const point = {
    lambda: 1,
    indices: Int32Array.of(0, 2, 6, 7),
    values: Float32Array.of(1, 2, 3, 4),
    intercepts: [0, 0, 0],
    loss: 1,
    converged: true,
  };
  expect([0, 1, 2].map((output) => [...denseOf(weightsOfPoint(point, output, 3), 3)])).toEqual([
    [1, 0, 2],
    [0, 0, 0],
    [3, 4, 0],
  ]);
  expect(featuresInUse(point, 3)).toBe(3);
});

test('features are ordered by entry, then by size, and those that never enter are left out', () => {
  const steps = [
    [0, 0, 0, 0],
    [0, 0, 0, 1],
    [1, 0, -2, 0],
  ];
  const { order, peaks } = weightPath(['a', 'b', 'c', 'd'], [3, 2, 1], steps.map(sparseOf));
  expect(order).toEqual([3, 2, 0]);
  expect([...peaks]).toEqual([1, 0, 2, 1]);
});
