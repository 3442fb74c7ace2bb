/** One strength in every spelling. A prior exists for pure L1 (Laplace) and pure L2 (Gauss) only. */
export interface Spellings {
  lambda: number;
  /** The strength against the summed, not the mean, log-loss. */
  summed: number;
  /** scikit-learn's C. Infinite without a penalty. */
  c: number;
  prior: 'uniform' | 'gauss' | 'laplace' | null;
  variance: number | null;
}

export function spellStrength(lambda: number, l1Ratio: number, rows: number): Spellings {
  const summed = rows * lambda;
  const common = { lambda, summed, c: 1 / summed };
  if (lambda === 0) return { ...common, prior: 'uniform', variance: null };
  if (l1Ratio === 0) return { ...common, prior: 'gauss', variance: 1 / summed };
  if (l1Ratio === 1) return { ...common, prior: 'laplace', variance: 2 / summed ** 2 };
  return { ...common, prior: null, variance: null };
}

export function lambdaOfVariance(prior: 'gauss' | 'laplace', variance: number, rows: number): number {
  return (prior === 'gauss' ? 1 / variance : Math.sqrt(2 / variance)) / rows;
}

export function hasStrength(penalty: string): boolean {
  return penalty !== 'none' && penalty !== 'firth';
}

/** Whether the options leave the strength to be found. */
export function isCrossValidated({
  penalty,
  lambda,
  variance,
  c,
}: {
  penalty: string;
  lambda?: number;
  variance?: number;
  c?: number;
}): boolean {
  return hasStrength(penalty) && (lambda ?? variance ?? c) === undefined;
}
