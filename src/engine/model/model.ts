import type { Scores } from '../evaluation/scores.js';
import type { FittedFormula, Formula } from '../features/features.js';
import type { Note } from '../notes.js';
import type { TrainOptions } from '../options.js';
import type { Layout } from '../table/table.js';

/** What scoring needs. Features are numbered term after term. */
export interface Predictor extends Formula {
  /** Of two classes the positive one is last. */
  classes: string[];
  /** One for two classes, else one for each class: these are the outputs. */
  intercepts: number[];
  /** That of feature j in output k is at `k * means.length + j`. In the feature's own units. */
  weights: number[];
  /** Of each feature over the training rows. It stands in where the feature is missing. */
  means: number[];
  /** Of two classes, the probability from which a row is positive. */
  threshold?: number;
}

export const DEFAULT_THRESHOLD = 0.5;

/** A fitted model, as it is saved in `*.logit.json`. It holds no rows of the data. */
export interface Model extends Predictor, FittedFormula {
  format: 'logitlab-model';
  version: 2;
  target: string;
  /** Null with more than two classes. */
  positive: string | null;
  /** One for each weight, of the kind that `fit.uncertainty` names. */
  standardErrors?: (number | null)[];
  /** The same for each log odds ratio, where those of some levels are differences of two weights. */
  ratioErrors?: (number | null)[];
  /** Under Firth's penalty: one for each weight, and then the intercept's. */
  profiles?: ([low: number, high: number, chiSquared: number] | null)[];
  /** For each feature, the share of subsamples that chose it at this lambda. */
  stability?: (number | null)[];
  fit: FitSummary;
  /** Null where no rows were held out. */
  test: Scores | null;
  /** Of the whole way of fitting, the choice of lambda included: by nested cross-validation, and on the latest rows. */
  nested?: Scores;
  latest?: Scores;
  options: TrainOptions;
  data: DataSummary;
  notes: Note[];
}

export interface FitSummary {
  lambda: number;
  l1Ratio: number;
  /** Of a relaxed fit: the share of the penalized solution. */
  gamma?: number;
  objective: number;
  converged: boolean;
  trainRows: number;
  /** Of those rows, where a column gave them weights. It then stands for n in a strength's other spellings. */
  totalWeight?: number;
  /** Standard errors of an unpenalized fit, or posterior SDs under the Gauss prior of L2. With `clusters`, they are robust over that many groups. */
  uncertainty?: { kind: 'standard-error' | 'posterior'; intercepts: number[]; clusters?: number };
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
  /** How many of the usable rows each class has, and how many of those were trained on. Older models lack it. */
  classRows?: { all: number[]; train: number[] };
  /** The names of all the file's columns, in order. */
  columns: string[];
  header: boolean;
  /** How the file was written, for the scripts that read it again. Older models lack it. */
  layout?: Omit<Layout, 'format' | 'header' | 'sheet' | 'sheets'>;
  /** The rows that the model was not fitted to, as `maskOf` writes them. Unknown for a model from version 1. */
  heldOut?: string;
}
