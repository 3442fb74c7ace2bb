import { looseKey, MILLISECONDS_PER_DAY } from './cells.js';
import type { Reading } from './table.js';

export const MONTHS = 'january february march april may june july august september october november december'.split(
  ' ',
);
export const WEEKDAY = /^(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*\.?,? /;
export const TIME =
  /(?:t|,? +)(\d\d?):(\d\d)(?::(\d\d(?:[.,]\d+)?))? ?([ap]m)? ?(?:z|utc|gmt)?(?:([-+])(\d\d):?(\d\d)?)?$/;
export const YEAR_FIRST = /^(?<year>\d{4})([-/.])(?<month>\d\d?|[a-z]{3,9})\2(?<day>\d\d?)$/;
export const YEAR_AND_MONTH = /^(?<year>(?:19|20)\d\d)-(?<month>\d\d)$/;
export const NAMED_MONTH = [
  /^(?<day>\d\d?)(?:st|nd|rd|th|\.)?[-/ ]?(?<month>[a-z]{3,9})\.?,?[-/ ]?(?<year>\d{4}|\d\d)$/,
  /^(?<month>[a-z]{3,9})\.?[- ](?:(?<day>\d\d?)(?:st|nd|rd|th)?,?[- ])?(?<year>\d{4})$/,
];
export const YEAR_LAST = /^(\d\d?)([-/.])(\d\d?)\2(\d{4}|\d\d)$/;
export const LONGEST_DATE = 60;
export const CLOCK = /^([01]?\d|2[0-4]):([0-5]\d)(?::([0-5]\d(?:[.,]\d+)?))? ?([ap]m)?$/;

/** Reads a time of day, such as 22:34 or 9:05:30 PM, as hours since midnight. */
export function parseTime(text: string): Reading | null {
  const time = CLOCK.exec(looseKey(text));
  if (!time) return null;
  const hours = (24 * millisecondsOf(time)) / MILLISECONDS_PER_DAY;
  return { values: [hours, hours] };
}

/** Reads a trimmed date, with or without a time, as days since 1970-01-01. A time without a zone is taken as UTC. */
export function parseDate(text: string): Reading | null {
  if (text.length > LONGEST_DATE) return null;
  const spelled = text.toLowerCase().replace(/\s+/g, ' ').replace(WEEKDAY, '');
  const time = TIME.exec(spelled);
  const date = time ? spelled.slice(0, time.index) : spelled;
  const offset = time ? millisecondsOf(time) : 0;
  const daysOf = (year: string, month: string, day: string): number =>
    (startOfDay(year, month, day) + offset) / MILLISECONDS_PER_DAY;

  for (const pattern of [YEAR_FIRST, YEAR_AND_MONTH, ...NAMED_MONTH]) {
    const parts = pattern.exec(date)?.groups;
    if (!parts) continue;
    const days = daysOf(parts.year, parts.month, parts.day ?? '1');
    return Number.isNaN(days) ? null : { values: [days, days] };
  }

  const [, first, separator, second, year] = YEAR_LAST.exec(date) ?? [];
  // 1.2.10 is a version.
  if (!year || (separator === '.' && year.length === 2 && date.length < 8)) return null;
  const dayFirst = daysOf(year, second, first);
  const monthFirst = daysOf(year, first, second);
  if (Number.isNaN(dayFirst)) return Number.isNaN(monthFirst) ? null : { values: [monthFirst, monthFirst], proves: 1 };
  return Number.isNaN(monthFirst) ? { values: [dayFirst, dayFirst], proves: 0 } : { values: [dayFirst, monthFirst] };
}

/** NaN for a day that does not exist. */
function startOfDay(year: string, month: string, day: string): number {
  // POSIX's rule for years of two digits.
  const fullYear = year.length === 4 ? Number(year) : Number(year) + (Number(year) < 69 ? 2000 : 1900);
  const monthIndex = /\d/.test(month) ? Number(month) - 1 : MONTHS.findIndex((name) => name.startsWith(month));
  const date = new Date(Date.UTC(fullYear, monthIndex, Number(day)));
  return fullYear >= 1000 && date.getUTCMonth() === monthIndex ? date.getTime() : NaN;
}

function millisecondsOf(time: RegExpExecArray): number {
  const [, hour, minute, second = '0', half, sign, zoneHours = '0', zoneMinutes = '0'] = time;
  const hours = half ? (Number(hour) % 12) + (half === 'pm' ? 12 : 0) : Number(hour);
  const seconds = Number(second.replace(',', '.'));
  if (Number(hour) > 24 || Number(minute) > 59 || seconds >= 61) return NaN;
  const zone = (sign === '-' ? -1 : 1) * (Number(zoneHours) * 60 + Number(zoneMinutes));
  return ((hours * 60 + Number(minute) - zone) * 60 + seconds) * 1000;
}
