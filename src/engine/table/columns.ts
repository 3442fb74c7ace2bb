import { count, listNames, type Note } from '../notes.js';
import { Arena } from './arena.js';
import { levelKey, looseKey } from './cells.js';
import { checkCells, cluesOf } from './checks.js';
import type { Conventions } from './conventions.js';
import { CellRules } from './faults.js';
import { limitRule } from './input.js';
import { judgeColumn, type Verdict } from './kinds.js';
import { areGenotypes, casedKey, differInCase, forgiving, groupLevels, matchingOf } from './levels.js';
import { withoutCodes } from './missing-codes.js';
import { packColumn, packDecimals } from './pack.js';
import type { CellStore, Tokens } from './store.js';
import type { Column, NumberColumn, TextColumn } from './table.js';
import { LONG, PAYLOAD_SHIFT, PLACES, WORD } from './token-layout.js';
import { DIVISORS, spellingOf } from './tokens.js';
import { ERROR_VALUE, FALSE_WORDS, isMissingMark, marksUsedAsLevels, TRUE_WORDS } from './words.js';

const REPAIRS = {
  'words-as-missing': (cells: number) =>
    `${count(cells, 'cell that is not a number is', 'cells that are not numbers are')} read as missing.`,
  'error-values': (cells: number) =>
    `${count(cells, 'error value of a spreadsheet is', 'error values of a spreadsheet are')} read as missing.`,
  'limit-read': (cells: number) =>
    `${count(cells, 'value beyond a limit is', 'values beyond a limit are')} read as that limit. To make such values missing, train with --beyond-limit missing, or choose so in the Data tab.`,
  'limit-missing': (cells: number) =>
    `${count(cells, 'value beyond a limit is', 'values beyond a limit are')} read as missing.`,
  'times-of-day': () =>
    'times of day are read as hours since midnight. To read them as categories, use the Data tab or --as-text.',
};

/** What became of some cells, for the notes. It adds up over the batches of a file. */
export class Repairs {
  private readonly made = new Map<keyof typeof REPAIRS, { cells: number; names: Set<string> }>();

  add(code: keyof typeof REPAIRS, name: string, cells: number): void {
    if (cells === 0) return;
    const { cells: earlier = 0, names = new Set<string>() } = this.made.get(code) ?? {};
    this.made.set(code, { cells: earlier + cells, names: names.add(name) });
  }

  get notes(): Note[] {
    return Array.from(this.made, ([code, { cells, names }]) => ({
      code,
      message: `In ${listNames([...names])}, ${REPAIRS[code](cells)}`,
    }));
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
    const wanted = store.columns[column];
    const { texts = [], counts = [] } = store.words[column] ?? {};
    const cellsWhere = (holds: (word: number) => unknown): number =>
      counts.reduce((sum, cells, word) => (holds(word) ? sum + cells : sum), 0);
    repairs.add(
      'error-values',
      wanted.name,
      cellsWhere((word) => ERROR_VALUE.test(texts[word])),
    );
    if (kind === 'text') return { choice: 0 as const, unit: '' };
    const choice = clues[column] ? conventions.choose(wanted, clues[column].kind, clues[column].found) : 0;
    repairs.add(
      limitRule(wanted) === 'limit' ? 'limit-read' : 'limit-missing',
      wanted.name,
      cellsWhere((word) => readings[word]?.isLimit),
    );
    if (kind === 'time' && !wanted.isTrained) repairs.add('times-of-day', wanted.name, store.rowCount);
    const rules = new CellRules(wanted, kind, readings, choice !== undefined);
    const strays = cellsWhere((word) => !readings[word]);
    checkCells(store, column, rules, readings, strays);
    repairs.add('words-as-missing', wanted.name, strays);
    return { choice: choice ?? 0, unit: rules.unit };
  });

  const arena = new Arena();
  const numbers = new Float64Array(store.rowCount);
  const scratch = new Int32Array(store.rowCount);
  const columns: Column[] = [];
  for (let column = verdicts.length - 1; column >= 0; column--) {
    const { kind, readings, mixed, coded } = verdicts[column];
    if (kind === 'text')
      columns.push({ ...textColumn(store, column, arena), ...(mixed && { mixed }), ...(coded && { coded }) });
    else {
      const [wanted, { choice, unit }, read] = [store.columns[column], settled[column], store.read(column)];
      const { values, divisor, rows } =
        packDecimals(read.tokens, store.forms[column], DIVISORS[choice], arena) ??
        packColumn(readNumbers(read, readings, choice, numbers), scratch, arena);
      const typed: NumberColumn = { kind, name: wanted.name, values, divisor };
      if (rows) typed.rows = rows;
      if (unit) typed.style = { unit };
      const convention = clues[column] && conventions.styleOf(wanted, clues[column]!.kind);
      if (convention) typed.style = { ...typed.style, ...convention };
      if (wanted.wordsAreMissing) typed.style = { ...typed.style, wordsAreMissing: true };
      if (kind === 'number' && limitRule(wanted) !== limitRule(typed.style ?? {}))
        typed.style = { ...typed.style, beyondLimit: limitRule(wanted) };
      if (kind === 'boolean') typed.labels = labelsOf(store, column);
      columns.push(withoutCodes(typed, wanted.missingCodes, store.rowCount, arena));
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
  const trained = known && matchingOf(known, matchCase);
  const keyOf = trained?.keyOf ?? (matchCase || genotypes ? casedKey : forgiving(looseKey));
  let kept = genotypes ? new Set<string>() : trained && new Set(trained.keys);
  const isLevel = (mark: string): boolean => (kept ??= marksUsedAsLevels([...new Set(texts.map(levelKey))])).has(mark);
  const grouped = groupLevels(texts, counts, (key) => isMissingMark(key) && !isLevel(key), keyOf);
  for (let row = 0; row < codes.length; row++) codes[row] = grouped.codes[codes[row]];
  const { levels, merged } = grouped;
  const isCased = (matchCase || genotypes) && differInCase(levels);
  return { kind: 'text', name, codes, levels, ...(isCased && { matchCase: true }), ...(merged && { merged }) };
}
