import type { Coefficients, Solution } from '../solvers/problem.js';
import type { PathPoint } from './events.js';

let scratch = new Int32Array(0);

export function toPathPoint({ lambda, weights, intercepts, loss, converged }: Solution): PathPoint {
  const found = scratch.length < weights.length ? (scratch = new Int32Array(weights.length)) : scratch;
  let count = 0;
  for (let index = 0; index < weights.length; index++) if (weights[index] !== 0) found[count++] = index;
  const indices = found.slice(0, count);
  const values = new Float32Array(count);
  for (let at = 0; at < count; at++) values[at] = weights[indices[at]];
  return { lambda, indices, values, intercepts: [...intercepts], loss, converged };
}

export function fromPathPoint({ indices, values, intercepts }: PathPoint, featureCount: number): Coefficients {
  const weights = new Float64Array(featureCount * intercepts.length);
  indices.forEach((index, at) => (weights[index] = values[at]));
  return { weights, intercepts: Float64Array.from(intercepts) };
}
