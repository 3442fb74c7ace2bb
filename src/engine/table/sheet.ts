// Finds the table on a sheet, by the rules for the lines of a CSV file.
import { DataError } from '../errors.js';
import { CsvReader } from './csv.js';
import type { SampleRecord } from './delimiter.js';
import { descriptionLinesOf, findStart, type TableStart } from './header.js';
import { LIMITS } from './limits.js';
import type { ReadRequest } from './reader.js';
import { isBlank, usedWidth } from './records.js';
import { RowFilter } from './rows.js';
import type { TypedTable } from './typed-source.js';
import { spell, type Cell } from './values.js';

/** A formula that was saved without its result. */
export const UNCALCULATED = Symbol('uncalculated');

export type SheetCell = Cell | typeof UNCALCULATED;

/** Rows and columns count from 0, and the last ones are included. */
export interface Merge {
  top: number;
  left: number;
  bottom: number;
  right: number;
}

export interface Sheet {
  name: string;
  /** Empty rows and cells are holes. */
  rows: (SheetCell[] | undefined)[];
  merges: Merge[];
}

const HEAD_ROWS = 200;

export function tableOnSheet(sheet: Sheet, request: ReadRequest): TypedTable {
  const { rows } = sheet;
  fillDown(sheet);
  const { left, width } = extentOf(sheet);
  const textsAt = (row: number): string[] => Array.from({ length: width }, (_, at) => textOf(rows[row]?.[left + at]));
  const head: SampleRecord[] = [];
  for (let row = 0; row < rows.length && head.length < HEAD_ROWS; row++) {
    const cells = rows[row] && textsAt(row);
    if (cells && usedWidth(cells) > 0) head.push({ cells, line: row + 1 });
  }
  if (head.length === 0) throw new DataError('empty-file', `The sheet "${sheet.name}" is empty.`);
  const spans = sheet.merges.map((merge) => ({ ...merge, left: merge.left - left, right: merge.right - left }));
  const start = startUnderGroups(head, spans, request);

  const kept: number[] = [];
  let used = usedWidth(start.header ?? []);
  const filter = new RowFilter(start, width, request.keepRows ?? false, (cells, line) => {
    const own = usedWidth(cells);
    used = Math.max(used, own);
    kept.push(own > 0 ? line - 1 : -1);
  });
  // Empty rows are passed on with predictions, unless a stray cell in a far corner makes them countless.
  const blank = Array<string>(request.keepRows && rows.length * width <= LIMITS.cells ? width : 1).fill('');
  for (let row = 0; row < rows.length; row++) filter.push(rows[row] ? textsAt(row) : blank, row + 1);

  const { names, notes } = CsvReader.nameColumns(
    { ...start, width: used, header: start.header?.slice(0, used) ?? null },
    used,
    request,
  );
  const placeOf = (row: number, position: number): string => `Cell ${columnLetters(left + position)}${kept[row] + 1}`;
  return {
    header: start.header?.slice(0, used) ?? names,
    names,
    rowCount: kept.length,
    layout: { header: start.header !== null, firstLine: start.line, ...descriptionLinesOf(start) },
    notes: [...notes, ...filter.notes],
    *pages(position) {
      const cells = kept.map((row, index) => {
        const cell = rows[row]?.[left + position];
        if (cell !== UNCALCULATED) return cell;
        const problem = 'this formula was saved without its result. Open the workbook in a spreadsheet, and save it.';
        throw new DataError('uncalculated-formula', `${placeOf(index, position)}: ${problem}`);
      });
      yield { cells };
    },
    placeOf,
  };
}

function textOf(cell: SheetCell): string {
  if (cell === UNCALCULATED) return '0';
  // An error value is missing, but its row is not empty.
  return cell === null ? '#N/A' : spell(cell);
}

/** A cell that is merged over several rows belongs to each. */
function fillDown({ rows, merges }: Sheet): void {
  for (const { top, left, bottom } of merges) {
    const cell = rows[top]?.[left];
    for (let row = top + 1; row <= bottom && cell !== undefined; row++) {
      const cells = rows[row];
      if (cells) cells[left] = cell;
    }
  }
}

/** The table starts in the first column that a well-filled row uses. A title may start further left. */
function extentOf({ rows }: Sheet): { left: number; width: number } {
  const filled = rows.filter((cells) => cells !== undefined);
  const counts = filled.map((cells) => cells.reduce<number>((sum) => sum + 1, 0));
  const most = counts.reduce((a, b) => Math.max(a, b), 0);
  let [left, right] = [Infinity, 0];
  for (const [at, cells] of filled.entries()) {
    if (counts[at] > most / 2)
      left = Math.min(
        left,
        cells.findIndex((cell) => cell !== undefined),
      );
    right = Math.max(right, cells.length);
  }
  return most > 0 ? { left, width: right - left } : { left: 0, width: 0 };
}

/** Merged cells above the names are headings of groups. They become part of a name only where it repeats. */
function startUnderGroups(head: SampleRecord[], merges: Merge[], { options, like }: ReadRequest): TableStart {
  const mergesOn = (line: number): Merge[] => merges.filter(({ top, bottom }) => top < line && line <= bottom + 1);
  let start = findStart(head, options.header, like, options.headerRows);
  while (options.header !== false) {
    const next = start.titles + 1;
    const own = mergesOn(start.line);
    if (own.length === 0 || next + 1 >= head.length) break;
    const continues = own.some(({ bottom }) => bottom >= start.line);
    const below = findStart(head.slice(next), continues && start.header ? true : undefined, like, options.headerRows);
    if (!below.header || below.titles > 0) break;
    // Where no heading spans columns, the upper row has the names and the lower one their units.
    const hasGroups = own.some(({ left, right }) => right > left);
    if (!hasGroups && start.header) return { ...below, titles: next, header: start.header };
    start = { ...below, titles: next };
  }
  if (!start.header) return start;

  const above = head[start.titles - 1] as SampleRecord | undefined;
  const spread = (cells: string[], line: number): string[] => {
    const all = [...cells];
    for (const { left, right } of mergesOn(line)) if (left >= 0) all.fill(cells[left], left, right + 1);
    return all;
  };
  const names = spread(start.header, start.line);
  const groups = above && mergesOn(above.line).length > 0 ? spread(above.cells, above.line) : [];
  const isTitle = new Set(groups.filter((group) => !isBlank(group))).size === 1;
  const header = names.map((name, at) => {
    const group = groups[at] ?? '';
    if (isBlank(group)) return name;
    if (isBlank(name)) return isTitle ? name : group;
    const repeats = names.some((other, position) => other === name && groups[position] !== group);
    return repeats ? `${group.trim()} ${name.trim()}` : name;
  });
  return { ...start, header };
}

function columnLetters(column: number): string {
  return (column >= 26 ? columnLetters(Math.floor(column / 26) - 1) : '') + String.fromCharCode(65 + (column % 26));
}
