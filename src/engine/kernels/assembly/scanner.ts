// Finds the cells of an ordinary line, and turns its plain numbers into tokens. Text has one byte for each character.
import { AMBIGUOUS, ANY_PLACES, COMMA, EXACT_DIGITS, LONG, NOT_A_NUMBER, PAYLOAD_SHIFT } from '../../table/token-layout';
import { quotient } from './quotient';

const SPACE: u32 = 32, QUOTE: u32 = 34, COMMA_CODE: u32 = 44, MINUS: u32 = 45, POINT: u32 = 46, ZERO: u32 = 48;
const LARGEST_PAYLOAD: u64 = (1 << 25) - 1;
/** So many digits fit in 63 bits. */
const MOST_DIGITS: usize = 18;

/** Where the latest plain number ends. */
let numberEnd: usize = 0;

function codeAt(at: usize): u32 {
  return load<u8>(at);
}

/**
 * The token of a number such as -12.50 or 3,5, whose spelling follows from its digits and which the code `stop` ends.
 * The value of a long one goes to `long`: NaN if it must be worked out from the text.
 */
export function numberToken(from: usize, stop: u32, long: usize): i32 {
  // Signs are random, so a branch on them would be mispredicted.
  const negative = (codeAt(from) === MINUS) as i32;
  const start = from + negative;
  let end = start;
  let digits: u64 = 0;
  for (let digit: u32; (digit = codeAt(end) - ZERO) < 10; end++) digits = digits * 10 + digit;
  const whole = end - start;
  const mark = codeAt(end);
  let places: usize = 0;
  if (mark !== stop) {
    if (mark !== POINT && mark !== COMMA_CODE) return NOT_A_NUMBER;
    for (let digit: u32; (digit = codeAt(++end) - ZERO) < 10; places++) digits = digits * 10 + digit;
    if (places === 0 || codeAt(end) !== stop) return NOT_A_NUMBER;
  }
  if (whole - 1 >= (EXACT_DIGITS as usize) || (whole > 1 && codeAt(start) === ZERO)) return NOT_A_NUMBER;
  const fits = whole + places <= MOST_DIGITS || significantDigits(start, end) <= MOST_DIGITS;
  if (digits === 0 && fits && negative) return NOT_A_NUMBER;
  numberEnd = end;
  const comma = mark === COMMA_CODE && places > 0 ? COMMA : 0;
  const sign = 1 - 2 * negative;
  if (digits <= LARGEST_PAYLOAD && fits && places < (ANY_PLACES as usize)) {
    const form = places === 3 && whole <= 3 && digits >= 1000 ? AMBIGUOUS : (places as i32);
    return (((digits as i32) * sign) << PAYLOAD_SHIFT) | comma | form;
  }
  store<f64>(long, fits ? (sign as f64) * quotient(digits as i64, places) : NaN);
  return LONG | comma | min(places as i32, ANY_PLACES);
}

/** Counts the decimal mark too, if it follows a digit that counts. */
function significantDigits(start: usize, end: usize): usize {
  while (start < end && codeAt(start) <= ZERO) start++;
  return end - start;
}

/**
 * Whether the line has `width` cells, and no quotes but around a whole cell. A separator and a 0 must follow it.
 * For each cell it writes a token, where it starts and ends, a hash and the value of a long number.
 */
export function scanLine(
  line: usize, length: usize, delimiter: u32, width: usize,
  tokens: usize, starts: usize, ends: usize, hashes: usize, longs: usize,
): bool {
  const lineEnd = line + length;
  let at = line;
  for (let cell: usize = 0; cell < width * 4; cell += 4, at++) {
    if (at > lineEnd) return false;
    const isQuoted = codeAt(at) === QUOTE;
    const stop = isQuoted ? QUOTE : delimiter;
    at += isQuoted as usize;
    // Spaces also align columns, so there a run of them is one separator.
    while (codeAt(at) === SPACE && delimiter !== SPACE) at++;
    const start = at;
    const token = numberToken(at, stop, longs + 2 * cell);
    let hash: u32 = token;
    if (token !== NOT_A_NUMBER) at = numberEnd;
    else if (delimiter === SPACE) return false;
    else for (let code: u32; at < lineEnd && (code = codeAt(at)) !== stop && code !== QUOTE; at++) hash = hash * 31 + code;
    store<i32>(tokens + cell, token);
    store<usize>(starts + cell, start - line);
    store<usize>(ends + cell, at - line);
    store<u32>(hashes + cell, hash);
    if (codeAt(at) !== stop || codeAt((at += isQuoted as usize)) !== delimiter) return false;
  }
  return at > lineEnd;
}
