import type { Precision } from '../../kernels/workspace.js';

/** Products with H alone, for which the diagonal only preconditions; sweeps, which divide by it; or the true H. */
export type Need = 'products' | 'sweeps' | 'exact';

/** The Hessian H of the loss on the working set, or a stand-in for it, and a step that is being built. */
export interface Curvature {
  readonly diagonal: Float64Array;
  /** The cost of one product with H, in dense entries. */
  readonly productCost: number;
  /** Catches up with new coordinates, and with the weights last evaluated: as closely as is needed. */
  update(need: Need): void;
  /** Reports work, in dense entries, that an exact Hessian would probably have saved. It is severe if a step failed. */
  reportStale(cost: number, isSevere: boolean): void;
  clearStep(): void;
  move(slot: number, amount: number): void;
  /** One entry of H times the step. */
  productAt(slot: number): number;
  /** out = H * vector. Both lie in the workspace. */
  multiply(vector: Float64Array, out: Float64Array): void;
}

/**
 * Added to the diagonal. The share keeps rounding from making H indefinite where columns repeat each other, and the
 * floor keeps a weight from running away when all of its rows are fitted perfectly.
 */
export const DAMPING: Record<Precision, { share: number; floor: number }> = {
  single: { share: 5e-7, floor: 1e-7 },
  double: { share: 1e-13, floor: 1e-14 },
};
