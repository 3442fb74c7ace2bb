import { count, listNames, type Note } from '../notes.js';
import { Arena } from './arena.js';
import { levelKey } from './cells.js';
import { checkColumn, unitIn } from './checks.js';
import type { Conventions } from './conventions.js';
import { judgeColumn, type Verdict } from './kinds.js';
import { groupLevels } from './levels.js';
import { packColumn } from './pack.js';
import { quoted } from './problems.js';
import type { CellStore } from './store.js';
import type { Column, NumberColumn, TextColumn } from './table.js';
import { DIVISORS, LONG, PAYLOAD_SHIFT, PLACES, spellingOf, WORD } from './tokens.js';
import { FALSE_WORDS, marksUsedAsLevels, MISSING_MARKS, TRUE_WORDS } from './words.js';

/** What became of some cells, for the notes. It adds up over the batches of a file. */
export class Repairs {
  readonly mixed = new Set<string>();
  readonly merged = new Map<string, [string, string]>();
  /** Columns whose every spelling became one level, such as AA, Aa and aa. */
  readonly collapsed = new Set<string>();
  readonly wordsDropped = new Map<string, number>();

  get notes(): Note[] {
    const notes: Note[] = [];
    if (this.mixed.size > 0) {
      const message = `Read as categories, because words are common among the numbers or dates: ${listNames([...this.mixed])}. To make such words missing values, read the column as numbers (Data tab, or --as-number).`;
      notes.push({ code: 'mixed-column', message });
    }
    const [example] = this.merged.values();
    if (example) {
      const message = `Levels that differ only in letter case or spacing, such as ${example.map(quoted).join(' and ')}, are one level in ${listNames([...this.merged.keys()])}.`;
      notes.push({ code: 'merged-levels', message });
    }
    if (this.collapsed.size > 0) {
      const message = `The values of ${listNames([...this.collapsed])} differ in letter case alone, so they count as one. If they are different codes, give them different letters.`;
      notes.push({ code: 'case-only', warning: true, message });
    }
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
    if (verdict.mixed) repairs.mixed.add(name);
    return choice ?? 0;
  });

  const arena = new Arena();
  const numbers = new Float64Array(store.rowCount);
  const scratch = new Int32Array(store.rowCount);
  const columns: Column[] = [];
  for (let column = verdicts.length - 1; column >= 0; column--) {
    const { kind, readings } = verdicts[column];
    if (kind === 'text') columns.push(textColumn(store, column, arena, repairs));
    else {
      readNumbers(store, column, readings, choices[column], numbers);
      const typed: NumberColumn = { kind, name: store.columns[column].name, ...packColumn(numbers, scratch, arena) };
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
  store: CellStore,
  column: number,
  readings: Verdict['readings'],
  choice: 0 | 1,
  out: Float64Array,
): void {
  const { tokens, longs } = store.read(column);
  const divisors = DIVISORS[choice];
  for (let row = 0; row < tokens.length; row++) {
    const token = tokens[row];
    if ((token & PLACES) === WORD) out[row] = readings[token >> PAYLOAD_SHIFT]?.values[choice] ?? NaN;
    else out[row] = token & LONG ? longs[row] : (token >> PAYLOAD_SHIFT) / divisors[token & (LONG - 1)];
  }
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

function textColumn(store: CellStore, column: number, arena: Arena, repairs: Repairs): TextColumn {
  const { name, levels: known } = store.columns[column];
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
  let kept = known && new Set(known.map(levelKey));
  const isLevel = (mark: string): boolean => (kept ??= marksUsedAsLevels([...new Set(texts.map(levelKey))])).has(mark);
  const grouped = groupLevels(texts, counts, (key) => MISSING_MARKS.has(key) && !isLevel(key));
  for (let row = 0; row < codes.length; row++) codes[row] = grouped.codes[codes[row]];
  if (grouped.merged) repairs.merged.set(name, grouped.merged);
  if (grouped.merged && !known && grouped.levels.filter(Boolean).length === 1) repairs.collapsed.add(name);
  return { kind: 'text', name, codes, levels: grouped.levels };
}
