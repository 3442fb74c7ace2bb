import type { PairedComparison } from '../evaluation/compare.js';
import type { Evaluation } from '../evaluation/scores.js';
import type { FittedFormula } from '../features/features.js';
import type { Model } from '../model/model.js';
import type { Note } from '../notes.js';
import type { TrainOptions } from '../options.js';
import type { Epoch } from '../solvers/problem.js';
import type { Column, Layout } from '../table/table.js';

/** What a run reports while it works. Events hold finite numbers, plain objects and typed arrays only. */
export type TrainEvent =
  | { type: 'progress'; label: string; fraction: number }
  | { type: 'prepared'; summary: RunSummary }
  /** Descending. A longer grid continues the last; one with another `l1Ratio` or `gamma` starts afresh. */
  | { type: 'grid'; lambdas: number[]; l1Ratio: number; gamma?: number }
  | { type: 'point'; index: number; point: PathPoint }
  /** Sent where one strength is fitted, and by SAG and the swarm. */
  | { type: 'epoch'; epoch: Epoch }
  /** The mean over the folds that have finished so far. */
  | { type: 'cross-validation'; curve: CrossValidation }
  /** The model at the chosen lambda. It is sent again whenever a later check adds to it. */
  | { type: 'fit'; fit: Fit }
  | { type: 'stability'; stability: Stability };

export interface RunSummary {
  options: TrainOptions;
  layout: Layout;
  target: string;
  classes: string[];
  positive: string | null;
  rows: { total: number; train: number; test: number };
  /** The training rows' total given weight: the n of a strength's other spellings. */
  observations: number;
  /** Set where rows stay together. `columns` is empty where only copies do. */
  groups?: { columns: string[] };
  /** One for each column of the file, in order. */
  columns: ColumnDecision[];
  featureNames: string[];
  formula: FittedFormula;
  notes: Note[];
}

export interface ColumnDecision {
  name: string;
  kind: Column['kind'];
  role: 'feature' | 'target' | 'weights' | 'left-out';
  reason?:
    | 'excluded'
    | 'group'
    | 'identifier'
    | 'free-text'
    | 'personal'
    | 'scored'
    | 'rare-levels'
    | 'rare-words'
    | 'constant'
    | 'empty';
  /** Among the training rows. */
  missing: number;
  /** A feature marks those rows. */
  marked?: boolean;
  /** The numbers among them that are read as missing. */
  missingCodes?: number[];
  levels?: number;
  /** The rare levels that have no feature of their own. */
  pooled?: number;
  curved?: boolean;
  /** It is read for its words. */
  words?: boolean;
  /** The column gives the target away. */
  leak?: boolean;
  /** It was included, and puts people's details into the model. */
  exposes?: boolean;
}

/** The non-zero standardized weights at one lambda. An index is `output * featureCount + feature`, ascending. */
export interface PathPoint {
  lambda: number;
  indices: Int32Array;
  values: Float32Array;
  intercepts: number[];
  /** Mean log-loss on the training rows. */
  loss: number;
  converged: boolean;
}

export interface CrossValidation {
  score: TrainOptions['score'];
  folds: number;
  foldsDone: number;
  lambdas: number[];
  meanScores: number[];
  standardErrors: number[];
  bestIndex: number;
  oneStandardErrorIndex: number;
  /** The best score of each ratio and gamma that 'auto' tried. */
  mixes?: { l1Ratio: number; gamma?: number; score: number }[];
}

/** A point of the path, converged tightly and judged on the test rows. */
export interface Fit {
  index: number;
  model: Model;
  test: Evaluation | null;
  /** They judge the way that lambda was chosen too, so only the chosen fit has them. */
  nested?: Evaluation;
  latest?: Evaluation;
}

export interface Stability {
  subsamples: number;
  subsamplesDone: number;
  /** The features that some subsample chose, ascending. */
  features: Int32Array;
  /** The share of subsamples that chose `features[f]` at lambda i is at `f * lambdas.length + i`. */
  shares: Float32Array;
  lambdas: number[];
  /** Correlated features that are seldom chosen together at the chosen lambda. `either` is the share that chose one. */
  standIns: { features: [number, number]; correlation: number; either: number }[];
}

/** What a comparison may vary, and the values that it tries. */
export const COMPARED = { penalty: ['none', 'l1', 'l2'], shape: ['straight', 'curves', 'pairs'] } as const;
export type Compared = keyof typeof COMPARED;
export type Variant = (typeof COMPARED)[Compared][number];

/** One variant's result on the split that all of them share. */
export interface Comparison extends Pick<TrainOptions, Compared> {
  by: Compared;
  fit: Fit;
  /** This fit's test scores less those of each earlier one. */
  differences: ({ against: Variant } & PairedComparison)[];
}
