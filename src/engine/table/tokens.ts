// A cell is kept as a 32-bit token until the whole file has shown what its column is. A plain number holds its digits,
// so it can still become a number under either decimal mark, or text again.
//
//   bits 0-3  decimal places, or AMBIGUOUS or WORD      bit 5     the number is kept beside the token (LONG)
//   bit 4     the mark is a comma                       bits 6-31 the digits, or the index of a word

import { LIMITS } from './limits.js';

export const PAYLOAD_SHIFT = 6;
export const LONG = 32;
export const COMMA = 16;
export const PLACES = 15;
export const WORD = 15;
/** Three places after one to three digits: the mark may as well separate thousands. */
export const AMBIGUOUS = 14;
/** A long number with an exponent or very many places. */
const ANY_PLACES = 13;
export const NOT_A_NUMBER = WORD;

const EXACT_DIGITS = 15;
const LARGEST_PAYLOAD = 2 ** 25 - 1;
export const POWERS_OF_TEN = Float64Array.from({ length: 23 }, (_, power) => Number(`1e${power}`));

/** The value of the latest `LONG` token. */
export const longValue = new Float64Array(1);

/** The token of a number such as -12.50 or 3,5, whose spelling follows from its digits; else `NOT_A_NUMBER`. */
export function plainToken(cell: string): number {
  const { length } = cell;
  const start = cell.charCodeAt(0) === 45 ? 1 : 0;
  let digits = 0;
  let mark = -1;
  let comma = 0;
  for (let at = start; at < length; at++) {
    const digit = cell.charCodeAt(at) - 48;
    if (digit >>> 0 <= 9) digits = digits * 10 + digit;
    else if (mark < 0 && (digit === -2 || digit === -4)) {
      mark = at;
      comma = digit === -4 ? COMMA : 0;
    } else return NOT_A_NUMBER;
  }
  const whole = (mark < 0 ? length : mark) - start;
  const places = mark < 0 ? 0 : length - mark - 1;
  if (whole === 0 || whole > EXACT_DIGITS || mark === length - 1) return NOT_A_NUMBER;
  if ((whole > 1 && cell.charCodeAt(start) === 48) || (start === 1 && digits === 0)) return NOT_A_NUMBER;
  const signed = start === 1 ? -digits : digits;
  if (digits <= LARGEST_PAYLOAD && places < ANY_PLACES) {
    return (signed << PAYLOAD_SHIFT) | comma | (places === 3 && whole <= 3 && digits >= 1000 ? AMBIGUOUS : places);
  }
  // Both are exact, so their quotient is the nearest double.
  longValue[0] = whole + places <= EXACT_DIGITS ? signed / POWERS_OF_TEN[places] : Number(cell.replace(',', '.'));
  return LONG | comma | Math.min(places, ANY_PLACES);
}

const OTHER_DECIMAL = /^[-+]?(?:\d*[.,]\d+(?:[eE][-+]\d+)?|\d[.,]\d+[eE]\d+)$/;
const SIGNED_THOUSANDS = /^\+\d{1,3}[.,]\d{3}$/;
const SHORT_LENGTH = 5;

/** The token of the likes of 1.25e-07 and .123456, which have too many distinct values to be kept as words. */
export function otherDecimalToken(cell: string): number {
  if (cell.length <= SHORT_LENGTH || !OTHER_DECIMAL.test(cell) || SIGNED_THOUSANDS.test(cell)) return NOT_A_NUMBER;
  longValue[0] = Number(cell.replace(',', '.')) + 0;
  if (Math.abs(longValue[0]) > LIMITS.magnitude) return NOT_A_NUMBER;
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

/** What a column's set of forms, one bit for each, says about its decimal mark. */
export function markEvidence(forms: number): { proves: [boolean, boolean]; ambiguous: [boolean, boolean] } {
  const withPlaces = (1 << AMBIGUOUS) - 2;
  const has = (bits: number): [boolean, boolean] => [(forms & bits) !== 0, ((forms >>> COMMA) & bits) !== 0];
  return { proves: has(withPlaces), ambiguous: has(1 << AMBIGUOUS) };
}
