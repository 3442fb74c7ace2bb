// A cell is kept as a 32-bit token until the whole file has shown what its column is. A plain number holds its digits,
// so it can still become a number under either decimal mark, or text again. The kernels import this file too.
//
//   bits 0-3  decimal places, or AMBIGUOUS or WORD      bit 5     the number is kept beside the token (LONG)
//   bit 4     the mark is a comma                       bits 6-31 the digits, or the index of a word

export const PAYLOAD_SHIFT = 6;
export const LONG = 32;
export const COMMA = 16;
export const PLACES = 15;
export const WORD = 15;
/** Three places after one to three digits: the mark may as well separate thousands. */
export const AMBIGUOUS = 14;
/** A long number with an exponent or very many places. */
export const ANY_PLACES = 13;
/** No number has the form of a word. */
export const NOT_A_NUMBER = 15;
export const EXACT_DIGITS = 15;
