/** The normal quantile that leaves 2.5% in each tail. */
const Z_95 = 1.959963984540054;
const TERMS = 80;

export function interval95(estimate: number, standardError: number): [number, number] {
  return [estimate - Z_95 * standardError, estimate + Z_95 * standardError];
}

/** The two-sided normal tail: by the power series near the centre, by Laplace's continued fraction beyond. */
export function pValue(z: number): number {
  const size = Math.abs(z);
  const density = Math.exp((-size * size) / 2) / Math.sqrt(2 * Math.PI);
  if (size < 3) {
    let series = 1;
    for (let term = TERMS; term > 0; term--) series = 1 + (series * size * size) / (2 * term + 1);
    return 1 - 2 * density * size * series;
  }
  let fraction = size;
  for (let term = TERMS; term > 0; term--) fraction = size + term / fraction;
  return (2 * density) / fraction;
}
