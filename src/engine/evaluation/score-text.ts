// How scores are worded, in the panel, the viewer, the terminal and the report alike.
import type { ThresholdChoice } from '../options.js';
import type { PairedComparison } from './compare.js';
import type { Interval, ScoreName, Scores } from './scores.js';

const places = (value: number): string => value.toFixed(3);
const percent = (share: number): string => `${(share * 100).toFixed(1)}%`;

export const SCORE_TEXTS: Record<ScoreName, { name: string; explanation: string; format: (value: number) => string }> =
  {
    auc: { name: 'AUC', explanation: 'Ranking: 0.5 is chance, 1 is perfect', format: places },
    averagePrecision: { name: 'Average precision', explanation: 'Precision over all thresholds', format: places },
    logLoss: { name: 'Log-loss', explanation: 'Cost of confident errors; lower is better', format: places },
    brier: { name: 'Brier score', explanation: 'Squared error; lower is better', format: places },
    calibrationSlope: {
      name: 'Calibration slope',
      explanation: '1 is right, less is overconfident',
      format: (slope) => slope.toFixed(2),
    },
    accuracy: { name: 'Accuracy', explanation: 'Rows predicted rightly', format: percent },
    baseline: { name: 'Majority guess', explanation: 'Always guessing the commonest class', format: percent },
    kappa: { name: 'Kappa', explanation: '0 is chance, 1 is perfect', format: places },
    precision: { name: 'Precision', explanation: 'Predicted positives that are right', format: percent },
    recall: { name: 'Recall', explanation: 'Actual positives that are found', format: percent },
  };

/** Either is undefined where the scores lack it. */
export function scoreParts(scores: Scores, name: ScoreName): { value?: string; interval?: string } {
  const [value, { format }] = [scores[name] ?? undefined, SCORE_TEXTS[name]];
  return value === undefined
    ? {}
    : { value: format(value), interval: scores.intervals?.[name]?.map(format).join(' to ') };
}

/** Such as 0.850 (0.830 to 0.870). */
export function scoreText(scores: Scores, name: ScoreName): string | undefined {
  const { value, interval } = scoreParts(scores, name);
  return interval ? `${value} (${interval})` : value;
}

export const SCORED_ON = {
  nested: { title: 'Nested cross-validation', phrase: 'by nested cross-validation' },
  test: { title: 'Test rows', phrase: 'on the test rows' },
  latest: { title: 'Latest fifth', phrase: 'on the latest fifth' },
};
export type ScoredOn = keyof typeof SCORED_ON;

/** The scores, or evaluations, that a model or a fit has. The one to go by comes first. */
export function scoredOn<Result>(results: { [Key in ScoredOn]?: Result | null }): [ScoredOn, Result][] {
  return (['nested', 'test', 'latest'] as const).flatMap((key) =>
    results[key] ? [[key, results[key]] as [ScoredOn, Result]] : [],
  );
}

/** Says whether the first of two models differs from the second by more than noise. */
export function differenceText(first: string, second: string, { auc, logLoss }: PairedComparison): string {
  const signed = (value: number): string => `${value > 0 ? '+' : ''}${places(value)}`;
  const range = (interval: Interval | null): string => (interval ? ` (${interval.map(signed).join(' to ')})` : '');
  const parts = (
    [
      ['AUC', auc, 1],
      ['log-loss', logLoss, -1],
    ] as const
  ).flatMap(([name, result, sign]) => {
    if (!result) return [];
    const verdict = !result.interval
      ? 'too few groups to tell'
      : !result.beyondNoise
        ? 'within noise'
        : sign * result.difference > 0
          ? 'better beyond noise'
          : 'worse beyond noise';
    return `${name} ${signed(result.difference)}${range(result.interval)}, ${verdict}`;
  });
  return `${first} against ${second}: ${parts.join('; ')}.`;
}

/** The threshold and where it came from, unless it is the default. */
export function thresholdText({
  threshold,
  options,
}: {
  threshold?: number;
  options: ThresholdChoice;
}): string | undefined {
  const { costRatio, recall } = options;
  if (threshold === undefined || (options.threshold ?? costRatio ?? recall) === undefined) return undefined;
  const value = String(Number(threshold.toPrecision(3)));
  if (costRatio !== undefined) return `${value}, for a miss that costs ${costRatio} times a false alarm`;
  return recall === undefined ? value : `${value}, for a cross-validated recall of ${percent(recall)}`;
}
