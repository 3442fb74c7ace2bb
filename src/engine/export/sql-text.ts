import { DataError } from '../errors.js';
import { quoted } from './literals.js';

export function sqlName(name: string): string {
  if (name.includes('\0')) throw new DataError('cannot-export', `SQL has no way to spell the name ${quoted(name)}.`);
  return `"${name.replaceAll('"', '""')}"`;
}

/** Controls and rare blanks are spelled by number, so that the literal stays on one line. */
export function sqlLiteral(value: string | number | boolean | undefined): string {
  if (typeof value !== 'string') return String(value === undefined ? 'NULL' : Number(value));
  const byNumber = (run: string): string => `' || char(${Array.from(run, (one) => one.charCodeAt(0)).join(', ')}) || '`;
  return `'${value.replaceAll("'", "''").replace(/(?:\p{Cc}|[^\S ])+/gu, byNumber)}'`;
}

export function sqlList(values: Iterable<Parameters<typeof sqlLiteral>[0]>): string {
  return `(${Array.from(values, sqlLiteral).join(', ')})`;
}
