// Rows whose scores are known, from mathematics or from other programs.
import { randomNormal } from 'd3-random';
import { expect } from 'vitest';
import { evaluate } from '../../../src/engine/evaluation/evaluate.js';
import { seededRandom } from '../../../src/engine/random.js';

export const CLASSES = { classes: ['no', 'yes'], majority: 0 };
export const twoClasses = (positive) => Float64Array.from([...positive].flatMap((p) => [1 - p, p]));
const sigmoid = (margin) => 1 / (1 + Math.exp(-margin));

/**
 * A marker is normal with variance 1 in each class, and the means lie `gap` apart. The model predicts the true
 * probability. `second` sees the marker through as much noise again. In a group, a row takes the group's outcome with
 * chance `shared`, and `correlation` of the marker's variance is the group's. Weights are log-normal with SD `skew`.
 */
export function drawRows(design, random) {
  const { groups, size = 1, uneven = false, rate = 0.3, gap = 1.2, shared = 0, correlation = 0, skew = 0 } = design;
  const normal = randomNormal.source(random)();
  const prior = Math.log(rate / (1 - rate));
  const rows = [];
  for (let group = 0; group < groups; group++) {
    const outcome = design.stratified ? group < rate * groups : random() < rate;
    const effect = normal();
    for (let left = uneven ? Math.ceil(-size * Math.log(1 - random())) : size; left > 0; left--) {
      const label = Number(size === 1 || random() < shared ? outcome : random() < rate);
      const marker = gap * (label - 0.5) + Math.sqrt(correlation) * effect + Math.sqrt(1 - correlation) * normal();
      rows.push({ group, label, marker, blurred: marker + normal(), weight: Math.exp(skew * normal()) });
    }
  }
  return {
    probabilities: twoClasses(rows.map(({ marker }) => sigmoid(prior + gap * marker))),
    second: twoClasses(rows.map(({ blurred }) => sigmoid(prior + (gap * blurred) / 2))),
    labels: Int32Array.from(rows, ({ label }) => label),
    rowWeights: Float64Array.from(rows, ({ weight }) => weight),
    groups: Int32Array.from(rows, ({ group }) => 7 * group - 20),
  };
}

/** The scores of `drawRows` on endless rows, by integration. Its second model is the first with `gap / sqrt(2)`. */
export function trueScores({ rate = 0.3, gap = 1.2 }) {
  const step = 1e-4;
  const density = (x) => (step * Math.exp(-(x ** 2) / 2)) / Math.sqrt(2 * Math.PI);
  let [hits, alarms, found, flagged, auc, averagePrecision, logLoss, brier] = [0, 0, 0, 0, 0, 0, 0, 0];
  for (let marker = 8; marker > -8; marker -= step) {
    const [yes, no] = [rate * density(marker - gap / 2), (1 - rate) * density(marker + gap / 2)];
    const p = yes / (yes + no);
    auc += (no * (hits + yes / 2)) / (rate * (1 - rate));
    hits += yes;
    alarms += no;
    averagePrecision += (yes / rate) * (hits / (hits + alarms));
    logLoss -= yes * Math.log(p) + no * Math.log(no / (yes + no));
    brier += yes * (1 - p) ** 2 + no * p ** 2;
    if (p >= 0.5) [found, flagged] = [hits, hits + alarms];
  }
  const accuracy = 1 - (rate - found) - (flagged - found);
  const chance = rate * flagged + (1 - rate) * (1 - flagged);
  const kappa = (accuracy - chance) / (1 - chance);
  const [precision, recall, baseline] = [found / flagged, found / rate, 1 - rate];
  return { auc, accuracy, baseline, kappa, logLoss, precision, recall, brier, calibrationSlope: 1, averagePrecision };
}

/** For each key of `truth`, how many in 100 of the intervals that exist hold it. */
export function coverage(
  design,
  trials,
  truth = trueScores(design),
  intervalsOf = (rows) => evaluate({ ...rows, ...CLASSES }).scores.intervals,
) {
  const random = seededRandom(1);
  const drawn = Array.from({ length: trials }, () => intervalsOf(drawRows(design, random)));
  return Object.fromEntries(
    Object.entries(truth).map(([name, value]) => {
      const intervals = drawn.map((all) => all[name]).filter(Boolean);
      return [name, (100 * intervals.filter(([low, high]) => low <= value && value <= high).length) / intervals.length];
    }),
  );
}

/** Two models' predictions with many ties, by a formula that R and Python repeat: i runs from 0. */
export function patternedRows(length) {
  const labels = Int32Array.from({ length }, (_, i) => Number((i * 7) % 10 < 3));
  const model = (logOdds) => twoClasses(Array.from(labels, (y, i) => sigmoid(logOdds(i, y))));
  return {
    labels,
    probabilities: model((i, y) => (((i * 37) % 23) - 13 + 5 * y) / 6),
    second: model((i, y) => (((i * 37) % 23) + ((i * 11) % 17) - 21 + 4 * y) / 9),
  };
}

export const near = (values, digits = 9) => values.map((value) => expect.closeTo(value, digits));
