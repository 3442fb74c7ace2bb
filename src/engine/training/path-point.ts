import type { Coefficients, Solution } from '../solvers/problem.js';
import type { PathPoint } from './events.js';

export function toPathPoint({ lambda, weights, intercepts, loss, converged }: Solution): PathPoint {
  let count = 0;
  for (let index = 0; index < weights.length; index++) if (weights[index] !== 0) count++;
  const indices = new Int32Array(count);
  const values = new Float32Array(count);
  for (let index = 0, at = 0; at < count; index++) {
    if (weights[index] === 0) continue;
    indices[at] = index;
    values[at++] = weights[index];
  }
  return { lambda, indices, values, intercepts: [...intercepts], loss, converged };
}

export function fromPathPoint({ indices, values, intercepts }: PathPoint, featureCount: number): Coefficients {
  const weights = new Float64Array(featureCount * intercepts.length);
  indices.forEach((index, at) => (weights[index] = values[at]));
  return { weights, intercepts: Float64Array.from(intercepts) };
}
