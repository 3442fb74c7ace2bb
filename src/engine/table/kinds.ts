import { levelKey } from './cells.js';
import { holdsCodes } from './codes.js';
import { isHuge, MISSING, readCell } from './readings.js';
import type { CellStore } from './store.js';
import type { Column, Reading } from './table.js';
import { LONG, PAYLOAD_SHIFT, PLACES, WORD } from './token-layout.js';
import { FALSE_WORDS, isMissingValue, parseBoolean, TRUE_WORDS } from './words.js';

/** What a column is, judged from all of its cells. */
export interface Verdict {
  kind: Column['kind'];
  /** For each of its words, unless it is text. Null marks a stray word. */
  readings: (Reading | null)[];
  /** It is text although most of its cells are numbers or dates. */
  mixed?: boolean;
  /** It is text because its whole numbers are codes. */
  coded?: boolean;
}

/** Up to this share of words, or two of them, are strays whatever the values. */
const STRAY_SHARE = 0.05;
/** Values this varied are measurements, and a few distinct words among them are strays however often they occur. */
const VARIED_VALUES = 12;
const FEW_WORDS = 5;
const STRAY_SHARE_IF_VARIED = 0.15;

export function judgeColumn(store: CellStore, column: number): Verdict {
  const { texts, counts } = store.words[column] ?? { texts: [], counts: [] };
  const as = (kind: Column['kind']): Verdict => ({
    kind,
    readings:
      kind === 'text' ? [] : texts.map((text, word) => store.knownReading(column, word, kind) ?? readCell(text, kind)),
  });
  const { kind: given } = store.columns[column];
  if (given) return as(given);

  const plainNumbers = store.rowCount - counts.reduce((sum, amount) => sum + amount, 0);
  if (isBoolean(texts) && (plainNumbers === 0 || holdsOnlyBits(store, column))) return as('boolean');

  let mixed = false;
  for (const kind of ['number', 'date', 'time'] as const) {
    if (kind === 'time' && !areTimes(texts)) break;
    const verdict = as(kind);
    if (kind === 'number' && holdsCodes(store, column, verdict.readings)) return { ...as('text'), coded: true };
    // Beside few values, <30 and >30 are bands rather than the limits of a measurement.
    const hasBands = verdict.readings.some((reading) => reading?.isLimit) && !isVaried(store, column, verdict);
    const values = { cells: kind === 'number' ? plainNumbers : 0, distinct: 0 };
    const words = { cells: plainNumbers - values.cells, distinct: 0 };
    for (const [index, reading] of verdict.readings.entries()) {
      if (reading === MISSING) continue;
      const tally =
        (reading && !(hasBands && reading.isLimit)) || (kind === 'number' && isHuge(texts[index])) ? values : words;
      tally.cells += counts[index];
      tally.distinct++;
    }
    if (words.cells === 0) return verdict;
    if (values.cells === 0) continue;

    const share = words.cells / (words.cells + values.cells);
    if (share <= STRAY_SHARE || (words.cells <= 2 && share < 0.5)) return verdict;
    const plain = distinctNumbers(store, column).size;
    const fewWords = words.distinct + (kind === 'number' ? 0 : plain) <= FEW_WORDS;
    if (isVaried(store, column, verdict) && (fewWords || share <= STRAY_SHARE_IF_VARIED)) return verdict;
    mixed ||= share <= 0.5;
  }
  return { ...as('text'), mixed };
}

function isVaried(store: CellStore, column: number, { kind, readings }: Verdict): boolean {
  const spelled = readings.filter((reading) => reading && reading !== MISSING && !reading.isLimit).length;
  return spelled + (kind === 'number' ? distinctNumbers(store, column).size : 0) >= VARIED_VALUES;
}

/** Ratios, titres and durations have colons too, and some of them are no times of day. */
function areTimes(texts: string[]): boolean {
  const suspects = texts.filter((text) => /[:：]/.test(text) && !isMissingValue(levelKey(text)));
  return suspects.length > 0 && suspects.every((text) => readCell(text, 'time'));
}

/** Both answers must occur: a column of Y and blanks is a level and its absence. */
function isBoolean(texts: string[]): boolean {
  const keys = new Set<string>();
  for (const text of texts) {
    const key = levelKey(text);
    if (isMissingValue(key)) continue;
    if (parseBoolean(key) === undefined) return false;
    keys.add(key);
  }
  // Single letters are often codes: t and n are tumour and normal, f and y are fibrous and scaly.
  if ((keys.has('t') || keys.has('f')) && (keys.has('y') || keys.has('n'))) return false;
  return [TRUE_WORDS, FALSE_WORDS].every((words) => [...keys].some((key) => words.has(key)));
}

function holdsOnlyBits(store: CellStore, column: number): boolean {
  return [...distinctNumbers(store, column)].every((token) => token === 0 || token === 1 << PAYLOAD_SHIFT);
}

/** The first few distinct tokens of plain numbers. A long number stands for itself. */
function distinctNumbers(store: CellStore, column: number): Set<number> {
  const { tokens, longs } = store.read(column);
  const seen = new Set<number>();
  for (let row = 0; row < tokens.length && seen.size < VARIED_VALUES; row++) {
    if ((tokens[row] & PLACES) !== WORD) seen.add(tokens[row] & LONG ? longs[row] : tokens[row]);
  }
  return seen;
}
