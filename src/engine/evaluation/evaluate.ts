import { sum } from 'd3-array';
import { predictedClass } from '../model/score.js';
import { calibrationSlope } from './calibration-slope.js';
import { aucInterval, lossInterval, proportionInterval, symmetricInterval, within } from './confidence.js';
import { type Estimate, Influence } from './influence.js';
import {
  classCountOf,
  judgedClasses,
  LEAST_PROBABILITY,
  logLossOf,
  logOddsOf,
  type Predictions,
} from './predictions.js';
import { aucOf, averagePrecisionOf } from './rank-scores.js';
import { areaUnderCurve, curvesOf, rankingOf } from './ranking.js';
import { Sample } from './sample.js';
import type { Evaluation, Interval } from './scores.js';

export type { Predictions };

export interface Judged extends Predictions {
  classes: string[];
  /** The class that is most common in training. */
  majority: number;
  /** Of two classes, a row is predicted to be positive from this probability up. The default is 0.5. */
  threshold?: number;
}

export function evaluate(predictions: Judged): Evaluation {
  const { labels, classes, majority } = predictions;
  const sample = new Sample(predictions);
  const meanOf = (values: Float64Array): Estimate => new Influence(sample).addMean(values).estimate()!;
  const predicted = predictedClasses(predictions, predictions.threshold);
  const confusion = confusionOf(predictions, predicted);
  const hits = sample.map((row) => Number(predicted[row] === labels[row]));
  const hitRateBy = (classOfRow: Int32Array): Estimate | null => {
    const rows = sample.partition(classOfRow, classes.length);
    const influence = new Influence(sample);
    for (const label of judgedClasses(classes.length)) influence.addMean(hits, rows[label]);
    return influence.estimate();
  };

  const accuracy = meanOf(hits);
  const baseline = meanOf(sample.map((row) => Number(labels[row] === majority)));
  const kappa = kappaOf(sample, labels, predicted, confusion, accuracy.value);
  const [precision, recall] = [predicted, labels].map(hitRateBy);
  const { auc, averagePrecision, curves } = rankClasses(sample, predictions);
  const logLoss = meanOf(sample.map((row) => logLossOf(predictions, row)));
  const brier = meanOf(squaredErrors(sample, predictions));
  const slope = slopeOf(sample, predictions, predicted);

  const worstBrier = classes.length === 2 ? 1 : 2;
  const interval = (estimate: Estimate | null, of: (estimate: Estimate) => Interval): Interval | null =>
    estimate && sample.groupCount > 1 ? of(estimate) : null;
  const scores = {
    rows: labels.length,
    accuracy: accuracy.value,
    baseline: baseline.value,
    kappa: kappa.value,
    auc: auc?.value ?? null,
    logLoss: logLoss.value,
    precision: precision?.value ?? null,
    recall: recall?.value ?? null,
    brier: brier.value,
    calibrationSlope: slope?.value ?? null,
    averagePrecision: averagePrecision?.value ?? null,
    intervals: {
      accuracy: interval(accuracy, proportionInterval),
      baseline: interval(baseline, proportionInterval),
      kappa: sample.groupCount > 1 ? kappa.interval : null,
      auc: interval(auc, aucInterval),
      logLoss: interval(logLoss, (loss) => lossInterval(loss, Math.LN2, -Math.log(LEAST_PROBABILITY))),
      precision: interval(precision, proportionInterval),
      recall: interval(recall, proportionInterval),
      brier: interval(brier, (loss) => lossInterval(loss, worstBrier / 4, worstBrier)),
      calibrationSlope: interval(slope, symmetricInterval),
      averagePrecision: interval(averagePrecision, proportionInterval),
    },
  };
  return { scores, confusion, curves };
}

export function errorRate(predictions: Predictions): number {
  const confusion = confusionOf(predictions, predictedClasses(predictions));
  return 1 - sum(confusion.map((row, label) => row[label])) / sum(confusion.flat());
}

export function meanAuc(predictions: Predictions): number | null {
  const known = judgedClasses(classCountOf(predictions))
    .map((label) => areaUnderCurve(rankingOf(predictions, label)))
    .filter((auc) => auc !== null);
  return known.length > 0 ? sum(known) / known.length : null;
}

function predictedClasses(predictions: Predictions, threshold?: number): Int32Array {
  const { probabilities, labels } = predictions;
  const classCount = classCountOf(predictions);
  return labels.map((_, row) => predictedClass(probabilities, row, classCount, threshold));
}

function confusionOf(predictions: Predictions, predicted: Int32Array): number[][] {
  const { labels, rowWeights } = predictions;
  const length = classCountOf(predictions);
  const confusion = Array.from({ length }, () => Array.from({ length }, () => 0));
  for (let row = 0; row < labels.length; row++) confusion[labels[row]][predicted[row]] += rowWeights?.[row] ?? 1;
  return confusion;
}

/** Kappa rescales the accuracy, so its interval is a proportion's on that scale, with kappa's own variance. */
function kappaOf(
  sample: Sample,
  labels: Int32Array,
  predicted: Int32Array,
  confusion: number[][],
  accuracy: number,
): { value: number; interval: Interval | null } {
  const total = sum(confusion.flat());
  const actualShares = confusion.map((row) => sum(row) / total);
  const predictedShares = confusion.map((_, label) => sum(confusion, (row) => row[label]) / total);
  const chance = sum(actualShares, (share, label) => share * predictedShares[label]);
  if (chance >= 1) return { value: 0, interval: null };
  const rescale = (agreement: number): number => (agreement - chance) / (1 - chance);
  const value = rescale(accuracy);
  const agreements = sample.map(
    (row) =>
      Number(predicted[row] === labels[row]) -
      (1 - value) * (predictedShares[labels[row]] + actualShares[predicted[row]]),
  );
  const spread = new Influence(sample).addMean(agreements).estimate()!;
  // A class that is never predicted shows no spread, so one row's worth is added. That replaces the cap on trials.
  const variance = spread.variance + 1 / spread.rows ** 2;
  const [low, high] = proportionInterval({ ...spread, value: accuracy, variance, rows: Infinity });
  return { value, interval: within([rescale(low), rescale(high)], value, -1, 1) };
}

function rankClasses(
  sample: Sample,
  predictions: Judged,
): { auc: Estimate | null; averagePrecision: Estimate | null; curves: Evaluation['curves'] } {
  const { classes, labels } = predictions;
  const means = [aucOf, averagePrecisionOf].map((scoreOf) => ({ scoreOf, influence: new Influence(sample) }));
  const curves = judgedClasses(classes.length).map((label) => {
    const ranking = rankingOf(predictions, label);
    const strata = sample.partition(ranking.sides, 2);
    for (const { scoreOf, influence } of means) {
      const score = scoreOf(ranking);
      if (score) influence.add(score.value, strata, score.residuals);
    }
    return curvesOf(classes[label], ranking, labels.length);
  });
  const [auc, averagePrecision] = means.map(({ influence }) => influence.estimate());
  return { auc, averagePrecision, curves };
}

function squaredErrors(sample: Sample, { probabilities, labels, classes }: Judged): Float64Array {
  const judged = judgedClasses(classes.length);
  return sample.map((row) => {
    let error = 0;
    for (const label of judged)
      error += (probabilities[row * classes.length + label] - Number(labels[row] === label)) ** 2;
    return error;
  });
}

function slopeOf(sample: Sample, { probabilities, labels, classes }: Judged, predicted: Int32Array): Estimate | null {
  const claimed = (row: number): number => (classes.length === 2 ? 1 : predicted[row]);
  return calibrationSlope(
    sample,
    sample.map((row) => logOddsOf(probabilities[row * classes.length + claimed(row)])),
    sample.map((row) => Number(labels[row] === claimed(row))),
  );
}
