import type { Model } from '../../src/engine/model/model.js';
import { outcomeOf } from '../data/coefficients.js';

/** Standardized weights. NaN where a model lacks the feature. */
export interface PairedWeight {
  feature: number;
  name: string;
  first: number;
  second: number;
  change: number;
}

/** The classes that there is a choice between: none where both models have two. */
export function sharedClasses(models: Model[]): string[] {
  const several = models.filter(({ positive }) => positive === null);
  return several[0]?.classes.filter((name) => several.every(({ classes }) => classes.includes(name))) ?? [];
}

/** Gives two models the same features in the same order. Each one's first weight is that of the shown class. */
export function alignPair(
  pair: Model[],
  shownClass: string | undefined,
): { models: Model[]; rows: PairedWeight[]; outcomes: string[] } {
  const outputs = pair.map(({ positive, classes }) =>
    positive === null ? Math.max(0, classes.indexOf(shownClass!)) : 0,
  );
  const byName = pair.map(({ features }) => new Map(features.map((feature) => [feature.name, feature])));
  const names = [...new Set(byName.flatMap((features) => [...features.keys()]))];
  const models = pair.map((model, at) => ({
    ...model,
    features: names.map((name) => {
      const feature = byName[at].get(name);
      if (!feature) return { name, column: name, mean: 0, scale: 0, weights: [0] };
      return { ...feature, weights: [feature.weights[outputs[at]], ...feature.weights] };
    }),
  }));
  const rows = names.map((name, feature) => {
    const [first, second] = byName.map((features, at) => {
      const found = features.get(name);
      return found ? found.weights[outputs[at]] * found.scale : NaN;
    });
    return { feature, name, first, second, change: (second || 0) - (first || 0) };
  });
  rows.sort((one, other) => Math.abs(other.change) - Math.abs(one.change));
  return { models, rows, outcomes: pair.map((model, at) => outcomeOf(model, outputs[at])) };
}

/** Why the figures of these two may not mean the same thing. */
export function caveatsOf([first, second]: Model[]): string[] {
  const differ = (facts: (model: Model) => unknown): boolean =>
    JSON.stringify(facts(first)) !== JSON.stringify(facts(second));
  if (differ(({ target, classes }) => [target, classes.toSorted()])) {
    return ['These models predict different things, so neither their scores nor their weights compare.'];
  }
  const testRows = ({ data, options, test }: Model): unknown =>
    data.testFile
      ? [data.testFile.split(/[\\/]/).at(-1), test?.rows]
      : [data.sha256, options.seed, options.testFraction, test?.rows];
  return [
    differ(({ positive }) => positive) && 'Their positive classes are opposite, so the same effect has opposite signs.',
    differ(testRows) && 'They were not tested on the same rows, so part of any difference in the scores is chance.',
  ].filter((caveat) => caveat !== false);
}
