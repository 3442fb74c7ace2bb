/** With several classes, AUC, precision and recall are means over the classes, each against the rest. */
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
}

/** One class against the rest. */
export interface ClassCurves {
  label: string;
  auc: number | null;
  roc: { falsePositiveRate: number; truePositiveRate: number }[];
  calibration: { predicted: number; observed: number; rows: number }[];
  /** Entry i counts the rows of the class, or of the others, whose probability is at least i / 100. */
  truePositives: number[];
  falsePositives: number[];
  positives: number;
  negatives: number;
}

export interface Evaluation {
  scores: Scores;
  /** `confusion[actual][predicted]`, in the order of the model's classes. Counts are weighted. */
  confusion: number[][];
  /** The positive class, or each of several. */
  curves: ClassCurves[];
}
