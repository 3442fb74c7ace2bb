// The words with a meaning of their own. All are level keys: trimmed and in lower case.

/** Missing in any column, unless the column's other levels show that the mark is one of them. */
export const MISSING_MARKS: ReadonlySet<string> = new Set(
  String.raw`|na|n/a|n.a.|n.a|#n/a|#na|#nv|#yok|<na>|nan|-nan|nat|null|(null)|\n|?|-|--|–|—|.`.split('|'),
);

/** What spreadsheets write where a formula fails, in any language: #DIV/0!, #¿NOMBRE?, #Н/Д, #### and Err:502. */
export const ERROR_VALUE: RegExp = /^(?:#\S{2,}[!?]|#.\/.|###+|[Ee]rr:5[0-9][0-9])$/;

/** Missing among numbers, dates and booleans, but ordinary levels among text. */
export const MISSING_WORDS: ReadonlySet<string> = new Set(['none', 'nil', 'missing', 'undefined']);

/** Python prints a missing number as None, but a dose spelled exactly so is zero, and must not get the mean. */
export const ZERO_WORDS: readonly string[] = ['none', 'nil', 'Nil'];

/** Spreadsheets write true and false in the user's language. */
export const TRUE_WORDS: ReadonlySet<string> = new Set(['true', 'yes', 'y', 't', 'wahr', 'vrai', 'verdadero', 'vero']);
export const FALSE_WORDS: ReadonlySet<string> = new Set(['false', 'no', 'n', 'f', 'falsch', 'faux', 'falso']);

export function isMissingMark(key: string): boolean {
  return MISSING_MARKS.has(key) || ERROR_VALUE.test(key);
}

export function isMissingValue(key: string): boolean {
  return isMissingMark(key) || MISSING_WORDS.has(key);
}

/** 1, 0, or undefined for a key that is neither. */
export function parseBoolean(key: string): number | undefined {
  if (TRUE_WORDS.has(key) || key === '1' || key === '1.0') return 1;
  return FALSE_WORDS.has(key) || key === '0' || key === '0.0' ? 0 : undefined;
}

/** The marks that are levels in a column with these keys: NA among two-letter codes, and a minus beside a plus. */
export function marksUsedAsLevels(keys: readonly string[]): Set<string> {
  const others = keys.filter((key) => !isMissingMark(key));
  const codes = others.filter((key) => /^[a-z]{2}$/.test(key));
  return new Set([...(codes.length > others.length / 2 ? ['na'] : []), ...(others.includes('+') ? ['-', '--'] : [])]);
}
