import type { FeatureKind } from '../features/features.js';
import { readGivenRows } from '../table/given-rows.js';
import type { NumberInput } from '../table/input.js';
import { levelMatcher } from '../table/levels.js';
import { MISSING_LEVEL } from '../table/table.js';
import type { Predictor } from './model.js';
import { predictedClass, Scorer } from './score.js';
import { perOutput } from './weights.js';

export interface Explanation {
  /** For each class. */
  probabilities: number[];
  /** The index of the predicted class. */
  predicted: number;
  /** One for two classes, else one for each class; so too `baseline` and every list of shares. */
  logOdds: number[];
  /** The log-odds of the average training row. With all the shares, they add up to `logOdds`. */
  baseline: number[];
  /** The features with a weight, largest share first. */
  features: { name: string; column: string; kind: FeatureKind; value: number; shares: number[] }[];
  /** Columns with a weight whose cell was missing, or a new level. */
  missing: string[];
  unseen: string[];
}

export type TextRow = ReadonlyMap<string, string>;

/**
 * Scores one row, given as text by column name, and says why. It throws where `predict` would refuse the row.
 * `neighbours` are other rows of its file.
 */
export function explainRow(model: Predictor, row: TextRow, neighbours: TextRow[] = []): Explanation {
  const scorer = new Scorer(model);
  const { inputs } = scorer;
  const table = readGivenRows(inputs, 1, ({ name }) => [row, ...neighbours].map((cells) => cells.get(name)));
  const names = scorer.features.names();
  const baseline = [...model.intercepts];
  const features: Explanation['features'] = [];
  const { probabilities, logOdds, unseen } = scorer.score(table, undefined, (feature, { values: [value = 0] }) => {
    const [weights, mean] = [perOutput(model, model.weights, feature), model.means[feature]];
    weights.forEach((weight, k) => (baseline[k] += weight * mean));
    const [column, kind] = [scorer.features.input(feature).name, scorer.features.kind(feature)];
    features.push({
      name: names[feature],
      column,
      kind,
      value,
      shares: weights.map((weight) => weight * (value - mean)),
    });
  });
  const missing = table.columns.filter((column, at) => {
    const input = inputs[at];
    if (column.kind !== 'text') return [NaN, ...((input as NumberInput).missingCodes ?? [])].includes(column.values[0]);
    return input.kind === 'text' && input.levels[levelMatcher(input.levels, false)(column.levels[0])] === MISSING_LEVEL;
  });
  const size = ({ shares }: { shares: number[] }): number => Math.max(...shares.map(Math.abs));
  return {
    probabilities: [...probabilities],
    predicted: predictedClass(probabilities, 0, model.classes.length, model.threshold),
    logOdds: [...logOdds],
    baseline,
    features: features.sort((a, b) => size(b) - size(a)),
    missing: missing.map(({ name }) => name),
    unseen: [...unseen.keys()],
  };
}
