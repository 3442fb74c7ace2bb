import { sum } from 'd3-array';
import { predictedClass } from '../model/score.js';
import { areaUnderCurve, curvesOf, rank, type Ranking } from './ranking.js';
import type { Evaluation } from './scores.js';

export interface Predictions {
  /** Row after row, one for each class. */
  probabilities: Float64Array;
  labels: Int32Array;
  rowWeights?: Float64Array;
}

/** Keeps the log-loss finite where a certain prediction is wrong. */
const LEAST_PROBABILITY = 1e-15;

/** `majority` is the class that is most common in training. */
export function evaluate(predictions: Predictions & { classes: string[]; majority: number }): Evaluation {
  const { probabilities, labels, rowWeights, classes, majority } = predictions;
  const confusion = confusionOf(predictions);
  const actual = confusion.map((row) => sum(row));
  const predicted = classes.map((_, label) => sum(confusion.map((row) => row[label])));
  const total = sum(actual);
  const accuracy = accuracyOf(confusion);
  const chance = sum(actual.map((count, label) => count * predicted[label])) / total ** 2;
  const judged = judgedClasses(classes.length);
  const curves = judged.map((label) => curvesOf(classes[label], rankingOf(predictions, label), labels.length));
  let loss = 0;
  labels.forEach((label, row) => {
    loss -=
      (rowWeights?.[row] ?? 1) * Math.log(Math.max(probabilities[row * classes.length + label], LEAST_PROBABILITY));
  });
  const hitRate = (counts: number[]): number | null =>
    meanOfKnown(judged.map((label) => (counts[label] > 0 ? confusion[label][label] / counts[label] : null)));
  const scores = {
    rows: labels.length,
    accuracy,
    baseline: actual[majority] / total,
    kappa: chance < 1 ? (accuracy - chance) / (1 - chance) : 0,
    auc: meanOfKnown(curves.map(({ auc }) => auc)),
    logLoss: loss / total,
    precision: hitRate(predicted),
    recall: hitRate(actual),
  };
  return { scores, confusion, curves };
}

export function errorRate(predictions: Predictions): number {
  return 1 - accuracyOf(confusionOf(predictions));
}

export function meanAuc(predictions: Predictions): number | null {
  return meanOfKnown(
    judgedClasses(classCountOf(predictions)).map((label) => areaUnderCurve(rankingOf(predictions, label))),
  );
}

function classCountOf({ probabilities, labels }: Predictions): number {
  return probabilities.length / labels.length;
}

function judgedClasses(classCount: number): number[] {
  return classCount === 2 ? [1] : Array.from({ length: classCount }, (_, label) => label);
}

function rankingOf(predictions: Predictions, label: number): Ranking {
  const { probabilities, labels, rowWeights } = predictions;
  const classCount = classCountOf(predictions);
  const scores = new Float64Array(labels.length).map((_, row) => probabilities[row * classCount + label]);
  return rank(scores, labels, label, rowWeights);
}

function confusionOf(predictions: Predictions): number[][] {
  const { probabilities, labels, rowWeights } = predictions;
  const length = classCountOf(predictions);
  const confusion = Array.from({ length }, () => Array.from({ length }, () => 0));
  for (let row = 0; row < labels.length; row++) {
    confusion[labels[row]][predictedClass(probabilities, row, length)] += rowWeights?.[row] ?? 1;
  }
  return confusion;
}

function accuracyOf(confusion: number[][]): number {
  return sum(confusion.map((row, label) => row[label])) / sum(confusion.flat());
}

function meanOfKnown(values: (number | null)[]): number | null {
  const known = values.filter((value) => value !== null);
  return known.length > 0 ? sum(known) / known.length : null;
}
