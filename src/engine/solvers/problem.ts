import type { Design } from '../features/design.js';

export interface Problem {
  design: Design;
  /** The class of each row. Of two classes, 1 is the positive one. */
  labels: Int32Array;
  classCount: number;
  /** Scaled to average 1. */
  rowWeights?: Float64Array;
}

export interface Bounds {
  lower: Float64Array;
  upper: Float64Array;
}

export interface Penalty {
  l1Ratio: number;
  /** A multiplier of lambda for each feature. */
  factors?: Float64Array;
  /** Where the L2 part has other multipliers than the L1 part. */
  ridgeFactors?: Float64Array;
  /** Of each standardized weight. A range includes 0, or else is one value, which fixes a weight whose factor is 0. */
  bounds?: Bounds;
  /** A group number for each feature. A group's weights, in all classes, are selected together. */
  groups?: Int32Array;
}

/** A linear model of the standardized features. */
export interface Coefficients {
  /** The weight of feature j in output k is at `k * featureCount + j`. */
  weights: Float64Array;
  intercepts: Float64Array;
}

export interface Solution extends Coefficients {
  lambda: number;
  /** Mean log-loss on the training rows. */
  loss: number;
  objective: number;
  converged: boolean;
  iterations: number;
  /** Where the classes are separated: the direction in which the weights would grow for ever. */
  divergence?: Float64Array;
}

/** A solver's state after one epoch. */
export interface Epoch extends Coefficients {
  lambda: number;
  epoch: number;
  /** What the solver minimizes, without the penalty: log-loss, or squared error for the swarm. */
  error: number;
  /** The swarm's positions, particle after particle, each as its intercepts and then its weights. */
  particles?: Float32Array;
}

/** Every epoch at first and then ever fewer, so that a long fit reports a few hundred. */
export function isReported(epoch: number): boolean {
  return epoch % 2 ** Math.max(0, Math.floor(Math.log2(epoch / 16))) === 0;
}

export interface Solver {
  solve(lambda: number, onEpoch?: (epoch: Epoch) => void): Solution;
  /** Quicker than a loop over `solve`, but each solution lasts only until the next. */
  path?(lambdas: number[]): Iterable<Solution>;
  startFrom?(start: Coefficients): void;
}

/** Two classes share one weight vector; more get one each. */
export function outputCount(classCount: number): number {
  return classCount === 2 ? 1 : classCount;
}
