/** One input of the model: a column of numbers, or one level of a text column. */
export interface Feature {
  name: string;
  column: string;
  level?: string;
  /** Mean and population SD over the training rows. A constant feature has scale 0, and never gets a weight. */
  mean: number;
  scale: number;
}

/** A feature in its own units, with missing values filled. With `rows` (ascending), every other row is 0. */
export interface FeatureValues {
  values: Float64Array;
  rows?: Int32Array;
}

/** Rows by features, dense and sparse alike. */
export interface Design {
  rowCount: number;
  features: Feature[];
  /** The arrays are valid until the next call. */
  read(feature: number): FeatureValues;
}
