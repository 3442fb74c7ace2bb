// Whole numbers that name something, and so have no slope.
import { wordsOfName } from './cells.js';
import { MISSING } from './readings.js';
import type { CellStore } from './store.js';
import type { Reading } from './table.js';
import { LONG, PLACES, WORD } from './token-layout.js';
import { spellingOf } from './tokens.js';

const CODE_NAME =
  /(^| )(?<!\b(of|per|by|in) (zip |postal )?)(zip|(zip|post|area)?code|postal|plz|fips|naics|sic|mcc|icd|drg) ?\d*$/;
/** Every such name matches this, which spares a wide table the rest. */
const MAY_NAME_CODES = /zip|code|postal|plz|fips|ics|sic|mcc|icd|drg/i;
const PADDED = /^0\d+$/;
const WHOLE = /^-?\d+([.,]00?)?$/;
/** Codes are padded to one width. Beside shorter numbers, a smaller share of leading zeros is a slip of the hand. */
const PADDED_SHARE = 0.05;

/** Whether a column of numbers holds codes. `readings` are those of its words. */
export function holdsCodes(store: CellStore, column: number, readings: (Reading | null)[]): boolean {
  const { name } = store.columns[column];
  const { texts = [], counts = [] } = store.words[column] ?? {};
  const isNamed = MAY_NAME_CODES.test(name) && CODE_NAME.test(wordsOfName(name));
  const padded = [...texts.keys()].filter((word) => PADDED.test(texts[word]));
  if (!isNamed && padded.length === 0) return false;

  const spellings = new Set(texts.filter((_, word) => readings[word] && readings[word] !== MISSING));
  const { tokens, longs } = store.read(column);
  const seen = new Set<number>();
  for (const [row, token] of tokens.entries()) {
    if ((token & PLACES) === WORD || seen.has(token)) continue;
    if (!(token & LONG)) seen.add(token);
    const spelling = spellingOf(token, longs[row]);
    if (!WHOLE.test(spelling)) return false;
    spellings.add(spelling);
  }
  if (![...spellings].every((text) => WHOLE.test(text))) return false;
  // Two values have one weight either way.
  if (spellings.size <= 2) return false;
  if (isNamed) return true;
  const width = padded.reduce((least, word) => Math.min(least, texts[word].length), Infinity);
  const share = padded.reduce((sum, word) => sum + counts[word], 0) / store.rowCount;
  return share >= PADDED_SHARE || [...spellings].every((text) => text.length >= width);
}
