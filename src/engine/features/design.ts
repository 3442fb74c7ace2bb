import type { ColumnBuffer } from '../table/column-buffer.js';
import type { Numbers } from '../table/sparsity.js';

/** The mean and population SD of each feature over the training rows. A constant has scale 0, and never gets a weight. */
export interface Scaling {
  means: Float64Array;
  scales: Float64Array;
}

/** Rows by features, dense and sparse alike. */
export interface Design extends Scaling {
  rowCount: number;
  /** In the feature's own units, with missing values filled. The result may lie in the caller's `buffer`. */
  read(feature: number, buffer: ColumnBuffer): Numbers;
}
