/** The Hessian H of the loss on the working set, or a stand-in for it, and a step that is being built. */
export interface Curvature {
  readonly diagonal: Float64Array;
  /** The cost of one product with H, in dense entries. */
  readonly productCost: number;
  /** Catches up with new coordinates, and with the weights last evaluated: exactly, if `exact` is set. */
  update(exact: boolean): void;
  /** Reports work, in dense entries, that an exact Hessian would probably have saved. */
  blame(cost: number): void;
  clearStep(): void;
  move(slot: number, amount: number): void;
  /** One entry of H times the step. */
  productAt(slot: number): number;
  /** out = H * vector. Both lie in the workspace. */
  multiply(vector: Float64Array, out: Float64Array): void;
}

/** Keeps a coordinate from running away when all of its rows are fitted perfectly. */
export const LEAST_CURVATURE = 1e-14;
