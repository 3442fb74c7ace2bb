export type Interval = [low: number, high: number];

/** In the order in which they are shown. */
export const SCORE_NAMES = [
  'auc',
  'averagePrecision',
  'logLoss',
  'brier',
  'calibrationSlope',
  'accuracy',
  'baseline',
  'kappa',
  'precision',
  'recall',
] as const;
export type ScoreName = (typeof SCORE_NAMES)[number];

/**
 * With several classes, AUC, average precision, precision and recall are means over the classes, each against the
 * rest. A model file may lack the optional keys.
 */
export interface Scores {
  rows: number;
  accuracy: number;
  /** The accuracy of always guessing the class that is most common in training. */
  baseline: number;
  kappa: number;
  /** Null where the rows hold one class only. */
  auc: number | null;
  logLoss: number;
  /** Null where no row is predicted to be positive, or none is. */
  precision: number | null;
  recall: number | null;
  /** The mean squared error of the positive class's probability. With several classes it is summed over them, up to 2. */
  brier?: number;
  /**
   * The slope of a logistic fit of the outcome on the predicted log-odds: 1 is calibrated, and less is overconfident.
   * With several classes, of being right on the log-odds of the predicted class. Null where the predictions are all
   * the same or separate the outcomes.
   */
  calibrationSlope?: number | null;
  /** The area under the precision-recall curve's steps. Null where the rows hold one class only. */
  averagePrecision?: number | null;
  /** 95% confidence intervals. Null where the score is undefined, or the rows are all one group. */
  intervals?: Record<ScoreName, Interval | null>;
}

/** One class against the rest. */
export interface ClassCurves {
  label: string;
  auc: number | null;
  roc: { falsePositiveRate: number; truePositiveRate: number }[];
  /** By rising recall. Each precision holds from the recall before it, or from 0, up to its own. */
  precisionRecall: { recall: number; precision: number }[];
  calibration: { predicted: number; observed: number; rows: number }[];
  /** Entry i counts the rows of the class, or of the others, whose probability is at least i / 100. */
  truePositives: number[];
  falsePositives: number[];
  positives: number;
  negatives: number;
}

export interface Evaluation {
  scores: Required<Scores>;
  /** `confusion[actual][predicted]`, in the order of the model's classes. Counts are weighted. */
  confusion: number[][];
  /** The positive class, or each of several. */
  curves: ClassCurves[];
}
