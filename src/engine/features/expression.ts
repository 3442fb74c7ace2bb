/**
 * A feature as a formula over inputs, which are given by their index. Fitting, scoring and every export work from these,
 * and so know no kind of term. A test is 1 where it holds, else 0.
 *
 * A missing number, or a level that training did not see, makes every expression over it missing. A missing feature
 * takes its training mean.
 */
export type Expression =
  | { op: 'number'; input: number }
  | { op: 'is-missing'; input: number }
  /** `level` is an index into the input's levels. */
  | { op: 'is-level'; input: number; level: number }
  /** `word` is in lower case, and may be several with a space between them. See `hasWord`. */
  | { op: 'has-word'; input: number; word: string }
  | { op: 'clamp'; of: Expression; low: number; high: number }
  | { op: 'compare'; of: Expression; relation: '>' | '<='; to: number }
  | { op: 'product'; of: Expression; by: Expression };

/** The parts of an expression that read an input. */
export function leavesOf(expression: Expression): (Expression & { input: number })[] {
  if ('input' in expression) return [expression];
  return [...leavesOf(expression.of), ...('by' in expression ? leavesOf(expression.by) : [])];
}

/** What parts words, as a class of characters: all of ASCII but letters and digits, and Unicode's common punctuation. */
export const WORD_BREAKS = ' -/:-@[-`{-~\u00a1-\u00bf\u2010-\u205e\u3001-\u3003';
const WORD_BREAK = new RegExp(`[${WORD_BREAKS}]`);

/** Whether a cell's `looseKey` holds the word between two breaks. */
export function hasWord(key: string, word: string): boolean {
  for (let at = key.indexOf(word); at >= 0; at = key.indexOf(word, at + 1)) {
    if (WORD_BREAK.test(key[at - 1] ?? ' ') && WORD_BREAK.test(key[at + word.length] ?? ' ')) return true;
  }
  return false;
}
