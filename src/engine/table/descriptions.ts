// Recognizes the rows under a header that describe its columns: units, or a survey's questions.
import { looseKey } from './cells.js';

/** What is known of one column, apart from the row that is being judged. */
export interface ColumnSample {
  name: string;
  holdsValues: boolean;
  /** Keys of its cells further down, and of the levels that training saw. */
  keys: ReadonlySet<string>;
}

const QUESTION = /.[?？]$|^(open-ended )?response$/;
const BRACKETED = /^(\[.+\]|\(.+\))$/;
const SYMBOL = /[%‰°℃℉$€£¥²³^]|\/(\p{L}{1,4}|100 ?m?[gl])[23]?$| per /u;
const METRIC = /^[kcdmµμunp]?(m[23]?|g|l|s|mol|pa|hz|v|w|wh|j|cal|bar)$/;
const OTHER_UNIT =
  /^((year|yr|month|week|day|hour|hr|minute|min|second|sec|point|pt|unit|count|degree|dollar|euro|lb|mile|meter|metre|gram)s?|[acdfhknty]|in|ft|oz|ha|db|deg ?[cf]?|percent|pct|pp[mb]|[br]pm|mph|psi|mmhg|hpa|iu|usd|eur|gbp|chf|jpy)$/;
/** What people write where they have no number. */
export const NO_ANSWER: RegExp =
  /^(unk(nown)?|refused|declined|pending|absent|skipped|error|err|invalid|failed|tb[acd]|trace|neg(ative)?|n[./]?[dr]\.?|bdl|<?lo[dq]|(not?|don'?t|prefer not|below|above) .*|#.*[!?])$/;

/** The last row of a header from Qualtrics. */
export function isImportIds(cells: readonly string[]): boolean {
  return cells.every((cell) => cell.startsWith('{"ImportId":') || cell.trim() === '');
}

/**
 * Whether the words of a row that has no number or date describe their columns. In doubt they are data: the reader
 * then stops at a word among numbers, which is better than losing a row.
 */
export function describesColumns(words: { text: string; column: ColumnSample }[]): boolean {
  const cells = words.map(({ text, column }) => ({ key: looseKey(text), ...column }));
  if (cells.some(({ key, keys, holdsValues }) => keys.has(key) || (holdsValues && NO_ANSWER.test(key)))) return false;
  const telling = cells.filter(({ key, name, keys, holdsValues }) => {
    if (key === looseKey(name)) return true;
    if (holdsValues) return [QUESTION, BRACKETED, SYMBOL, METRIC, OTHER_UNIT].some((form) => form.test(key));
    return (
      keys.size > 0 &&
      [QUESTION, BRACKETED].some((form) => form.test(key) && ![...keys].some((other) => form.test(other)))
    );
  });
  if (telling.length >= cells.length / 2 && (telling.length > 1 || telling.some(({ holdsValues }) => holdsValues)))
    return true;
  // In any language, a row of data seldom has several different words where the others have numbers. A1 is a code.
  const misplaced = new Set(
    cells.filter(({ key, holdsValues }) => holdsValues && !/^\S*\d\S*$/.test(key)).map(({ key }) => key),
  );
  return misplaced.size >= (cells.every(({ holdsValues }) => holdsValues) ? 2 : 3);
}
