import { LIMITS } from './limits.js';
import {
  AMBIGUOUS,
  ANY_PLACES,
  COMMA,
  EXACT_DIGITS,
  LONG,
  NOT_A_NUMBER,
  PAYLOAD_SHIFT,
  PLACES,
} from './token-layout.js';

export const POWERS_OF_TEN = Float64Array.from({ length: PLACES + 1 }, (_, power) => Number(`1e${power}`));

export function spelledValue(decimal: string): number {
  return Number(decimal.replace(',', '.'));
}

const OTHER_DECIMAL = /^[-+]?(?:\d*[.,]\d+(?:[eE][-+]\d+)?|\d[.,]\d+[eE]\d+)$/;
const SIGNED_THOUSANDS = /^\+\d{1,3}[.,]\d{3}$/;
const SHORT_LENGTH = 5;

/** The token of the likes of 1.25e-07 and .123456, which have too many distinct values to be kept as words. */
export function otherDecimalToken(cell: string, long: Float64Array): number {
  if (cell.length <= SHORT_LENGTH || !OTHER_DECIMAL.test(cell) || SIGNED_THOUSANDS.test(cell)) return NOT_A_NUMBER;
  long[0] = spelledValue(cell) + 0;
  if (Math.abs(long[0]) > LIMITS.magnitude) return NOT_A_NUMBER;
  return LONG | (cell.includes(',') ? COMMA : 0) | ANY_PLACES;
}

/** What divides the digits of each form of token, when the decimal mark is a point (0) or a comma (1). */
export const DIVISORS = [0, COMMA].map((decimal) =>
  Float64Array.from({ length: LONG }, (_, form) => {
    if ((form & PLACES) !== AMBIGUOUS) return POWERS_OF_TEN[form & PLACES];
    return (form & COMMA) === decimal ? 1000 : 1;
  }),
);

/** The text of a number's token. */
export function spellingOf(token: number, long: number): string {
  const places = (token & PLACES) === AMBIGUOUS ? 3 : token & PLACES;
  const value = token & LONG ? long : (token >> PAYLOAD_SHIFT) / POWERS_OF_TEN[places];
  const shortest = String(value);
  const isComplete = places === ANY_PLACES || shortest.length > EXACT_DIGITS + 1;
  const text = isComplete ? shortest : value.toFixed(places);
  return token & COMMA ? text.replace('.', ',') : text;
}
