import type { ElasticNet } from '../penalty.js';
import type { Curvature } from './curvature.js';

/** The penalty plus the second-order expansion of the loss, and the best point found for it so far. */
export interface QuadraticModel {
  penalty: ElasticNet;
  curvature: Curvature;
  lambda: number;
  /** No weight is held at zero by the penalty. */
  isSmooth: boolean;
  /** Of the loss, at the weights where it is expanded. */
  gradient: Float64Array;
  /** Starts at those weights. Unless the model is smooth, `curvature` holds the step from there. */
  point: Float64Array;
}
