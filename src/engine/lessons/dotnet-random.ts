import type { Random } from '../random.js';

const MODULUS = 2 ** 31 - 1;
const GOLDEN_DIGITS = 161_803_398;

/** The numbers of .NET's seeded `System.Random`: Knuth's subtractive generator, with lags of 55 and 34. */
export function dotnetRandom(seed: number): Random {
  const minus = (a: number, b: number): number => {
    const difference = (a - b) | 0;
    return difference < 0 ? difference + MODULUS : difference;
  };
  const state = new Int32Array(55);
  let previous = (state[54] = GOLDEN_DIGITS - Math.abs(seed));
  for (let i = 1, current = 1; i < 55; i++) {
    state[((21 * i) % 55) - 1] = current;
    [previous, current] = [current, minus(previous, current)];
  }
  for (let i = 0; i < 4 * 55; i++) state[i % 55] = minus(state[i % 55], state[(i + 31) % 55]);

  let lead = 54;
  let lag = 20;
  return () => {
    lead = lead === 54 ? 0 : lead + 1;
    lag = lag === 54 ? 0 : lag + 1;
    return (state[lead] = minus(state[lead], state[lag])) * (1 / MODULUS);
  };
}
