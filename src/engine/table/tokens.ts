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
const COMMA_CODE = 44;
const MINUS = 45;
const POINT_CODE = 46;
const ZERO = 48;
const POWERS_OF_TEN = Float64Array.from({ length: 23 }, (_, power) => Number(`1e${power}`));

/** The value of the latest `LONG` token. */
export const longValue = new Float64Array(1);
/** Where the latest plain number ends in its text. */
export const numberEnd = new Int32Array(1);

/**
 * The token of a number such as -12.50 or 3,5, whose spelling follows from its digits; else `NOT_A_NUMBER`. It runs
 * from `from` to the character with the code `stop`, or to the end of the text.
 */
export function plainToken(text: string, from: number = 0, stop: number = -1): number {
  if (from >= text.length) return NOT_A_NUMBER;
  // Signs are random, so a branch on them would be mispredicted.
  const negative = +(text.charCodeAt(from) === MINUS);
  const start = from + negative;
  let end = start;
  let digits = 0;
  let mark = -1;
  let comma = 0;
  for (; end < text.length; end++) {
    const code = text.charCodeAt(end);
    if (code >= ZERO && code <= ZERO + 9) digits = digits * 10 + (code - ZERO);
    else if (code === stop) break;
    else if (mark < 0 && (code === POINT_CODE || code === COMMA_CODE)) {
      mark = end;
      comma = code === COMMA_CODE ? COMMA : 0;
    } else return NOT_A_NUMBER;
  }
  const whole = (mark < 0 ? end : mark) - start;
  const places = mark < 0 ? 0 : end - mark - 1;
  if (whole === 0 || whole > EXACT_DIGITS || mark === end - 1) return NOT_A_NUMBER;
  if ((whole > 1 && text.charCodeAt(start) === ZERO) || (digits === 0 && negative)) return NOT_A_NUMBER;
  numberEnd[0] = end;
  const signed = digits * (1 - 2 * negative);
  if (digits <= LARGEST_PAYLOAD && places < ANY_PLACES) {
    return (signed << PAYLOAD_SHIFT) | comma | (places === 3 && whole <= 3 && digits >= 1000 ? AMBIGUOUS : places);
  }
  // Both are exact, so their quotient is the nearest double.
  if (whole + places <= EXACT_DIGITS) longValue[0] = signed / POWERS_OF_TEN[places];
  else longValue[0] = Number(comma ? text.slice(from, end).replace(',', '.') : text.slice(from, end));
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
