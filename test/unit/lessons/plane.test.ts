import fc from 'fast-check';
import { expect, test } from 'vitest';
import { traceGeometry } from '../../../src/engine/lessons/geometry.js';
import { powersUpTo, scatterPoints, surfaceOf, termName } from '../../../src/engine/lessons/plane.js';
import { fitPlayground } from '../../../src/engine/lessons/playground.js';

test('the terms of a polynomial', () => {
  expect(powersUpTo(3).map(termName)).toEqual(['x', 'y', 'x²', 'xy', 'y²', 'x³', 'x²y', 'xy²', 'y³']);
});

test('the surface runs from the top left', () => {
  // 1 + 2x + 4y + 8xy at (±1, ±1)
  expect(surfaceOf({ degree: 2, intercept: 1, weights: [2, 4, 0, 8, 0] }, 2)).toEqual([-5, 15, 3, -9]);
});

test('a flexible boundary overfits noisy points, and a penalty cures it', () => {
  const [train, test] = [scatterPoints('wave', 60, 0.25, 1, 0), scatterPoints('wave', 1000, 0.25, 1, 1)];
  const [huge, fair, none] = fitPlayground({ train, test, degree: 8, l1Ratio: 1, lambdas: [1, 0.02, 0] });
  expect(huge.standardized.every((weight) => weight === 0)).toBe(true);
  expect([none.trainError, none.converged]).toEqual([0, false]);
  expect(fair.testError).toBeLessThan(none.testError - 0.03);
});

test('a circle needs the second degree', () => {
  const [train, test] = [scatterPoints('circle', 150, 0, 1, 0), scatterPoints('circle', 500, 0, 1, 1)];
  const errorAt = (degree) => fitPlayground({ train, test, degree, l1Ratio: 0, lambdas: [1e-4] })[0].testError;
  expect(errorAt(1)).toBeGreaterThan(0.3);
  expect(errorAt(2)).toBeLessThan(0.05);
});

test('any points give finite weights or a message', () => {
  const coordinate = fc.integer({ min: -4, max: 4 }).map((quarters) => quarters / 4);
  const points = fc.array(fc.record({ x: coordinate, y: coordinate, label: fc.nat(1) }), { maxLength: 12 });
  fc.assert(
    fc.property(points, fc.integer({ min: 1, max: 9 }), fc.nat(1), (train, degree, l1Ratio) => {
      const fit = () => fitPlayground({ train, test: train, degree, l1Ratio, lambdas: [0.1, 1e-5, 0] });
      if (new Set(train.map(({ label }) => label)).size < 2) expect(fit).toThrow(/each class/);
      else for (const { polynomial } of fit()) expect(surfaceOf(polynomial, 4).every(Number.isFinite)).toBe(true);
    }),
    { seed: 1, numRuns: 100 },
  );
});

test('each point of a path has the least loss for its size, and only L1 reaches zero', () => {
  const weight = fc.constantFrom(-1.8, -0.5, 0.3, 1.2);
  fc.assert(
    fc.property(fc.constantFrom(-0.8, 0, 0.5), weight, weight, (correlation, first, second) => {
      const { l1, l2, best, losses, reach } = traceGeometry({ correlation, best: [first, second] });
      const size = Math.sqrt(losses.length);
      const at = (step) => reach * ((2 * step) / (size - 1) - 1);
      expect(Math.min(...losses)).toBeGreaterThanOrEqual(best.loss);
      for (const [path, norm] of [
        [l1, (a, b) => Math.abs(a) + Math.abs(b)],
        [l2, Math.hypot],
      ]) {
        for (const { weights, loss } of path.filter((_, step) => step % 20 === 0)) {
          const inside = losses.filter((_, i) => norm(at(i % size), at(Math.floor(i / size))) <= norm(...weights));
          expect(Math.min(...inside)).toBeGreaterThanOrEqual(loss - 1e-12);
        }
      }
      expect(l1[0].weights).toEqual([0, 0]);
      expect(l2.flatMap(({ weights }) => weights)).not.toContain(0);
    }),
    { seed: 1, numRuns: 8 },
  );
});
