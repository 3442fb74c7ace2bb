import { Features, type FeatureKind } from '../engine/features/features.js';
import type { Model } from '../engine/model/model.js';
import type { PathPoint, RunSummary } from '../engine/training/events.js';
import { formatNumber, formatRatio } from './format.js';
import { weightsOfPoint } from './path.js';
import { denseOf } from './weights.js';

export interface Coefficient {
  feature: number;
  name: string;
  column: string;
  kind: FeatureKind;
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
  const features = new Features(model);
  const rows = features.names().map((name, feature) => {
    const at = output * features.count + feature;
    const scale = model.scales[feature];
    return {
      feature,
      name,
      column: features.input(feature).name,
      kind: features.kind(feature),
      weight: model.weights[at],
      standardized: model.weights[at] * scale,
      scale,
      standardError: model.standardErrors?.[at] ?? undefined,
      stability: model.stability?.[feature] ?? undefined,
    };
  });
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
  const featureCount = summary.featureNames.length;
  const standardized = denseOf(weightsOfPoint(point, output, featureCount), featureCount);
  const rows = summary.featureNames.map((name, feature) => {
    const [column, kind] = [summary.featureColumns[feature], summary.featureKinds[feature]];
    const scale = summary.featureScales[feature];
    const weight = scale === 0 ? 0 : standardized[feature] / scale;
    return { feature, name, column, kind, weight, standardized: standardized[feature], scale };
  });
  return { rows, outcome: outcomeOf(summary, output), multinomial: summary.positive === null };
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
  if (row.kind === 'indicator') return `With all else equal, having ${row.name} ${effect(row.weight)}.`;
  if (row.kind === 'boolean') return `With all else equal, ${row.name} being true ${effect(row.weight)}.`;
  if (row.scale < SMALL_SPREAD) {
    return `With all else equal, ${formatNumber(row.scale)} more ${row.name} (one standard deviation) ${effect(row.standardized)}.`;
  }
  const unit =
    row.kind === 'date' ? 'one day later in' : row.kind === 'time' ? 'one hour later in' : 'one more unit of';
  const typical = `One standard deviation (${formatNumber(row.scale)}) multiplies them by ${formatRatio(Math.exp(row.standardized))}.`;
  return `With all else equal, ${unit} ${row.name} ${effect(row.weight)}. ${typical}`;
}
