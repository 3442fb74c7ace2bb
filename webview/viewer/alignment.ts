import type { Model } from '../../src/engine/model/model.js';
import { alignWeights } from '../../src/shared/weights.js';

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

/** Which of a model's lists of weights is that of the shown class. */
export function outputOf({ positive, classes }: Model, shownClass: string | undefined): number {
  return positive === null ? Math.max(0, classes.indexOf(shownClass!)) : 0;
}

/** Largest change first. */
export function pairedWeights(pair: { model: Model; output: number }[]): PairedWeight[] {
  const { names, weights } = alignWeights(pair);
  const rows = names.map((name, feature) => {
    const [first, second] = weights.map((list) => list[feature]);
    return { feature, name, first, second, change: (second || 0) - (first || 0) };
  });
  return rows.sort((one, other) => Math.abs(other.change) - Math.abs(one.change));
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
      : [data.sha256, options.seed, options.testFraction, options.groupBy, options.time, test?.rows];
  return [
    differ(({ positive }) => positive) && 'Their positive classes are opposite, so the same effect has opposite signs.',
    differ(testRows) && 'They were not tested on the same rows, so part of any difference in the scores is chance.',
  ].filter((caveat) => caveat !== false);
}

/** Saved models hold no predictions to pair up, so only their intervals can speak. */
export function noiseVerdict([first, second]: Model[]): string | undefined {
  const [a, b] = [first, second].map(({ test }) => test?.intervals?.auc);
  if (!a || !b || first.target !== second.target) return undefined;
  return a[0] > b[1] || b[0] > a[1]
    ? `${a[0] > b[1] ? 'A' : 'B'} ranks the test rows better by more than noise: the intervals of their AUCs do not overlap.`
    : 'The intervals of their AUCs overlap, so the difference may be noise.';
}
