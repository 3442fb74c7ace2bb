import type { Features } from '../features/features.js';
import { inferenceOf } from './intervals.js';
import type { Model } from './model.js';

export interface OddsRatio {
  logRatio: number;
  /** Of the logarithm, at 95%. */
  interval?: [number, number];
  /** The reference level of a level. */
  against?: string;
  isReference: boolean;
}

/** For one unit of a feature, or for a level against its reference. `at` is the index of a weight. */
export function oddsRatioOf(
  features: Features,
  {
    weights,
    standardErrors,
    ratioErrors,
    profiles,
  }: Pick<Model, 'weights' | 'standardErrors' | 'ratioErrors' | 'profiles'>,
  at: number,
): OddsRatio {
  const feature = at % features.count;
  const { level: against, feature: baseline } = features.baseline(feature) ?? {};
  const logRatio = weights[at] - (baseline === undefined ? 0 : weights[at - feature + baseline]);
  const spread = (baseline === undefined ? standardErrors : ratioErrors)?.[at];
  return {
    logRatio,
    interval: inferenceOf(logRatio, spread, profiles?.[at])?.interval,
    against,
    isReference: baseline === feature,
  };
}

/** The reference levels that have no feature, each under its term's first one. */
export function featurelessReferences(features: Features): { name: string; level: string; first: number }[] {
  return [...new Set(features.starts)].flatMap((first) => {
    const baseline = first < features.count ? features.baseline(first) : undefined;
    if (!baseline || baseline.feature !== undefined) return [];
    return { name: `${features.input(first).name}=${baseline.level}`, level: baseline.level, first };
  });
}

/** A ratio near 1, with the digits that tell it from 1. */
export function nearOneText(ratio: number): string {
  return ratio === 1 ? '1' : ratio.toFixed(Math.min(7, 1 - Math.floor(Math.log10(Math.abs(ratio - 1)))));
}
