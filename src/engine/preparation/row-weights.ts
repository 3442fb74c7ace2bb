import { DataError } from '../errors.js';
import type { Outcomes } from '../evaluation/predictions.js';
import { numbersAt } from '../table/cells.js';
import type { Column } from '../table/table.js';

/** What decides the weight of a row. The arrays cover the whole table. */
export interface Weighting {
  labels: Int32Array;
  classCount: number;
  givenWeights?: Float64Array;
  balanced: boolean;
}

/** The weights in `column`, which must be usable in every labelled row. */
export function readWeights(column: Column, labels: Int32Array): Float64Array {
  if (column.kind !== 'number' && column.kind !== 'boolean') {
    throw new DataError(
      'bad-weights',
      `Row weights must be numbers, but "${column.name}" holds ${column.kind === 'text' ? 'text' : `${column.kind}s`}.`,
    );
  }
  const weights = numbersAt(
    column,
    labels.map((_, row) => row),
  );
  const bad = weights.findIndex((weight, row) => labels[row] >= 0 && !(weight >= 0));
  if (bad < 0) return weights;
  const found = Number.isNaN(weights[bad]) ? 'is missing' : `is ${weights[bad]}`;
  throw new DataError(
    'bad-weights',
    `The weight "${column.name}" ${found} in data row ${bad + 1}. Weights must be 0 or more.`,
  );
}

/** The total given weight of each class. */
export function classTotals({ labels, classCount, givenWeights }: Weighting, rows: Int32Array): Float64Array {
  const totals = new Float64Array(classCount);
  for (const row of rows) totals[labels[row]] += givenWeights?.[row] ?? 1;
  return totals;
}

/** The weights of `rows`, scaled to average 1. Balancing uses the class totals of the training rows. */
export function weightsOf(weighting: Weighting, rows: Int32Array, trainTotals: Float64Array): Float64Array | undefined {
  const { labels, givenWeights, balanced } = weighting;
  if (!givenWeights && !balanced) return undefined;
  const weights = new Float64Array(rows.length).map(
    (_, at) => (givenWeights?.[rows[at]] ?? 1) / (balanced ? trainTotals[labels[rows[at]]] : 1),
  );
  const mean = weights.reduce((sum, weight) => sum + weight, 0) / rows.length;
  return weights.map((weight) => weight / mean);
}

/** What is known of some rows, to judge predictions by. Balancing is left out, so that scores are on the real mix. */
export function outcomesOf(weighting: Weighting & { groups?: Int32Array }, rows: Int32Array): Outcomes {
  const { labels, groups } = weighting;
  return {
    labels: rows.map((row) => labels[row]),
    rowWeights: weightsOf({ ...weighting, balanced: false }, rows, new Float64Array()),
    groups: groups && rows.map((row) => groups[row]),
  };
}
