import type { Feature } from '../features/encoding.js';
import type { Scores } from '../evaluation/scores.js';
import type { Note } from '../notes.js';
import type { TrainOptions } from '../options.js';

/** A fitted model, as it is saved in `*.logit.json`. It holds no rows of the data. */
export interface Model {
  format: 'logitlab-model';
  version: 1;
  target: string;
  /** Of two classes the positive one is last. */
  classes: string[];
  /** Null with more than two classes. */
  positive: string | null;
  /** The columns that scoring reads. */
  columns: ModelColumn[];
  /** One for two classes, else one for each class; so too every list in a feature. In the columns' own units. */
  intercepts: number[];
  features: ModelFeature[];
  fit: FitSummary;
  /** Null where no rows were held out. */
  test: Scores | null;
  options: TrainOptions;
  data: DataSummary;
  notes: Note[];
}

export type ModelColumn =
  /** `fill` replaces a missing value. `unit` is what the cells carried; with `%`, 12% is the number 0.12. */
  | { name: string; kind: 'number' | 'boolean' | 'date'; fill: number; unit?: string }
  /** `levels` are those seen in training. A level without a feature, new ones included, adds nothing to the score. */
  | { name: string; kind: 'text'; levels: string[] };

export interface ModelFeature extends Feature {
  /** In the column's own units. Times `scale`, they are the standardized weights. */
  weights: number[];
  /** Of the kind that `fit.uncertainty` names. */
  standardErrors?: number[];
  /** The share of subsamples that chose this feature at this lambda. */
  stability?: number;
}

export interface FitSummary {
  lambda: number;
  l1Ratio: number;
  objective: number;
  converged: boolean;
  trainRows: number;
  /** Of those rows, where a column gave them weights. It then stands for n in a strength's other spellings. */
  totalWeight?: number;
  /** Standard errors of an unpenalized fit, or posterior SDs under the Gauss prior of L2. */
  uncertainty?: { kind: 'standard-error' | 'posterior'; intercepts: number[] };
  /** The cross-validated score at this lambda. */
  crossValidation?: { folds: number; score: number; standardError: number };
}

export interface DataSummary {
  /** In a saved model, relative to the model file, with forward slashes. */
  file?: string;
  testFile?: string;
  /** SHA-256 of the file's bytes. */
  sha256?: string;
  rows: number;
  /** The names of all the file's columns, in order. */
  columns: string[];
  header: boolean;
  /** How the file wrote numbers and dates. They settle a later file's cells that could be read in two ways. */
  decimal?: '.' | ',';
  dateOrder?: 'dmy' | 'mdy';
}
