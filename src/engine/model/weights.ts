import { Features } from '../features/features.js';
import { levelsOf, type Input } from '../table/input.js';
import type { Model, Predictor } from './model.js';

/** One feature's part of a model's flat arrays, for showing it. Its lists have an item for each output. */
export interface ModelFeature {
  name: string;
  column: string;
  /** Set for the indicator of a level. The empty level stands for a missing value. */
  level?: string;
  weights: number[];
  mean: number;
  scale: number;
  standardErrors?: number[];
  stability?: number;
}

/** A feature's items in a list that is laid out as the weights are. */
export function perOutput<Item>({ intercepts, means }: Predictor, list: Item[], feature: number): Item[] {
  return intercepts.map((_, k) => list[k * means.length + feature]);
}

/** The features that have a weight in some output, ascending. */
export function weightedFeatures({ weights, means }: Pick<Predictor, 'weights' | 'means'>): number[] {
  const hasWeight = new Uint8Array(means.length);
  for (let at = 0; at < weights.length; at++) if (weights[at] !== 0) hasWeight[at % means.length] = 1;
  return [...means.keys()].filter((feature) => hasWeight[feature]);
}

/** The inputs that move the score. A row needs no others. */
export function neededInputs(model: Predictor, features: Features = new Features(model)): Input[] {
  const needed = new Set(weightedFeatures(model).flatMap((feature) => features.term(feature).inputs));
  return model.inputs.filter((_, input) => needed.has(input));
}

/** All features, or the chosen ones. */
export function featuresOf(model: Model, chosen: number[] = [...model.means.keys()]): ModelFeature[] {
  const features = new Features(model);
  const names = features.names();
  return chosen.map((feature) => {
    const [input, expression] = [features.input(feature), features.expression(feature)];
    const errors = model.standardErrors && perOutput(model, model.standardErrors, feature);
    const stability = model.stability?.[feature] ?? null;
    return {
      name: names[feature],
      column: input.name,
      ...(expression.op === 'is-level' && { level: levelsOf(input)[expression.level] }),
      weights: perOutput(model, model.weights, feature),
      mean: model.means[feature],
      scale: model.scales[feature],
      ...(errors?.every((error) => error !== null) && { standardErrors: errors }),
      ...(stability !== null && { stability }),
    };
  });
}
