export interface Predictions extends Outcomes {
  /** Row after row, one for each class. */
  probabilities: Float64Array;
}

export interface Outcomes {
  labels: Int32Array;
  rowWeights?: Float64Array;
  /** Rows with the same number belong together, and count as one draw in an interval. Any numbers will do. */
  groups?: Int32Array;
}

/** Keeps logarithms finite where a prediction is certain. */
export const LEAST_PROBABILITY = 1e-15;

export function classCountOf({ probabilities, labels }: Predictions): number {
  return probabilities.length / labels.length;
}

/** The classes that are scored against the rest: the positive one, or each of several. */
export function judgedClasses(classCount: number): number[] {
  return classCount === 2 ? [1] : Array.from({ length: classCount }, (_, label) => label);
}

export function probabilitiesOfClass(predictions: Predictions, label: number): Float64Array {
  const { probabilities, labels } = predictions;
  const classCount = classCountOf(predictions);
  const column = new Float64Array(labels.length);
  for (let row = 0; row < column.length; row++) column[row] = probabilities[row * classCount + label];
  return column;
}

export function logLossOf(predictions: Predictions, row: number): number {
  const { probabilities, labels } = predictions;
  return -Math.log(Math.max(probabilities[row * classCountOf(predictions) + labels[row]], LEAST_PROBABILITY));
}

export function logOddsOf(probability: number): number {
  return Math.log(Math.max(probability, LEAST_PROBABILITY) / Math.max(1 - probability, LEAST_PROBABILITY));
}
