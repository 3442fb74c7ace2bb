import { sum } from 'd3-array';
import { type Predictions, probabilitiesOfClass } from './predictions.js';
import type { ClassCurves } from './scores.js';

/** Rows ranked for one class against the rest: the weight of each side at each distinct score, lowest first. */
export interface Ranking {
  scores: Float64Array;
  positive: Float64Array;
  negative: Float64Array;
  positives: number;
  negatives: number;
  /** For each row, the index of its score, and 1 if it is of the class. */
  places: Int32Array;
  sides: Uint8Array;
}

const CURVE_RESOLUTION = 1 / 400;
const THRESHOLDS = 100;

export function rankingOf(predictions: Predictions, label: number): Ranking {
  return rank(probabilitiesOfClass(predictions, label), predictions.labels, label, predictions.rowWeights);
}

export function rank(scores: Float64Array, labels: Int32Array, label: number, rowWeights?: Float64Array): Ranking {
  const sorted = scores.toSorted();
  let count = 0;
  for (const score of sorted) if (count === 0 || score !== sorted[count - 1]) sorted[count++] = score;
  const positive = new Float64Array(count);
  const negative = new Float64Array(count);
  const places = new Int32Array(scores.length);
  const sides = new Uint8Array(scores.length);
  for (let row = 0; row < scores.length; row++) {
    let [low, high] = [0, count - 1];
    while (low < high) {
      const middle = (low + high) >> 1;
      if (sorted[middle] < scores[row]) low = middle + 1;
      else high = middle;
    }
    places[row] = low;
    sides[row] = Number(labels[row] === label);
    (sides[row] ? positive : negative)[low] += rowWeights?.[row] ?? 1;
  }
  const [positives, negatives] = [sum(positive), sum(negative)];
  return { scores: sorted.subarray(0, count), positive, negative, positives, negatives, places, sides };
}

/** The chance that a row of the class outranks another row, with ties as half. */
export function areaUnderCurve({ positive, negative, positives, negatives }: Ranking): number | null {
  if (positives === 0 || negatives === 0) return null;
  let below = 0;
  let area = 0;
  for (let at = 0; at < positive.length; at++) {
    area += positive[at] * (below + negative[at] / 2);
    below += negative[at];
  }
  return Math.min(area / (positives * negatives), 1);
}

export function curvesOf(label: string, ranking: Ranking, rowCount: number): ClassCurves {
  const { scores, positive, negative, positives, negatives } = ranking;
  const auc = areaUnderCurve(ranking);
  const roc = auc === null ? [] : [{ falsePositiveRate: 0, truePositiveRate: 0 }];
  const truePositives = Array.from({ length: THRESHOLDS + 1 }, () => positives);
  const falsePositives = Array.from({ length: THRESHOLDS + 1 }, () => negatives);
  let [hits, alarms, threshold, drawn] = [0, 0, THRESHOLDS, 0];
  for (let at = scores.length - 1; at >= 0; at--) {
    for (; threshold >= 0 && scores[at] < threshold / THRESHOLDS; threshold--) {
      [truePositives[threshold], falsePositives[threshold]] = [hits, alarms];
    }
    hits += positive[at];
    alarms += negative[at];
    const point = { falsePositiveRate: alarms / negatives, truePositiveRate: hits / positives };
    const travelled = point.falsePositiveRate + point.truePositiveRate;
    if (auc === null || (at > 0 && travelled - drawn < CURVE_RESOLUTION)) continue;
    roc.push(point);
    drawn = travelled;
  }
  const calibration = calibrate(ranking, Math.max(2, Math.min(10, Math.floor(rowCount / 10))));
  const precisionRecall = auc === null ? [] : precisionRecallOf(ranking);
  return { label, auc, roc, precisionRecall, calibration, truePositives, falsePositives, positives, negatives };
}

/** A point wherever recall has risen by enough to see. */
function precisionRecallOf({ positive, negative, positives }: Ranking): ClassCurves['precisionRecall'] {
  const points: ClassCurves['precisionRecall'] = [];
  const last = positive.findIndex((weight) => weight > 0);
  let [hits, alarms, drawn] = [0, 0, -Infinity];
  for (let at = positive.length - 1; at >= last; at--) {
    hits += positive[at];
    alarms += negative[at];
    const recall = at === last ? 1 : hits / positives;
    if (positive[at] === 0 || (at > last && recall - drawn < CURVE_RESOLUTION)) continue;
    points.push({ recall, precision: hits / (hits + alarms) });
    drawn = recall;
  }
  return points;
}

/** Bins of about equal weight, since bins of equal width are mostly empty for a confident model. */
function calibrate(
  { scores, positive, negative, positives, negatives }: Ranking,
  bins: number,
): ClassCurves['calibration'] {
  const points: ClassCurves['calibration'] = [];
  let [rows, predicted, observed] = [0, 0, 0];
  scores.forEach((score, at) => {
    rows += positive[at] + negative[at];
    predicted += score * (positive[at] + negative[at]);
    observed += positive[at];
    if (rows < (positives + negatives) / bins && at < scores.length - 1) return;
    points.push({ predicted: predicted / rows, observed: observed / rows, rows });
    rows = predicted = observed = 0;
  });
  return points;
}
