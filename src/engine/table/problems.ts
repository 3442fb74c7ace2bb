import { DataError, type Place } from '../errors.js';
import { count, listNames } from '../notes.js';
import { LIMITS } from './limits.js';

const SHOWN_LENGTH = 40;

/** A user's text for a message: short, and on one line. */
export function quoted(text: string): string {
  return JSON.stringify(text.length > SHOWN_LENGTH ? `${text.slice(0, SHOWN_LENGTH)}…` : text);
}

/** An error whose message starts with where it is. */
export function errorAt(code: string, place: Place, problem: string): DataError {
  const column = place.column === undefined ? '' : `, column ${place.column}`;
  return new DataError(code, `Line ${place.line}${column}: ${problem}`, place);
}

const LIMITED = {
  cells: ['the table', 'cell'],
  nonZeros: ['the table', 'non-zero value'],
  rows: ['the table', 'row'],
  columns: ['the table', 'column'],
  levels: ['the table', 'distinct text'],
  textLength: ['the distinct text of the table', 'character'],
  cellLength: ['this cell', 'character'],
  lineLength: ['this row', 'character'],
} as const;

/** Without a place, the file's size shows that it will pass the limit. */
export function pastLimit(limit: keyof typeof LIMITED, place?: Place): DataError {
  const [subject, unit] = LIMITED[limit];
  const problem = `${subject} passes the limit of ${count(LIMITS[limit], unit)}.`;
  return place ? errorAt('too-large', place, problem) : new DataError('too-large', `Going by its size, ${problem}`);
}

export function missingColumns(missing: string[], present: string[]): DataError {
  const what = missing.length === 1 ? 'column' : 'columns';
  return new DataError(
    'missing-column',
    `The data lacks the ${what} ${listNames(missing)}. It has ${listNames(present)}.`,
  );
}
