import { count, type Note } from '../notes.js';
import { Arena } from './arena.js';
import { levelKey, looseKey } from './cells.js';
import { checkCells, cluesOf } from './checks.js';
import type { Conventions } from './conventions.js';
import { CellRules } from './faults.js';
import { judgeColumn, type Verdict } from './kinds.js';
import { areGenotypes, casedKey, differInCase, groupLevels } from './levels.js';
import { packColumn, packDecimals } from './pack.js';
import type { CellStore, Tokens } from './store.js';
import type { Column, NumberColumn, TextColumn } from './table.js';
import { LONG, PAYLOAD_SHIFT, PLACES, WORD } from './token-layout.js';
import { DIVISORS, spellingOf } from './tokens.js';
import { FALSE_WORDS, marksUsedAsLevels, MISSING_MARKS, TRUE_WORDS } from './words.js';

/** What became of some cells, for the notes. It adds up over the batches of a file. */
export class Repairs {
  readonly wordsDropped = new Map<string, number>();

  get notes(): Note[] {
    const notes: Note[] = [];
    for (const [name, cells] of this.wordsDropped) {
      const message = `In "${name}", ${count(cells, 'cell that is not a number is', 'cells that are not numbers are')} read as missing.`;
      notes.push({ code: 'words-as-missing', message });
    }
    return notes;
  }
}

/** Turns a store's tokens into typed columns, and empties it. */
export function typedColumns(store: CellStore, conventions: Conventions, repairs: Repairs): Column[] {
  const verdicts = store.columns.map((_, column) => judgeColumn(store, column));
  const clues = verdicts.map(({ kind, readings }, column) => {
    if (kind !== 'number' && kind !== 'date') return undefined;
    const found = cluesOf(store, column, kind, readings);
    conventions.observe(store.columns[column], kind, found);
    return { kind, found };
  });
  const settled = verdicts.map(({ kind, readings }, column) => {
    if (kind === 'text') return { choice: 0 as const, unit: '' };
    const wanted = store.columns[column];
    const choice = clues[column] ? conventions.choose(wanted, clues[column].kind, clues[column].found) : 0;
    const rules = new CellRules(wanted, kind, readings, choice !== undefined);
    const strays = readings.reduce((sum, reading, word) => sum + (reading ? 0 : store.words[column]!.counts[word]), 0);
    checkCells(store, column, rules, readings, strays);
    if (strays > 0) repairs.wordsDropped.set(wanted.name, (repairs.wordsDropped.get(wanted.name) ?? 0) + strays);
    return { choice: choice ?? 0, unit: rules.unit };
  });

  const arena = new Arena();
  const numbers = new Float64Array(store.rowCount);
  const scratch = new Int32Array(store.rowCount);
  const columns: Column[] = [];
  for (let column = verdicts.length - 1; column >= 0; column--) {
    const { kind, readings, mixed } = verdicts[column];
    if (kind === 'text') columns.push({ ...textColumn(store, column, arena), ...(mixed && { mixed }) });
    else {
      const [wanted, { choice, unit }, read] = [store.columns[column], settled[column], store.read(column)];
      const { values, divisor, rows } =
        packDecimals(read.tokens, store.forms[column], DIVISORS[choice], arena) ??
        packColumn(readNumbers(read, readings, choice, numbers), scratch, arena);
      const typed: NumberColumn = { kind, name: wanted.name, values, divisor };
      if (rows) typed.rows = rows;
      if (unit) typed.style = { unit };
      const convention = kind !== 'boolean' && conventions.styleOf(wanted, kind);
      if (convention) typed.style = { ...typed.style, ...convention };
      if (wanted.wordsAreMissing) typed.style = { ...typed.style, wordsAreMissing: true };
      if (kind === 'boolean') typed.labels = labelsOf(store, column);
      columns.push(typed);
    }
    store.release(column);
  }
  return columns.reverse();
}

function readNumbers(
  { tokens, longs }: Tokens,
  readings: Verdict['readings'],
  choice: 0 | 1,
  out: Float64Array,
): Float64Array {
  const divisors = DIVISORS[choice];
  for (let row = 0; row < tokens.length; row++) {
    const token = tokens[row];
    if ((token & PLACES) === WORD) out[row] = readings[token >> PAYLOAD_SHIFT]?.values[choice] ?? NaN;
    else out[row] = token & LONG ? longs[row] : (token >> PAYLOAD_SHIFT) / divisors[token & (LONG - 1)];
  }
  return out;
}

function labelsOf(store: CellStore, column: number): [string, string] {
  const { texts = [], counts = [] } = store.words[column] ?? {};
  const commonest = (words: ReadonlySet<string>): string | undefined =>
    [...texts.keys()]
      .filter((word) => words.has(levelKey(texts[word])))
      .sort((a, b) => counts[b] - counts[a] || (texts[a] < texts[b] ? -1 : 1))
      .map((word) => texts[word])[0];
  return [commonest(FALSE_WORDS) ?? 'false', commonest(TRUE_WORDS) ?? 'true'];
}

function textColumn(store: CellStore, column: number, arena: Arena): TextColumn {
  const { name, levels: known, matchCase } = store.columns[column];
  const { tokens, longs } = store.read(column);
  const codes = arena.allocate<Int32Array>(Int32Array, tokens.length);
  for (let row = 0; row < tokens.length; row++) {
    const token = tokens[row];
    codes[row] =
      (token & PLACES) === WORD
        ? token >> PAYLOAD_SHIFT
        : store.countWord(spellingOf(token, longs[row]), column, store.lineOf(row));
  }

  const { texts = [], counts = [] } = store.words[column] ?? {};
  const genotypes = !known && areGenotypes(texts);
  const keyOf = matchCase || genotypes ? casedKey : looseKey;
  let kept = genotypes ? new Set<string>() : known && new Set(known.map(levelKey));
  const isLevel = (mark: string): boolean => (kept ??= marksUsedAsLevels([...new Set(texts.map(levelKey))])).has(mark);
  const grouped = groupLevels(texts, counts, (key) => MISSING_MARKS.has(key) && !isLevel(key), keyOf);
  for (let row = 0; row < codes.length; row++) codes[row] = grouped.codes[codes[row]];
  const { levels, merged } = grouped;
  const isCased = keyOf === casedKey && differInCase(levels);
  return { kind: 'text', name, codes, levels, ...(isCased && { matchCase: true }), ...(merged && { merged }) };
}
