// The engine's words and patterns, in the forms that the printed readers need.
import { DataError } from '../errors.js';
import { NAMED_MONTH, YEAR_AND_MONTH, YEAR_FIRST } from '../table/dates.js';
import { FALSE_WORDS, MISSING_MARKS, MISSING_WORDS, TRUE_WORDS } from '../table/words.js';
import type { Cell } from './program.js';

export const MISSING_KEYS: string[] = [...MISSING_MARKS, ...MISSING_WORDS];
export const TRUE_KEYS: string[] = [...TRUE_WORDS, '1', '1.0'];
export const FALSE_KEYS: string[] = [...FALSE_WORDS, '0', '0.0'];
/** The dates that have one reading. Their groups are named year, month and day. */
export const CLEAR_DATES: RegExp[] = [YEAR_FIRST, YEAR_AND_MONTH, ...NAMED_MONTH];

/** The characters of a class, for languages that lack it or have another idea of it. Later planes are ideographs. */
export function charactersOf(pattern: RegExp): string[] {
  return Array.from({ length: 0x20000 }, (_, code) => String.fromCodePoint(code)).filter((text) => pattern.test(text));
}

/** The lower case of Σ depends on its place in a word, which `respellings` cannot see. */
export function withOneSigma(key: string): string {
  return key.replaceAll('ς', 'σ');
}

/** Refuses two levels or words that such a language would take for one. */
export function checkSigmas(cells: Cell[], language: string): void {
  for (const { keys, input } of cells) {
    if (new Set([...keys].map(withOneSigma)).size === keys.size) continue;
    const message = `${language} cannot match predict: it takes σ and ς for one letter, and "${input.name}" has levels or words that differ in nothing else. Export to another language.`;
    throw new DataError('cannot-export', message);
  }
}

/**
 * For languages without Unicode's rules: the replacements that, made in order, unify blanks, compose accents and lower
 * the letters beyond ASCII, as far as the cells' keys need. The last kind is not for cells in which case counts.
 */
export function respellings(cells: Cell[]): [from: string, to: string, lowers: boolean][] {
  const letters = new Set(cells.flatMap(({ keys }) => [...keys].flatMap((key) => Array.from(withOneSigma(key)))));
  const isNeeded = (capital: string): boolean => Array.from(capital.toLowerCase()).every((part) => letters.has(part));
  const capitals = charactersOf(/(?![A-Z])\p{Changes_When_Lowercased}/u).filter(isNeeded);
  const composed = [...letters, ...capitals].map((letter) => [letter.normalize('NFD'), letter.normalize()]);
  const always = [...charactersOf(/\s/).map((blank) => [blank, ' ']), ['ς', 'σ'], ...composed];
  return [
    ...always.sort(([a], [b]) => b.length - a.length).map(([from, to]) => [from, to, false]),
    ...capitals.map((capital) => [capital, capital.toLowerCase(), true]),
  ].filter(([from, to]) => from !== to) as [string, string, boolean][];
}
