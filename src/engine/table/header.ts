import { levelKey, looseKey } from './cells.js';
import { usualWidth, type SampleRecord } from './delimiter.js';
import { describesColumns, isImportIds, NO_ANSWER, type ColumnSample } from './descriptions.js';
import { levelsOf, type TableShape } from './input.js';
import { MISSING, readCell } from './readings.js';
import { isBlank, isRule, usedWidth } from './records.js';

/** Where the table starts among the first records of a file. */
export interface TableStart {
  line: number;
  /** Lines of text above it. */
  titles: number;
  /** A cell for each column, or null without a header. */
  header: string[] | null;
  /** R leaves out the header cell above its row names. */
  headerIsShort: boolean;
  /** The rest of the header: rows of units or questions under the names. */
  descriptions: SampleRecord[];
  width: number;
  /** The sample's rows of data. */
  body: string[][];
}

const MOST_TITLES = 100;
const MOST_TITLE_CELLS = 3;
const MOST_DESCRIPTIONS = 3;
/** Enough to judge a header by, in a table of any size. */
const ROWS_JUDGED = 20;
const COLUMNS_JUDGED = 200;
const SENTENCE = /\s\S+\s|[.!]$/;

/** `headerRows` counts the row of names too, and implies a header. */
export function findStart(
  records: SampleRecord[],
  hasHeader: boolean | undefined,
  like?: TableShape,
  headerRows?: number,
): TableStart {
  if (headerRows !== undefined) hasHeader ??= true;
  const rows = records.map(({ cells }) => cells);
  const { width } = usualWidth(records);
  const named = like && hasHeader !== false ? rowWithNames(rows, like) : -1;
  const first = named >= 0 ? named : countTitles(rows, width, hasHeader === true);
  const body = rows.slice(first + 1);
  const headerIsShort = hasHeader !== false && lacksRowNamesCell(rows[first], body);
  const cells = headerIsShort ? ['', ...rows[first]] : rows[first];
  const start = { line: records[first].line, titles: first };
  if (hasHeader ?? (named >= 0 || headerIsShort || looksLikeHeader(cells, body, like?.header ?? true))) {
    const extra = headerRows === undefined ? countDescriptions(cells, body, like) : headerRows - 1;
    const descriptions = records.slice(first + 1, first + 1 + extra);
    return { ...start, header: cells, headerIsShort, descriptions, width: cells.length, body: body.slice(extra) };
  }
  return { ...start, header: null, headerIsShort: false, descriptions: [], width, body: rows.slice(first) };
}

export function descriptionLinesOf({ descriptions }: TableStart): { descriptionLines?: number[] } {
  return descriptions.length > 0 ? { descriptionLines: descriptions.map(({ line }) => line) } : {};
}

/** The record that holds most of the names of `like`, or -1. */
function rowWithNames(rows: string[][], like: TableShape): number {
  const names = new Set(like.allNames.map(looseKey));
  const matches = rows.slice(0, MOST_TITLES).map((cells) => {
    const found = [...new Set(cells.map(looseKey))].filter((key) => names.has(key));
    // A cell of data may equal a name that is a number, so such names count only all together.
    return found.some((key) => typeOf(key) === 'word') || found.length >= like.inputs.length ? found.length : 0;
  });
  const most = Math.max(...matches);
  return most > 0 ? matches.indexOf(most) : -1;
}

/** How many of the rows under the header belong to it. */
function countDescriptions(header: string[], rows: string[][], like?: TableShape): number {
  const top = rows.slice(0, MOST_DESCRIPTIONS);
  const importIds = top.findIndex(isImportIds);
  if (importIds >= 0) return importIds + 1;
  const firstWithValue = top.findIndex((cells) => !isWordy(cells));
  if (firstWithValue === 0) return 0;
  // Files that were joined repeat the whole header.
  const repeat = rows.findIndex((cells) => cells.every((cell, column) => cell === header[column]));
  const inputs = new Map(like?.inputs.map((input) => [looseKey(input.name), input]));
  // A header describes rows, so the last one is data.
  for (let amount = Math.min(firstWithValue < 0 ? top.length : firstWithValue, rows.length - 1); amount > 0; amount--) {
    const body = rows.slice(amount, repeat < 0 ? undefined : repeat);
    const sampleOf = (column: number): ColumnSample => {
      const name = header[column];
      const input = inputs.get(looseKey(name));
      const seen = [...body.map((cells) => cells[column] ?? ''), ...(input ? levelsOf(input) : [])];
      return {
        name,
        holdsValues: input ? input.kind === 'number' || input.kind === 'date' : holdsValues(body, column),
        keys: new Set(seen.map(looseKey)),
      };
    };
    const describes = (cells: string[]): boolean =>
      describesColumns(
        judged(header)
          .filter((column) => typeOf(cells[column] ?? '') === 'word')
          .map((column) => ({ text: cells[column], column: sampleOf(column) })),
      );
    if (top.slice(0, amount).every((cells, row) => describes(cells) || (row < amount - 1 && isRule(cells))))
      return amount;
  }
  return 0;
}

/** The records above the table. */
function countTitles(rows: string[][], width: number, hasHeader: boolean): number {
  const first = rows.slice(0, MOST_TITLES).findIndex((_, index) => !mayBeTitle(rows, index, width));
  if (first > 0 && (hasHeader || looksLikeHeader(rows[first], rows.slice(first + 1), true))) return first;
  // With no header below them, only comments and short lines of text are titles; the rest may be rows with gaps.
  const isText = (cells: string[]): boolean =>
    cells.length < width && (cells[0].startsWith('#') || (isSparse(cells, width) && typeOf(cells[0]) === 'word'));
  return rows.findIndex((cells, index) => index >= first || !isText(cells));
}

function mayBeTitle(rows: string[][], index: number, width: number): boolean {
  const cells = rows[index];
  if (usedWidth(cells) > width || cells.length < width - 1) return true;
  // One cell short is also how R writes a header, and how one looks above rows that end in a separator.
  if (cells.length < width)
    return cells[0].startsWith('#') || (cells.length === 1 && width > 2) || namesValues(rows, index + 1);
  if (groupsNames(rows, index)) return true;
  // A spreadsheet pads a title to the table's width. Two columns with the first unnamed are pandas' index and a name.
  return isSparse(cells, width) && !(width === 2 && isBlank(cells[0]));
}

/** Whether this record has labels that span columns, above one that gives each column a name of its own. */
function groupsNames(rows: string[][], index: number): boolean {
  const [labels, names = [], ...body] = rows.slice(index);
  const columns = judged(names.slice(0, usedWidth(names)));
  const spans = (column: number): boolean =>
    column > 0 && (isBlank(labels[column] ?? '') || labels[column] === labels[column - 1]);
  const isName = (column: number): boolean =>
    typeOf(names[column]) === 'word' &&
    !NO_ANSWER.test(looseKey(names[column])) &&
    names.indexOf(names[column]) === column &&
    body.every((cells) => cells[column] !== names[column]);
  return columns.some(spans) && isWordy(labels) && columns.every(isName) && namesValues(rows, index + 1);
}

function isSparse(cells: string[], width: number): boolean {
  return cells.filter((cell) => !isBlank(cell)).length <= Math.min(MOST_TITLE_CELLS, width / 2);
}

function isWordy(cells: string[]): boolean {
  return judged(cells).every((column) => typeOf(cells[column]) !== 'value');
}

/** Whether this record is all words, some of them above numbers or dates. */
function namesValues(rows: string[][], index: number): boolean {
  const [cells = [], ...body] = rows.slice(index);
  return (
    isWordy(cells) && judged(cells).some((column) => typeOf(cells[column]) === 'word' && holdsValues(body, column))
  );
}

function lacksRowNamesCell(first: string[], body: string[][]): boolean {
  const rows = body.filter((cells) => cells.length === first.length + 1);
  return (
    rows.length > body.length / 2 &&
    rows.some((cells) => usedWidth(cells) === cells.length) &&
    isWordy(first) &&
    new Set(rows.map(([name]) => name)).size === rows.length
  );
}

/** `otherwise` is the answer for a table of text alone whose first row is unlike the others. */
function looksLikeHeader(first: string[], rows: string[][], otherwise: boolean): boolean {
  const body = rows.filter((cells) => cells.some((cell, column) => cell !== first[column]));
  const votes = { names: 0, values: 0, newWords: 0, repeatedWords: 0, sentences: 0 };
  const numbers: number[] = [];
  for (const column of judged(first)) {
    const type = typeOf(first[column]);
    if (type === 'missing') continue;
    if (type === 'value') {
      votes.values++;
      numbers.push(Number(first[column]));
    } else if (holdsValues(body, column)) votes.names++;
    else if (body.some((cells) => levelKey(cells[column] ?? '') === levelKey(first[column]))) votes.repeatedWords++;
    else if (SENTENCE.test(first[column].trim())) votes.sentences++;
    else votes.newWords++;
  }
  // A sentence may be a survey's question, but beside a label that other rows have too it is a message.
  if (votes.repeatedWords === 0 || votes.names > 0) votes.newWords += votes.sentences;
  if (votes.values === 0) return votes.names > 0 || (otherwise && votes.newWords >= Math.max(1, votes.repeatedWords));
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
