// Chooses the sheet of a workbook that holds the table.
import { DataError } from '../errors.js';
import { listNames, type Note } from '../notes.js';
import { matchingColumns } from './names.js';
import type { ReadRequest } from './reader.js';
import { tableOnSheet, type Sheet } from './sheet.js';
import type { TypedTable } from './typed-source.js';

export interface Workbook {
  sheets: { name: string; isHidden: boolean }[];
  read: (name: string) => Promise<Sheet>;
}

/** A table is the workbook's own if it has this many times the cells of any other. */
const CLEAR_LEAD = 2;

interface Candidate {
  name: string;
  cells: number;
  /** It has the columns that are looked for, if any are. */
  fits: boolean;
}

/** `likelySheet` is read if there is one of that name, and the options name none. */
export async function tableInWorkbook(book: Workbook, request: ReadRequest, likelySheet?: string): Promise<TypedTable> {
  const sheets = book.sheets.map(({ name }) => name);
  const given = request.options.sheet ?? sheets.find((name) => name === likelySheet);
  const { name, table, notes } =
    given === undefined ? await detected(book, request) : await named(book, given, request);
  return {
    ...table,
    layout: { ...table.layout, container: 'workbook', ...(sheets.length > 1 && { sheet: name, sheets }) },
    notes: [...notes, ...table.notes],
  };
}

interface Chosen {
  name: string;
  table: TypedTable;
  notes: Note[];
}

async function named(book: Workbook, given: string, request: ReadRequest): Promise<Chosen> {
  const sheets = book.sheets.map(({ name }) => name);
  // Excel allows no two names that differ in letter case alone.
  const name = sheets.find((sheet) => sheet.toLowerCase() === given.toLowerCase());
  if (name === undefined) {
    throw new DataError('choose-sheet', `The workbook has no sheet "${given}". It has ${listNames(sheets)}.`);
  }
  return { name, table: tableOnSheet(await book.read(name), request), notes: [] };
}

async function detected(book: Workbook, request: ReadRequest): Promise<Chosen> {
  const candidates: Candidate[] = [];
  const byMerit = (a: Candidate, b: Candidate): number => Number(b.fits) - Number(a.fits) || b.cells - a.cells;
  let best: TypedTable | DataError | undefined;
  for (const { name } of book.sheets.filter(({ isHidden }) => !isHidden)) {
    const sheet = await book.read(name);
    const cells = sheet.rows.reduce((sum, row) => row!.reduce<number>((total) => total + 1, sum), 0);
    if (cells === 0) continue;
    const table = attempt(sheet, request);
    candidates.push({ name, cells, fits: !(table instanceof DataError) });
    if (candidates.sort(byMerit)[0].name === name) best = table;
  }
  if (!best) throw new DataError('empty-file', 'The workbook is empty.');
  if (best instanceof DataError) throw best;
  const [first, ...others] = candidates.filter(({ fits }) => fits);
  // Of two sheets with a model's columns, the larger is as likely as not the one that it was trained on.
  const rivals = others.filter(({ cells }) => request.like || CLEAR_LEAD * cells > first.cells);
  if (rivals.length > 0) {
    const names = listNames([first, ...rivals].map(({ name }) => name));
    throw new DataError('choose-sheet', `The sheets ${names} each hold a table. Choose one (--sheet).`);
  }
  const message = `Read the sheet "${first.name}", which is the largest, and not ${listNames(others.map(({ name }) => name))}. Choose another with --sheet.`;
  return { name: first.name, table: best, notes: others.length > 0 ? [{ code: 'sheet-chosen', message }] : [] };
}

/** The sheet's table, or why it is not the one looked for. */
function attempt(sheet: Sheet, request: ReadRequest): TypedTable | DataError {
  try {
    const table = tableOnSheet(sheet, request);
    if (request.like) matchingColumns(table.names, request.like);
    return table;
  } catch (error) {
    if (error instanceof DataError) return error;
    throw error;
  }
}
