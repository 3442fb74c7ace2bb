// The bound of Meinshausen and Bühlmann (2010). This imports no solver, so that views can ask.

export const STABLE = { cutOff: 0.6, halves: 50 };

/** At most this many irrelevant features are expected to reach the cut-off, where a half picks this many on average. */
export function falsePicks(picks: number, features: number): number {
  return picks ** 2 / ((2 * STABLE.cutOff - 1) * features);
}

/** The most that a half may pick for that bound to be 1, but at least one. */
export function mostPicks(features: number): number {
  return Math.max(1, Math.floor(Math.sqrt(1 / falsePicks(1, features)) + 1e-9));
}
