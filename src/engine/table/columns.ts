import { count, type Note } from '../notes.js';
import { Arena } from './arena.js';
import { levelKey, looseKey } from './cells.js';
import { checkColumn, unitIn } from './checks.js';
import type { Conventions } from './conventions.js';
import { judgeColumn, type Verdict } from './kinds.js';
import { areGenotypes, casedKey, groupLevels, keyAmong } from './levels.js';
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
  verdicts.forEach((verdict, column) => conventions.observe(column, verdict, store.forms[column]));
  const choices = verdicts.map((verdict, column) => {
    const { name } = store.columns[column];
    const { texts = [], counts = [] } = store.words[column] ?? {};
    const choice = conventions.choose(column, verdict, store.forms[column], texts);
    checkColumn(store, column, verdict, choice !== undefined);
    const dropped = verdict.readings.reduce((sum, reading, word) => sum + (reading ? 0 : counts[word]), 0);
    if (dropped > 0) repairs.wordsDropped.set(name, (repairs.wordsDropped.get(name) ?? 0) + dropped);
    return choice ?? 0;
  });

  const arena = new Arena();
  const numbers = new Float64Array(store.rowCount);
  const scratch = new Int32Array(store.rowCount);
  const columns: Column[] = [];
  for (let column = verdicts.length - 1; column >= 0; column--) {
    const { kind, readings, mixed } = verdicts[column];
    if (kind === 'text') columns.push({ ...textColumn(store, column, arena), ...(mixed && { mixed }) });
    else {
      const read = store.read(column);
      const { values, divisor, rows } =
        packDecimals(read.tokens, store.forms[column], DIVISORS[choices[column]], arena) ??
        packColumn(readNumbers(read, readings, choices[column], numbers), scratch, arena);
      const typed: NumberColumn = { kind, name: store.columns[column].name, values, divisor };
      if (rows) typed.rows = rows;
      const unit = unitIn(readings);
      if (unit) typed.unit = unit;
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
  const keyOf = known ? keyAmong(known) : matchCase || genotypes ? casedKey : looseKey;
  let kept = genotypes ? new Set<string>() : known && new Set(known.map(levelKey));
  const isLevel = (mark: string): boolean => (kept ??= marksUsedAsLevels([...new Set(texts.map(levelKey))])).has(mark);
  const grouped = groupLevels(texts, counts, (key) => MISSING_MARKS.has(key) && !isLevel(key), keyOf);
  for (let row = 0; row < codes.length; row++) codes[row] = grouped.codes[codes[row]];
  return { kind: 'text', name, codes, levels: grouped.levels, ...(grouped.merged && { merged: grouped.merged }) };
}
