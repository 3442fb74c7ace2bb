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
  /** `word` is a `PHRASE` in lower case. */
  | { op: 'has-word'; input: number; word: string }
  | { op: 'clamp'; of: Expression; low: number; high: number }
  | { op: 'compare'; of: Expression; relation: '>' | '<='; to: number }
  | { op: 'product'; of: Expression; by: Expression };

/** The parts of an expression that read an input. */
export function leavesOf(expression: Expression): (Expression & { input: number })[] {
  if ('input' in expression) return [expression];
  return [...leavesOf(expression.of), ...('by' in expression ? leavesOf(expression.by) : [])];
}

/** What parts words, as a class of characters: all of ASCII but letters and digits, and Unicode's common signs. */
export const WORD_BREAKS = ' -/:-@[-`{-~\u00a1-\u00bf\u2010-\u205e\u20a0-\u20bf\u3001-\u3003';
/** One of those, other than a space. It counts wherever it stands. */
export const SIGN: RegExp = new RegExp(`^(?! )[${WORD_BREAKS}]$`);
/** What a text may be tested for: a sign, a word between two breaks, or two words with a space between them. */
export const PHRASE: RegExp = new RegExp(`${SIGN.source}|^[^${WORD_BREAKS}]+( [^${WORD_BREAKS}]+)?$`);
