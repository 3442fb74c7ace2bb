import type { Curvature } from './curvature.js';
import type { WorkingSet } from './working-set.js';

/** The penalty plus the second-order expansion of the loss, and the best point found for it so far. */
export interface QuadraticModel {
  working: WorkingSet;
  curvature: Curvature;
  lambda: number;
  /** Of the loss, at the weights where it is expanded. */
  gradient: Float64Array;
  /** Starts at those weights. `curvature` holds the step from there. */
  point: Float64Array;
}
