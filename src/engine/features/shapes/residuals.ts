/** What a model leaves unexplained in some rows: the first two derivatives of their log-likelihood. */
export interface Residuals {
  /** One for two classes, else one for each class. */
  outputs: number;
  /** At `row * outputs + k`. */
  values: Float64Array;
  /** One for each row, shared by its outputs. */
  curvatures: Float64Array;
}

/** `probabilities` are at `row * classCount + class`, and `labels` and `rowWeights` follow the rows. */
export function residualsOf(
  { labels, classCount, rowWeights }: { labels: Int32Array; classCount: number; rowWeights?: Float64Array },
  probabilities: Float64Array,
): Residuals {
  const outputs = classCount === 2 ? 1 : classCount;
  const [values, curvatures] = [new Float64Array(labels.length * outputs), new Float64Array(labels.length)];
  // Uneven weights are scaled to add up to the effective number of rows, so that they claim no more evidence.
  const scale = rowWeights ? labels.length / rowWeights.reduce((sum, weight) => sum + weight ** 2, 0) : 1;
  for (let row = 0; row < labels.length; row++) {
    const weight = scale * (rowWeights?.[row] ?? 1);
    for (let k = 0; k < outputs; k++) {
      const label = classCount - outputs + k;
      const probability = probabilities[row * classCount + label];
      values[row * outputs + k] = weight * (Number(labels[row] === label) - probability);
      curvatures[row] += (weight * probability * (1 - probability)) / (classCount - 1);
    }
  }
  return { outputs, values, curvatures };
}

/** The rows that are not of the commonest class. They bound the detail that can be learned. */
export function eventsOf(labels: Int32Array): number {
  const counts: number[] = [];
  for (const label of labels) counts[label] = (counts[label] ?? 0) + 1;
  return labels.length - Math.max(...counts.filter(Boolean));
}

/** A score statistic over all outputs, as one with a single degree of freedom that is about as surprising. */
export function strengthOf(statistic: number, { outputs }: Residuals): number {
  return Math.max(0, Math.sqrt(statistic) - Math.sqrt(Math.max(outputs - 1, 1)) + 1) ** 2;
}
