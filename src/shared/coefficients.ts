import type { Model } from '../engine/model/model.js';
import type { Column } from '../engine/table/table.js';
import type { PathPoint, RunSummary } from '../engine/training/events.js';
import { formatNumber, formatRatio } from './format.js';
import { weightsOfPoint } from './path.js';
import { denseOf } from './weights.js';

export interface Coefficient {
  feature: number;
  name: string;
  column: string;
  kind: Column['kind'];
  /** In the column's own units. */
  weight: number;
  standardized: number;
  /** The feature's SD. */
  scale: number;
  standardError?: number;
  stability?: number;
}

/** One class's coefficients, in the order of the features. */
export interface CoefficientList {
  rows: Coefficient[];
  /** What a positive weight makes more likely, such as "Churn = Yes". */
  outcome: string;
  multinomial: boolean;
  /** Without a penalty, several classes are measured against the first, whose own weights are fixed at zero. */
  reference?: { name: string; isShown: boolean };
  intercept?: number;
  interceptError?: number;
}

type Task = Pick<Model, 'target' | 'classes' | 'positive'>;

export function outcomeOf({ target, classes, positive }: Task, output: number): string {
  return `${target} = ${positive ?? classes[output]}`;
}

export function coefficientsOfModel(model: Model, output: number): CoefficientList {
  const kinds = new Map(model.columns.map(({ name, kind }) => [name, kind]));
  const rows = model.features.map(({ name, column, weights, scale, standardErrors, stability }, feature) => ({
    feature,
    name,
    column,
    kind: kinds.get(column) ?? 'number',
    weight: weights[output],
    standardized: weights[output] * scale,
    scale,
    standardError: standardErrors?.[output],
    stability,
  }));
  const multinomial = model.positive === null;
  return {
    rows,
    outcome: outcomeOf(model, output),
    multinomial,
    reference: multinomial && model.fit.lambda === 0 ? { name: model.classes[0], isShown: output === 0 } : undefined,
    intercept: model.intercepts[output],
    interceptError: model.fit.uncertainty?.intercepts[output],
  };
}

/** For a point of the path, whose model has not been asked for yet. */
export function coefficientsOfPoint(summary: RunSummary, point: PathPoint, output: number): CoefficientList {
  const kinds = new Map(summary.columns.map(({ name, kind }) => [name, kind]));
  const featureCount = summary.featureNames.length;
  const standardized = denseOf(weightsOfPoint(point, output, featureCount), featureCount);
  const rows = summary.featureNames.map((name, feature) => {
    const column = columnOf(name, kinds);
    const scale = summary.featureScales[feature];
    const weight = scale === 0 ? 0 : standardized[feature] / scale;
    return {
      feature,
      name,
      column,
      kind: kinds.get(column) ?? 'number',
      weight,
      standardized: standardized[feature],
      scale,
    };
  });
  return { rows, outcome: outcomeOf(summary, output), multinomial: summary.positive === null };
}

/** A level is named `column=level`, and both parts may hold an equals sign. */
function columnOf(featureName: string, columns: Map<string, unknown>): string {
  let end = featureName.length;
  while (end > 0 && !columns.has(featureName.slice(0, end))) end = featureName.lastIndexOf('=', end - 1);
  return end > 0 ? featureName.slice(0, end) : featureName;
}

/** Below this SD, a whole unit lies far outside the data, and its odds ratio means little. */
const SMALL_SPREAD = 0.2;

export function describeReference(name: string): string {
  return `${name} is the reference class: its weights are fixed at zero, and the other classes are measured against it. Choose another class to see its weights.`;
}

export function describeCoefficient(row: Coefficient, { outcome, multinomial, reference }: CoefficientList): string {
  if (reference?.isShown) return describeReference(reference.name);
  if (row.weight === 0) return `${row.name} has a weight of zero: it adds nothing to the score of ${outcome}.`;
  // Softmax has no baseline class, so one class's weight is not a plain odds ratio.
  const against = reference?.name ?? 'a class with no weight on it';
  const odds = multinomial ? `the odds of ${outcome}, against ${against},` : `the odds of ${outcome}`;
  const effect = (logOdds: number): string => `multiplies ${odds} by ${formatRatio(Math.exp(logOdds))}`;
  if (row.kind === 'text') return `With all else equal, having ${row.name} ${effect(row.weight)}.`;
  if (row.kind === 'boolean') return `With all else equal, ${row.name} being true ${effect(row.weight)}.`;
  if (row.scale < SMALL_SPREAD) {
    return `With all else equal, ${formatNumber(row.scale)} more ${row.name} (one standard deviation) ${effect(row.standardized)}.`;
  }
  const unit = row.kind === 'date' ? 'one day later in' : 'one more unit of';
  const typical = `One standard deviation (${formatNumber(row.scale)}) multiplies them by ${formatRatio(Math.exp(row.standardized))}.`;
  return `With all else equal, ${unit} ${row.name} ${effect(row.weight)}. ${typical}`;
}
