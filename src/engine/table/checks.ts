// Applies the rules for cells to a store, whose plain numbers are looked at one by one only where that can matter.
import { cluesIn, type Clues } from './conventions.js';
import type { CellRules } from './faults.js';
import { positionalName } from './names.js';
import { errorAt } from './problems.js';
import { readCell } from './readings.js';
import type { CellStore } from './store.js';
import type { Reading } from './table.js';
import { AMBIGUOUS, COMMA, LONG, PAYLOAD_SHIFT, PLACES, WORD } from './token-layout.js';
import { spellingOf } from './tokens.js';

/** The forms of token that have a mark and leave no doubt about it, one bit for each. */
const PROVING_FORMS = (1 << AMBIGUOUS) - 2;

export function cluesOf(store: CellStore, column: number, kind: string, readings: (Reading | null)[]): Clues {
  const { texts = [], counts = [] } = store.words[column] ?? {};
  const clues = cluesIn(texts, readings, counts);
  const { isTrained, decimal = '.' } = store.columns[column];
  for (let choice = 0; kind === 'number' && choice < 2; choice++) {
    const [mark, forms] = ['.,'[choice], store.spelledForms[column] >>> (choice * COMMA)];
    if (forms & (1 << AMBIGUOUS)) clues.ambiguous.push(`1${mark}234`);
    if (!(forms & PROVING_FORMS)) continue;
    // Only against training does the number of proofs matter.
    const proves = (token: number): number => ((PROVING_FORMS << (choice * COMMA)) >>> (token & (LONG - 1))) & 1;
    clues.proofs[choice] += isTrained && mark !== decimal ? store.read(column).tokens.filter(proves).length : 1;
  }
  return clues;
}

/** Stops at the first of the cells that the rules refuse most gravely. */
export function checkCells(
  store: CellStore,
  column: number,
  rules: CellRules,
  readings: (Reading | null)[],
  strays: number,
): void {
  if (!rules.doubtsPlainNumbers && !readings.some((reading) => rules.gravity(reading))) return;
  const { name, position } = store.columns[column];
  const { tokens, longs } = store.read(column);
  let worst = { gravity: 0, row: 0, text: '', reading: null as Reading | null };
  for (const [row, token] of tokens.entries()) {
    const isWord = (token & PLACES) === WORD;
    const text = isWord ? store.words[column]!.texts[token >> PAYLOAD_SHIFT] : spellingOf(token, longs[row]);
    const reading = isWord ? readings[token >> PAYLOAD_SHIFT] : readCell(text, rules.kind);
    const gravity = rules.gravity(reading);
    if (gravity > worst.gravity) worst = { gravity, row, text, reading };
  }
  if (worst.gravity === 0) return;
  const { code, problem, cure } = rules.faultOf(worst.text, worst.reading, strays);
  const [role, flag] =
    name === positionalName(position)
      ? ['names the columns', '--header']
      : ['holds units or questions', '--header-rows'];
  const hint = worst.row === 0 && !worst.reading ? ` If this row ${role}, use ${flag}.` : '';
  throw errorAt(code, { line: store.lineOf(worst.row), column: position + 1 }, `${problem} ${cure}${hint}`);
}
