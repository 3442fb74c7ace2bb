/** What one setting may be. The page's fields and the command line's flags are both made from it. */
export interface Range {
  default: number;
  min: number;
  max: number;
  whole?: boolean;
  description: string;
}

const SEEDS = { min: 0, max: 1_000_000, whole: true };

/** The defaults are McCaffrey's. */
export const DEMO_RANGES = {
  rows: { default: 1000, min: 50, max: 10_000, whole: true, description: 'rows to generate; 80% of them train' },
  features: { default: 12, min: 2, max: 40, whole: true, description: 'columns to generate' },
  noise: { default: 12, min: 0, max: 50, description: 'the most that each column adds to a score by chance' },
  seed: { default: 42, ...SEEDS, description: 'the seed of the data and of the swarm' },
} satisfies Record<string, Range>;

export const EXPERIMENT_RANGES = {
  variance: { default: 0.1, min: 0.001, max: 1000, description: 'the variance of the Gauss and Laplace priors' },
  seed: { default: 1, ...SEEDS, description: 'the seed of the first split; further splits take the next seeds' },
  splits: { default: 1, min: 1, max: 200, whole: true, description: 'how many splits to run' },
} satisfies Record<string, Range>;

export type DemoSettings = Record<keyof typeof DEMO_RANGES, number>;
export type ExperimentSettings = Record<keyof typeof EXPERIMENT_RANGES, number>;

export function defaultsOf<Key extends string>(ranges: Record<Key, Range>): Record<Key, number> {
  const entries = Object.entries<Range>(ranges).map(([key, range]) => [key, range.default]);
  return Object.fromEntries(entries) as Record<Key, number>;
}
