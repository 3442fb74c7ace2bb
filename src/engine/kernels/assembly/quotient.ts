const POWERS_OF_TEN = memory.data<f64>([
  1, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7, 1e8, 1e9, 1e10, 1e11, 1e12, 1e13, 1e14, 1e15, 1e16, 1e17, 1e18, 1e19, 1e20, 1e21, 1e22,
]);
/** Larger powers of ten are not exact. */
const MOST_PLACES: usize = 22;
const DOUBT: f64 = 1e-9;

/** The double nearest to digits / 10^places, or NaN where that is too close to call. */
export function quotient(digits: i64, places: usize): f64 {
  if (places > MOST_PLACES) return NaN;
  const power = load<f64>(POWERS_OF_TEN + places * 8);
  const rough = digits as f64;
  const guess = rough / power;
  // Both are exact, so their quotient is the nearest.
  if (digits < 1 << 53) return guess;
  const high = highHalf(guess), powerHigh = highHalf(power);
  const low = guess - high, powerLow = power - powerHigh;
  const product = guess * power;
  const lost = high * powerHigh - product + high * powerLow + low * powerHigh + low * powerLow;
  const correction = (rough - product - lost + ((digits - (rough as i64)) as f64)) / power;
  const nearest = guess + correction * (1 + DOUBT);
  return nearest === guess + correction * (1 - DOUBT) ? nearest : NaN;
}

/** Dekker's split, into halves whose products are exact. */
function highHalf(value: f64): f64 {
  const scaled = 134217729 * value;
  return scaled - (scaled - value);
}
