// Which spellings are one level. The exported scorers repeat these rules, so they stay simple.
import { looseKey, narrowed, tidied } from './cells.js';
import { MISSING_LEVEL, OTHER_LEVEL } from './table.js';
import { spelledValue } from './tokens.js';
import { isMissingMark, MISSING_MARKS, MISSING_WORDS, parseBoolean } from './words.js';

/** Pairs of one letter, such as Aa, A/a and AaBb. */
const GENOTYPE = /^(?:([a-z])[/|]?\1 ?)+$/i;
const TWO_ALLELES = /^(?:[a-zA-Z][/|]?[a-zA-Z] ?)*(?:[A-Z][/|]?[a-z]|[a-z][/|]?[A-Z])/;

/** A code as spreadsheets and pandas rewrite it, such as 7 for 007, 2.0 for 2 and 2.5 for 2.50. 1.10 is no such form. */
export const REWRITTEN_NUMBER: RegExp = /^[+-]?[0-9]+([.,]00?|\.[0-9]*[1-9])?$/;

export interface Levels {
  levels: string[];
  /** The level of each spelling. */
  codes: Int32Array;
  /** A pair of spellings that became one level, if there is one. One that may be two codes comes first. */
  merged?: [string, string];
}

/** Spellings with the same key are one level. */
export type KeyOf = (text: string) => string;

/** The key where letter case counts. It never does in the words for a missing value. */
export function casedKey(text: string): string {
  const key = looseKey(text);
  return MISSING_MARKS.has(key) || MISSING_WORDS.has(key) ? key : tidied(text);
}

/** The key that also ignores the width of letters and a final full stop. */
export function forgiving(keyOf: KeyOf): KeyOf {
  return (text) => {
    const key = keyOf(narrowed(text));
    return key.length > 1 && key.endsWith('.') ? key.slice(0, -1) : key;
  };
}

/** How texts are matched to trained levels. It is `verbatim` where two levels differ only in what is else forgiven. */
export function matchingOf(
  levels: readonly string[],
  matchCase: boolean = false,
): { keyOf: KeyOf; keys: string[]; verbatim: boolean } {
  const strict = matchCase ? casedKey : looseKey;
  const keys = levels.map(forgiving(strict));
  const verbatim = new Set(keys).size < keys.length;
  return verbatim
    ? { keyOf: strict, keys: levels.map(strict), verbatim }
    : { keyOf: forgiving(strict), keys, verbatim };
}

/** Whether two levels differ in nothing but letter case, which must then count. */
export function differInCase(levels: readonly string[]): boolean {
  return new Set(levels.map(looseKey)).size < levels.length;
}

/** Whether a column holds genotypes alone, whose letter case is their meaning. */
export function areGenotypes(spellings: readonly string[]): boolean {
  return (
    spellings.every((text) => GENOTYPE.test(text) || isMissingMark(looseKey(text))) &&
    spellings.some((text) => GENOTYPE.test(text) && TWO_ALLELES.test(text))
  );
}

/** Whether two spellings of a level may as well be two codes: a and A, or xY1 and XY1, but not no and No. */
export function mayBeTwoCodes(pair: [string, string]): boolean {
  const key = looseKey(pair[0]);
  if (forgiving(tidied)(pair[0]) === forgiving(tidied)(pair[1]) || parseBoolean(key) !== undefined) return false;
  return key.length <= 2 || pair.some((text) => /^\P{Lu}*\p{Ll}\P{L}*\p{Lu}/u.test(text) && !text.includes(' '));
}

/**
 * Groups distinct, trimmed spellings into sorted levels. A level is shown in its commonest spelling, so nothing depends
 * on the order of the rows.
 */
export function groupLevels(
  spellings: readonly string[],
  counts: ArrayLike<number>,
  isMissing: (key: string) => boolean,
  keyOf: KeyOf = forgiving(looseKey),
): Levels {
  const keys = spellings.map(keyOf).map((key) => (isMissing(key) ? MISSING_LEVEL : key));
  const order = keys.map((_, index) => index);
  order.sort((a, b) => compare(keys[a], keys[b]) || counts[b] - counts[a] || compare(spellings[a], spellings[b]));

  const result: Levels = { levels: [], codes: new Int32Array(spellings.length) };
  let previous: string | undefined;
  let isDoubtful = false;
  for (const index of order) {
    const key = keys[index];
    if (key !== previous) result.levels.push(key === MISSING_LEVEL ? key : spellings[index]);
    else if (key !== MISSING_LEVEL && !isDoubtful) {
      const pair: [string, string] = [result.levels[result.levels.length - 1], spellings[index]];
      isDoubtful = mayBeTwoCodes(pair);
      if (isDoubtful || !result.merged) result.merged = pair;
    }
    result.codes[index] = result.levels.length - 1;
    previous = key;
  }
  return result;
}

/** Gives the index of the trained level that a text stands for, or -1. Where levels were `pooled`, a new one is too. */
export function levelMatcher(
  levels: readonly string[],
  matchCase: boolean,
  pooled: boolean = false,
): (text: string) => number {
  const { keyOf, keys } = matchingOf(levels, matchCase);
  const known = new Map(keys.map((key, index) => [key, index]));
  const other = pooled ? levels.indexOf(OTHER_LEVEL) : -1;
  let numbered: Map<number, number> | undefined;
  return (text) => {
    const key = keyOf(text);
    if (known.has(key)) return known.get(key)!;
    if (isMissingMark(key)) return known.get(MISSING_LEVEL) ?? -1;
    if (!REWRITTEN_NUMBER.test(key)) return other;
    return (numbered ??= levelsByNumber(levels)).get(numberOfCode(key)) ?? other;
  };
}

/** The indexes of the levels that spell numbers. Of two spellings of one number, the plain one gets it. */
export function levelsByNumber(levels: readonly string[]): Map<number, number> {
  const numbered = new Map<number, number>();
  for (const [index, level] of levels.entries()) {
    const value = numberOfCode(level);
    if (Math.abs(value) > Number.MAX_SAFE_INTEGER || Number.isNaN(value)) continue;
    if (!numbered.has(value) || String(value) === level) numbered.set(value, index);
  }
  return numbered;
}

/** NaN for a code that is no plain number. 2E1 is more often a seat than twenty. */
export function numberOfCode(code: string): number {
  return /^[+-]?(\d+(\.\d*|,00?)?|\.\d+)$/.test(code) ? spelledValue(code) : NaN;
}

function compare(a: string, b: string): number {
  return a === b ? 0 : a < b ? -1 : 1;
}
