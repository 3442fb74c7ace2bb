import { levelKey } from './cells.js';
import { usualWidth, type SampleRecord } from './delimiter.js';
import { nameKey } from './names.js';
import { MISSING, readCell } from './readings.js';
import { isBlank, usedWidth } from './records.js';
import type { TableShape } from './table.js';

/** Where the table starts among the first records of a file. */
export interface TableStart {
  line: number;
  /** Lines of text above it. */
  titles: number;
  /** A cell for each column, or null without a header. */
  header: string[] | null;
  /** R leaves out the header cell above its row names. */
  headerIsShort: boolean;
  width: number;
  /** The sample's rows of data. */
  body: string[][];
}

const MOST_TITLES = 50;
/** Enough to judge a header by, in a table of any size. */
const ROWS_JUDGED = 20;
const COLUMNS_JUDGED = 200;

export function findStart(records: SampleRecord[], hasHeader: boolean | undefined, like?: TableShape): TableStart {
  const rows = records.map(({ cells }) => cells);
  const { width } = usualWidth(records);
  const named = like && hasHeader !== false ? rowWithNames(rows, like.allNames) : -1;
  const first = named >= 0 ? named : countTitles(rows, width);
  const body = rows.slice(first + 1);
  const headerIsShort = hasHeader !== false && lacksRowNamesCell(rows[first], body);
  const cells = headerIsShort ? ['', ...rows[first]] : rows[first];
  const start = { line: records[first].line, titles: first };
  if (hasHeader ?? (named >= 0 || headerIsShort || looksLikeHeader(cells, body, like?.header ?? true))) {
    return { ...start, header: cells, headerIsShort, width: cells.length, body };
  }
  return { ...start, header: null, headerIsShort: false, width, body: rows.slice(first) };
}

function rowWithNames(rows: string[][], names: string[]): number {
  // A name that is a number proves nothing, as a cell of data may equal it.
  const keys = new Set(names.filter((name) => typeOf(name) === 'word').map(nameKey));
  const matches = rows.slice(0, MOST_TITLES).map((cells) => cells.filter((cell) => keys.has(nameKey(cell))).length);
  const most = Math.max(...matches);
  return most > 0 ? matches.indexOf(most) : -1;
}

/** A title has another width than the table, or is padded to its width by a spreadsheet and followed by the header. */
function countTitles(rows: string[][], width: number): number {
  const filled = (cells: string[]): number => cells.filter((cell) => !isBlank(cell)).length;
  const isHeaderAt = (index: number): boolean => looksLikeHeader(rows[index], rows.slice(index + 1), true);
  let misfits = 0;
  for (const [index, cells] of rows.slice(0, Math.min(MOST_TITLES, rows.length - 1)).entries()) {
    const fits = usedWidth(cells) <= width && cells.length >= width - 1;
    const sparse = filled(cells) <= Math.max(1, Math.min(3, width / 2)) && filled(cells) < width;
    const isLoneName = sparse && usedWidth(cells) === width && filled(cells) === width - 1;
    const isComment = cells[0]?.startsWith('#') && cells.length !== width;
    if (isComment || (sparse && !isLoneName) || (!fits && filled(rows[index + 1]) > 0 && isWordy(rows[index + 1]))) {
      if (misfits === index && (isComment || (cells.length < width && typeOf(cells[0] ?? '') === 'word'))) misfits++;
      continue;
    }
    // A title with commas in it may be nearly as wide as the table.
    if (cells.length < width && isWordy(rows[index + 1]) && hasWordsOverValues(rows, index + 1)) continue;
    return index === misfits || isHeaderAt(index) ? index : misfits;
  }
  const last = rows.length - 1;
  return last < MOST_TITLES && rows[last].length === width && isWordy(rows[last]) && misfits === last
    ? last
    : Math.min(misfits, last);
}

function isWordy(cells: string[]): boolean {
  return judged(cells).every((column) => typeOf(cells[column]) !== 'value');
}

function hasWordsOverValues(rows: string[][], index: number): boolean {
  return judged(rows[index]).some(
    (column) => typeOf(rows[index][column]) === 'word' && holdsValues(rows.slice(index + 1), column),
  );
}

function lacksRowNamesCell(first: string[], body: string[][]): boolean {
  const rows = body.filter((cells) => cells.length === first.length + 1);
  return (
    first.length > 0 &&
    rows.length > body.length / 2 &&
    rows.some((cells) => usedWidth(cells) === cells.length) &&
    isWordy(first) &&
    new Set(rows.map(([name]) => name)).size === rows.length
  );
}

/** `otherwise` is the answer for a table of text alone whose first row is unlike the others. */
function looksLikeHeader(first: string[], rows: string[][], otherwise: boolean): boolean {
  const body = rows.filter((cells) => cells.some((cell, column) => cell !== first[column]));
  const votes = { names: 0, values: 0, newWords: 0, repeatedWords: 0 };
  const numbers: number[] = [];
  for (const column of judged(first)) {
    const type = typeOf(first[column]);
    if (type === 'missing') continue;
    if (type === 'value') {
      votes.values++;
      numbers.push(Number(first[column]));
    } else if (holdsValues(body, column)) votes.names++;
    else if (body.some((cells) => levelKey(cells[column] ?? '') === levelKey(first[column]))) votes.repeatedWords++;
    else votes.newWords++;
  }
  if (votes.values === 0) return votes.names > 0 || (otherwise && votes.newWords > votes.repeatedWords);
  if (votes.repeatedWords > votes.names) return false;
  // Among numbers, a word may as well be a stray value in the first row of data.
  const distinct = new Set(first).size === first.length;
  if (votes.names > 0 && distinct && (votes.names + votes.newWords >= votes.values || ascends(numbers))) return true;
  return (
    otherwise && isNumbering(numbers) && body.every((cells) => !isNumbering(cells.map(Number).filter(Number.isFinite)))
  );
}

/** Dates, which are NaN here, count as ascending. */
function ascends(numbers: number[]): boolean {
  return numbers.every((value, index) => index === 0 || !(value <= numbers[index - 1]));
}

/** Consecutive years, or the 0, 1, 2, … with which pandas names columns. */
function isNumbering(numbers: number[]): boolean {
  const [start] = numbers;
  const enough = start === 0 ? numbers.length >= 4 : start >= 1900 && start <= 2100 && numbers.length >= 3;
  return enough && numbers.slice(0, COLUMNS_JUDGED / 2).every((value, index) => value === start + index);
}

function holdsValues(body: string[][], column: number): boolean {
  const types = body.slice(0, ROWS_JUDGED).map((cells) => typeOf(cells[column] ?? ''));
  const amount = (wanted: string): number => types.filter((type) => type === wanted).length;
  return amount('value') > 3 * amount('word');
}

function typeOf(cell: string): 'missing' | 'value' | 'word' {
  const reading = readCell(cell.trim(), 'number') ?? readCell(cell.trim(), 'date');
  return reading === MISSING ? 'missing' : reading ? 'value' : 'word';
}

/** The indexes of the first and the last columns. */
function judged(cells: string[]): number[] {
  const skipped = Math.max(0, cells.length - COLUMNS_JUDGED);
  return Array.from({ length: cells.length - skipped }, (_, i) => (i < COLUMNS_JUDGED / 2 ? i : i + skipped));
}
