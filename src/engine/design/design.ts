import type { Numbers } from '../table/sparsity.js';

/** One input of the model: a column of numbers, or one level of a text column. */
export interface Feature {
  name: string;
  column: string;
  level?: string;
  /** Mean and population SD over the training rows. A constant feature has scale 0, and never gets a weight. */
  mean: number;
  scale: number;
}

/** Rows by features, dense and sparse alike. */
export interface Design {
  rowCount: number;
  features: Feature[];
  /** In the feature's own units, with missing values filled. The arrays are valid until the next read of any design. */
  read(feature: number): Numbers;
}
