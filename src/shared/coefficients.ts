import type { FeatureKind } from '../engine/features/features.js';
import { inferenceOf } from '../engine/model/intervals.js';
import { Listing } from '../engine/model/listing.js';
import type { Model } from '../engine/model/model.js';
import { featurelessReferences, oddsRatioOf, type OddsRatio } from '../engine/model/odds-ratios.js';
import type { PathPoint, RunSummary } from '../engine/training/events.js';
import { formatNumber, formatRatio } from './format.js';
import { weightsOfPoint } from './path.js';
import { denseOf, weightsOfModel, type SparseWeights } from './weights.js';

export interface Coefficient {
  /** Its line in the listing. A reference level without a feature has a negative one. */
  feature: number;
  name: string;
  column: string;
  kind: FeatureKind | 'shape';
  /** In the column's own units. A curve or a pair has none. */
  weight: number;
  standardized: number;
  /** The feature's SD. */
  scale: number;
  standardError?: number;
  interval?: [number, number];
  z?: number;
  stability?: number;
  ratio: OddsRatio;
}

/** One class's coefficients, in the order of the features, and then the reference levels that have none. */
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

/** `own` has one output's weights in the columns' own units, and `weights` are the standardized ones by line. */
function rowsOf(
  listing: Listing,
  scales: number[],
  weights: SparseWeights,
  own: Pick<Model, 'weights' | 'standardErrors' | 'ratioErrors' | 'profiles' | 'stability'>,
): Coefficient[] {
  const { features } = listing.effects;
  const standardized = denseOf(weights, listing.names.length);
  const rows = listing.leaders.map((leader, line): Coefficient => {
    const isWhole = listing.unsigned.has(line);
    return {
      feature: line,
      name: listing.names[line],
      column: features.input(leader).name,
      kind: isWhole ? 'shape' : features.kind(leader),
      weight: isWhole ? standardized[line] && NaN : own.weights[leader],
      standardized: standardized[line],
      scale: scales[leader],
      standardError: own.standardErrors?.[leader] ?? undefined,
      ...inferenceOf(own.weights[leader], own.standardErrors?.[leader], own.profiles?.[leader]),
      stability: own.stability?.[leader] ?? undefined,
      ratio: isWhole ? { logRatio: NaN, isReference: false } : oddsRatioOf(features, own, leader),
    };
  });
  const references = featurelessReferences(features).map(({ name, level, first }): Coefficient => {
    const ratio = { logRatio: 0, against: level, isReference: true };
    const column = features.input(first).name;
    return { feature: -1 - first, name, column, kind: 'indicator', weight: 0, standardized: 0, scale: 0, ratio };
  });
  return [...rows, ...references];
}

export function coefficientsOfModel(
  model: Model,
  output: number,
  listing: Listing = new Listing(model),
): CoefficientList {
  const { scales, stability, profiles } = model;
  const ofOutput = <Item>(list: Item[]): Item[] => list.slice(output * scales.length, (output + 1) * scales.length);
  const [standardErrors, ratioErrors] = [model.standardErrors, model.ratioErrors].map((list) => list && ofOutput(list));
  const own = { weights: ofOutput(model.weights), standardErrors, ratioErrors, profiles, stability };
  const rows = rowsOf(listing, scales, weightsOfModel(model, output, listing), own);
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
export function coefficientsOfPoint(
  summary: RunSummary,
  point: PathPoint,
  output: number,
  listing: Listing,
): CoefficientList {
  const { scales } = summary.formula;
  const standardized = weightsOfPoint(point, output, scales.length);
  const weights = Array.from(
    denseOf(standardized, scales.length),
    (weight, feature) => weight && weight / scales[feature],
  );
  const rows = rowsOf(listing, scales, listing.fold(standardized), { weights });
  return { rows, outcome: outcomeOf(summary, output), multinomial: summary.positive === null };
}

/** Below this SD, a whole unit lies far outside the data, and its odds ratio means little. */
const SMALL_SPREAD = 0.2;

export function describeReference(name: string): string {
  return `${name} is the reference class: its weights are fixed at zero, and the other classes are measured against it. Choose another class to see its weights.`;
}

export function describeCoefficient(row: Coefficient, { outcome, multinomial, reference }: CoefficientList): string {
  if (reference?.isShown) return describeReference(reference.name);
  const { logRatio, against: level, isReference } = row.ratio;
  if (isReference)
    return `${row.name} is the reference level: the odds ratios of ${row.column} are measured against it.`;
  if (row.weight === 0 && !logRatio)
    return `${row.name} has a weight of zero: it adds nothing to the score of ${outcome}.`;
  if (row.kind === 'shape')
    return `${row.name} has no single weight. It typically moves the log-odds of ${outcome} by ${formatNumber(row.standardized)} either way, and the Effects tab draws it.`;
  // Softmax has no baseline class, so one class's weight is not a plain odds ratio.
  const against = reference?.name ?? 'a class with no weight on it';
  const odds = multinomial ? `the odds of ${outcome}, against ${against},` : `the odds of ${outcome}`;
  const effect = (logOdds: number): string => `multiplies ${odds} by ${formatRatio(Math.exp(logOdds))}`;
  if (level !== undefined) return `With all else equal, ${row.name} in place of ${level} ${effect(logRatio)}.`;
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
