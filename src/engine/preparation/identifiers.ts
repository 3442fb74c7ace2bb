import type { Column, Table, TextColumn } from '../table/table.js';
import { MAY_NAME_ROWS, nameKind, type NameKind, namesRows } from './column-names.js';
import { cellsAt, drawRows, firstEqual, type RowSets, setSizes } from './equal-rows.js';

/** A column that may identify something. */
export interface Suspect {
  index: number;
  kind: NameKind | undefined;
}

/** The rows that share each value of an identifier. */
export interface Identifier extends RowSets {
  index: number;
  isSubject: boolean;
  levels: number;
}

/** With fewer values than this, a column is a category unless its name says that it holds subjects. */
export const FEWEST_LEVELS = 20;
export const FEWEST_SUBJECTS = 5;
/** Without a telling name, only this many columns of each kind are examined, from both ends of the table. */
const MOST_UNNAMED = 16;
const SAMPLE = { timesRoot: 16, fewest: 1000 };
const MOST_SAMPLED_MEAN_ROWS = 4 * SAMPLE.timesRoot;
const CELLS_PROBED = 16;
const LEVELS_PROBED = 50;
/** UUIDs and hashes, e-mail addresses, IP addresses, and letters before a long number. */
const KEY_LOOK = /^((?=.*\d)(?=.*[a-f])[\da-f-]{12,}|\S+@\S+\.\w+|\d+(\.\d+){3}|[a-z]+[-_ #]?\d{5,})$/i;
/** Letters before a number. Categories are written so too, but each has more rows. */
const NUMBERED = { look: /^[a-z]+[-_ #]?\d{3,}$/i, mostMeanRows: 5 };
const CODE_LOOK = /^(?=.*\d)[\w./#-]+( [\w./#-]+){0,2}$/;
/** Times, dates and measurements that were read as text. */
const VALUE_LOOK = /\d:\d\d|^\d{1,4}[-/.]\d\d?([-/.]\d{1,4})?$|^[<>~-]?\d*[.,]\d+|^\d+ [a-z]+$/i;
/** Zero may also be the first subject, so a number counts as a blank only where it fills much of the column. */
const PLACEHOLDER = {
  word: /^([-?.]+|unknown|none|null|n\/?a|guest|anonymous)$/i,
  number: /^(0+|-\d+|9{3,})$/,
  numberShare: 0.25,
};

/** Columns of text, dates or whole numbers: those named as identifiers, then text, then numbers. */
export function findSuspects({ columns, rowCount }: Table, candidates: readonly number[]): Suspect[] {
  const [named, texts, numbers]: Suspect[][] = [[], [], []];
  for (let turn = 0; turn < candidates.length; turn++) {
    const index = candidates[turn % 2 === 0 ? turn / 2 : candidates.length - (turn + 1) / 2];
    const column = columns[index];
    if (!mayIdentify(column, rowCount)) continue;
    const unnamed = column.kind === 'text' ? texts : numbers;
    if (unnamed.length >= MOST_UNNAMED && !MAY_NAME_ROWS.test(column.name)) continue;
    const kind = column.kind === 'date' ? 'time' : nameKind(column.name);
    if (namesRows(kind)) named.push({ index, kind });
    else if (unnamed.length < MOST_UNNAMED) unnamed.push({ index, kind });
  }
  return [named, texts, numbers].flatMap((suspects) => suspects.sort((a, b) => a.index - b.index));
}

function mayIdentify(column: Column, rowCount: number): boolean {
  if (column.kind === 'text') return column.levels.length >= FEWEST_SUBJECTS;
  if (column.kind !== 'number' || column.rows) return column.kind === 'date';
  for (let probe = 0; probe < CELLS_PROBED; probe++) {
    if (Math.abs(column.values[Math.floor((probe * rowCount) / CELLS_PROBED)] % column.divisor) > 0) return false;
  }
  return true;
}

/** The column as an identifier, if its name or the look of its values shows it to be one. */
export function evidentIdentifier(table: Table, { index, kind }: Suspect, rows: Int32Array): Identifier | undefined {
  const column = table.columns[index];
  const isText = column.kind === 'text';
  const hasLook = (look: RegExp): boolean => isText && shareOfLevels(column, look) >= 0.9;
  if (isText && column.levels.length === table.rowCount) return undefined;
  if (!namesRows(kind) && (kind || !isText || holdsValues(column))) return undefined;

  const isSubject = kind === 'subject' || (kind === 'subject-word' && (!isText || hasLook(/\d/)));
  const isKey = hasLook(KEY_LOOK);
  if (!kind && !isKey && !hasLook(CODE_LOOK)) return undefined;
  // A category shows in a sample already, by its many rows for each value.
  if (!isSubject && !isKey && rowsByIdentifier(column, sampleOfPairs(rows)).meanRows > MOST_SAMPLED_MEAN_ROWS)
    return undefined;

  const { levels, meanRows, ...sets } = rowsByIdentifier(column, rows);
  const isMostlyUnique = meanRows < 2;
  // "Item number" and "row" may count within something else, and then each count has many rows.
  const isNamed = kind !== undefined && levels >= (kind === 'serial' ? 10 : 1) * meanRows;
  const looksLikeOne =
    isKey || (meanRows <= NUMBERED.mostMeanRows && hasLook(NUMBERED.look)) || (isMostlyUnique && hasLook(CODE_LOOK));
  const fewestLevels = isSubject || (isNamed && isMostlyUnique) ? FEWEST_SUBJECTS : FEWEST_LEVELS;
  const isIdentifier = (isSubject || isNamed || looksLikeOne) && levels >= fewestLevels && meanRows > 1;
  return isIdentifier ? { ...sets, index, isSubject, levels } : undefined;
}

/** Holds about 130 pairs of rows with the same value, if each value has two rows. */
export function sampleOfPairs(rows: Int32Array): Int32Array {
  return drawRows(rows, Math.max(SAMPLE.fewest, SAMPLE.timesRoot * Math.sqrt(rows.length)));
}

export function holdsValues(column: Column): boolean {
  return column.kind === 'text' && shareOfLevels(column, VALUE_LOOK) > 0.5 && shareOfLevels(column, KEY_LOOK) < 0.5;
}

function shareOfLevels({ levels }: TextColumn, look: RegExp): number {
  const step = Math.ceil(levels.length / LEVELS_PROBED);
  const probed: string[] = [];
  for (let code = 0; code < levels.length; code += step) if (levels[code]) probed.push(levels[code].slice(0, 100));
  return probed.filter((level) => look.test(level)).length / probed.length;
}

/** Leaves out blanks, and values such as "unknown" that stand for one. */
export function rowsByIdentifier(column: Column, rows: Int32Array): RowSets & { levels: number; meanRows: number } {
  const cells = cellsAt(column, rows);
  const firsts = firstEqual(cells);
  const sizes = setSizes(firsts);
  let [levels, present] = [0, 0];
  for (let at = 0; at < rows.length; at++) {
    if (
      Number.isNaN(cells[firsts[at]]) ||
      (sizes[at] > 1 && isPlaceholder(column, cells[at], sizes[at] / rows.length))
    ) {
      cells[at] = NaN;
      continue;
    }
    present++;
    if (sizes[at] > 0) levels++;
  }
  const counts = { levels, meanRows: present / levels };
  if (present === rows.length) return { rows, firsts, ...counts };
  const isPresent = (_: number, at: number): boolean => !Number.isNaN(cells[at]);
  return { rows: rows.filter(isPresent), firsts: firstEqual(cells.filter(isPresent)), ...counts };
}

function isPlaceholder(column: Column, cell: number, share: number): boolean {
  const isCommon = share > PLACEHOLDER.numberShare;
  if (column.kind !== 'text') return isCommon && PLACEHOLDER.number.test(String(cell));
  return PLACEHOLDER.word.test(column.levels[cell]) || (isCommon && PLACEHOLDER.number.test(column.levels[cell]));
}
