import { levelKey, narrowed } from './cells.js';
import { parseDate, parseTime } from './dates.js';
import { LIMITS } from './limits.js';
import { LIMIT_SIGN, parseNumber } from './numbers.js';
import type { NumberColumn, Reading } from './table.js';
import { isMissingValue, parseBoolean, ZERO_WORDS } from './words.js';

/** The values of the two options that choose a convention, in the order of `Reading.values`. */
export const DECIMAL_MARKS = ['.', ','] as const;
export const DATE_ORDERS = ['dmy', 'mdy'] as const;

export const MISSING: Reading = { values: [NaN, NaN] };

/** What a trimmed cell means in a column of this kind: a value, `MISSING`, or null if it has no place there. */
export function readCell(cell: string, kind: NumberColumn['kind']): Reading | null {
  const text = narrowed(cell);
  const key = levelKey(text);
  if (isMissingValue(key) && !(kind === 'number' && ZERO_WORDS.includes(text))) return MISSING;
  if (kind === 'boolean') {
    const value = parseBoolean(key);
    return value === undefined ? null : { values: [value, value] };
  }
  if (!/\d/.test(text)) return null;
  if (kind === 'date') return parseDate(text);
  if (kind === 'time') return parseTime(text);
  const bare = text.replace(LIMIT_SIGN, '');
  const reading = parseNumber(bare);
  if (!reading || Math.abs(reading.values[0]) > LIMITS.magnitude) return null;
  return bare === text ? reading : { ...reading, isLimit: true };
}

export function isAmbiguous(reading: Reading): boolean {
  return reading !== MISSING && reading.values[0] !== reading.values[1];
}

/** Whether a cell that `readCell` refuses as a number is one all the same, but infinite or too large. */
export function isHuge(text: string): boolean {
  return /^[-+]?(inf|infinity|∞)$/i.test(text) || (/e\+?\d\d|\d{20}/i.test(text) && parseNumber(text) !== null);
}
