import type { Reading } from './table.js';

export const CURRENCY = String.raw`(?:[A-Z]{1,2}(?=\$))?\p{Sc}|USD|EUR|GBP|CHF|JPY|CAD|AUD|INR|CNY|SEK|NOK|DKK|PLN|kr\.?|zł`;
/** A single letter needs a space before it, since 5m and 2g are as often codes. */
export const MEASURE = String.raw`kg|mg|lbs?|oz|[cmk]m|ft|ml|km/h|mph|kWh?|°[CF]?|min|ms|(?<=\s)[gmlsh]`;
export const DRESSED = new RegExp(
  String.raw`^([-+]?)\s?(${CURRENCY}|%)?\s*([-+(]?)([\d.,](?:[\d.,'’\s]*[\d.,])?)([eE][-+]?\d+)?\s?(${CURRENCY}|%|${MEASURE})?\s?([-)]?)$`,
  'u',
);
/** Thousands come in threes, or in India in twos before the last three. */
const grouped = (marks: string): string => String.raw`[1-9]\d{0,2}(?:[${marks}]\d{3})+|[1-9]\d?(?:,\d\d)+,\d{3}`;
export const WITH_POINT = new RegExp(String.raw`^(\d*|${grouped(String.raw`,'’\s`)})(?:\.(\d*))?$`);
export const WITH_COMMA = new RegExp(String.raw`^(\d*|${grouped(String.raw`.'’\s`)})(?:,(\d*))?$`);
/** What stands before the limit of an instrument or a scale. */
export const LIMIT_SIGN = /^(?:[<>]=?|[≤≥≦≧])\s*/;
export const LONGEST_NUMBER = 400;

/** Reads a trimmed cell such as -1.5e3, 1.234,50 €, ($1,200), 12% or 73.5 kg. Returns null for anything else. */
export function parseNumber(text: string): Reading | null {
  if (text.length > LONGEST_NUMBER) return null;
  const bracketed = text.startsWith('(') && text.endsWith(')');
  const parts = DRESSED.exec((bracketed ? text.slice(1, -1).trim() : text).replace(/[−–]/g, '-'));
  if (!parts) return null;
  const [, outerSign, prefix, innerSign, digits, exponent, suffix, lastSign] = parts;
  const signs = (bracketed ? '-' : '') + (outerSign + innerSign + lastSign).replace('()', '-');
  if (!/^[-+]?$/.test(signs) || (prefix && suffix) || !/\d/.test(digits)) return null;

  const unit = prefix ?? suffix ?? '';
  const power = Number(exponent?.slice(1) ?? 0) - (unit === '%' ? 2 : 0);
  const [point, comma] = [WITH_POINT, WITH_COMMA].map((pattern) => {
    const [, whole, fraction = ''] = pattern.exec(digits) ?? [];
    if (whole === undefined || (exponent && /\D/.test(whole))) return NaN;
    return Number(`${signs}0${whole.replace(/\D/g, '')}.${fraction}e${power}`) + 0;
  });
  if (Number.isNaN(point)) return Number.isNaN(comma) ? null : { values: [comma, comma], proves: 1, unit };
  if (Number.isNaN(comma)) return { values: [point, point], proves: 0, unit };
  return { values: [point, comma], unit };
}
