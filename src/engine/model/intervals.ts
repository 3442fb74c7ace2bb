import type { Model } from './model.js';

/** The 97.5th percentile of the standard normal distribution. */
const Z_95 = 1.959963984540054;

export function interval95(value: number, spread: number): [number, number] {
  return [value - Z_95 * spread, value + Z_95 * spread];
}

/** A weight's 95% interval, and its z against zero. Under Firth's penalty both come from the profile likelihood. */
export function inferenceOf(
  value: number,
  spread: number | null | undefined,
  profile: NonNullable<Model['profiles']>[number] | undefined,
): { interval: [number, number]; z: number } | undefined {
  if (!spread || profile === null) return undefined;
  if (!profile) return { interval: interval95(value, spread), z: value / spread };
  return { interval: [profile[0], profile[1]], z: Math.sign(value) * Math.sqrt(profile[2]) };
}
