/// <reference lib="es2024.arraybuffer" />
import { unescaped } from './cells.js';
import { LIMITS } from './limits.js';
import type { Wanted } from './names.js';
import { pastLimit } from './problems.js';
import { RecentWords } from './recent-words.js';
import { Scanner } from './scanner.js';
import type { NumberColumn, Reading } from './table.js';
import { LONG, NOT_A_NUMBER, PAYLOAD_SHIFT, PLACES, WORD } from './token-layout.js';
import { otherDecimalToken } from './tokens.js';

const BLOCK_CELLS = 1 << 18;
/** A wide table gets larger blocks, up to this, so that a column's part of one is worth copying. */
const MOST_BLOCK_CELLS = 1 << 21;
const USEFUL_BLOCK_ROWS = 256;
const MOST_BLOCK_ROWS = 1 << 14;

/** The cells of a column that are not plain numbers. */
export interface Words {
  texts: string[];
  counts: number[];
  indexes: Map<string, number>;
}

/** One column's tokens. `longs` is filled at the rows of `LONG` tokens. */
export interface Tokens {
  tokens: Int32Array;
  longs: Float64Array;
}

/** Some rows, column after column, so that shrinking the buffer gives the last column's memory back at once. */
interface Block {
  rows: number;
  buffer: ArrayBuffer;
  /** Where each column starts. Its tokens are followed by its long numbers, if it has any in these rows. */
  offsets: Int32Array;
  lines: Int32Array;
}

/** Collects rows as tokens, in blocks, so that it grows without copying. */
export class CellStore {
  rowCount = 0;
  readonly words: (Words | undefined)[];
  /** For each column, a bit for each form of token that it holds. */
  readonly forms: Int32Array;
  /** Those of the cells that came as text, and so show how the file writes numbers. */
  readonly spelledForms: Int32Array;
  /** The column that each cell of a row goes to, or -1. */
  private readonly columnAt: Int32Array;
  protected readonly isText: Uint8Array;
  private readonly blocks: Block[] = [];
  private readonly blockRows: number;
  private readonly tokens: Int32Array;
  private readonly longs: Float64Array;
  private readonly hasLongs: Uint8Array;
  private readonly lines: Int32Array;
  private readonly recent = new RecentWords();
  private readonly scanner = Scanner.get();
  /** The value of the latest `LONG` token. */
  protected readonly long = new Float64Array(1);
  private filled = 0;
  private wordCount = 0;
  private wordLength = 0;
  private gathered?: Tokens;

  constructor(readonly columns: Wanted[]) {
    const width = columns.length;
    const rows = Math.min(Math.max(BLOCK_CELLS / width, USEFUL_BLOCK_ROWS), MOST_BLOCK_CELLS / width, MOST_BLOCK_ROWS);
    // An odd count keeps the columns from competing for the same lines of the cache.
    this.blockRows = rows | 1;
    this.words = columns.map(() => undefined);
    this.spelledForms = this.forms = new Int32Array(width);
    this.columnAt = new Int32Array(columns.reduce((end, { position }) => Math.max(end, position + 1), 0)).fill(-1);
    columns.forEach(({ position }, column) => (this.columnAt[position] = column));
    this.isText = Uint8Array.from(columns, ({ kind }) => Number(kind !== undefined && kind !== 'number'));
    this.tokens = new Int32Array(width * this.blockRows);
    this.longs = new Float64Array(width * this.blockRows);
    this.hasLongs = new Uint8Array(width);
    this.lines = new Int32Array(this.blockRows);
  }

  add(cells: readonly string[], line: number): void {
    const { columnAt } = this;
    this.startRow(line);
    for (let position = 0; position < columnAt.length; position++) {
      const column = columnAt[position];
      if (column >= 0) this.put(column, this.tokenOf(cells[position], column, line));
    }
    if (++this.filled === this.blockRows) this.seal();
  }

  /** Adds the line that the scanner has just read. */
  addScanned(line: number): void {
    const { columnAt, isText, scanner } = this;
    const { tokens } = scanner;
    this.startRow(line);
    for (let position = 0; position < columnAt.length; position++) {
      const column = columnAt[position];
      if (column < 0) continue;
      let token = tokens[position];
      if (token === NOT_A_NUMBER || isText[column]) token = this.recentToken(position, column, line);
      else if (token & LONG) this.long[0] = scanner.longAt(position);
      this.put(column, token);
    }
    if (++this.filled === this.blockRows) this.seal();
  }

  /** Valid until the next call. */
  read(column: number): Tokens {
    if (this.filled > 0) this.seal();
    this.gathered ??= { tokens: new Int32Array(this.rowCount), longs: new Float64Array(this.rowCount) };
    let row = 0;
    for (const { rows, buffer, offsets } of this.blocks) {
      const longsAt = offsets[column] + tokenBytes(rows);
      this.gathered.tokens.set(new Int32Array(buffer, offsets[column], rows), row);
      if (offsets[column + 1] > longsAt) this.gathered.longs.set(new Float64Array(buffer, longsAt, rows), row);
      row += rows;
    }
    return this.gathered;
  }

  /** Frees this column and all after it. */
  release(column: number): void {
    this.words[column] = undefined;
    for (const { buffer, offsets } of this.blocks) {
      // Memory goes back by the page, and each request costs a call to the system.
      if (column === 0 || buffer.byteLength - offsets[column] >= 1 << 16) buffer.resize(offsets[column]);
    }
  }

  lineOf(row: number): number {
    return this.blocks[Math.floor(row / this.blockRows)].lines[row % this.blockRows];
  }

  /** The value of a word that needs no reading as this kind. Text has none. */
  knownReading(_column: number, _word: number, _kind: NumberColumn['kind']): Reading | undefined {
    return undefined;
  }

  /** Counts one use of a word, and returns its index. */
  countWord(text: string, column: number, line: number): number {
    const index = this.words[column]?.indexes.get(text) ?? this.addWord(text, column, line);
    this.words[column]!.counts[index]++;
    return index;
  }

  private startRow(line: number): void {
    if (++this.rowCount > LIMITS.rows) throw pastLimit('rows', { line });
    if (this.rowCount * this.columns.length > LIMITS.cells) throw pastLimit('cells', { line });
    this.lines[this.filled] = line;
  }

  private put(column: number, token: number): void {
    const at = column * this.blockRows + this.filled;
    this.tokens[at] = token;
    this.forms[column] |= 1 << (token & (LONG - 1));
    if (token & LONG) {
      this.longs[at] = this.long[0];
      this.hasLongs[column] = 1;
    }
  }

  private recentToken(position: number, column: number, line: number): number {
    const { scanner } = this;
    const index = this.recent.find(scanner, position, column);
    if (index >= 0) {
      this.words[column]!.counts[index]++;
      return (index << PAYLOAD_SHIFT) | WORD;
    }
    const token = this.tokenOf(scanner.cell(position), column, line);
    if ((token & PLACES) === WORD) this.recent.keep(scanner, position, column, token >> PAYLOAD_SHIFT);
    return token;
  }

  protected tokenOf(cell: string, column: number, line: number): number {
    const text = unescaped(cell).trim();
    // Letters come after the digits and signs, and no number starts with one.
    if (!this.isText[column] && text.charCodeAt(0) <= 57) {
      let token = this.scanner.readNumber(text, this.long);
      if (token === NOT_A_NUMBER) token = otherDecimalToken(text, this.long);
      if (token !== NOT_A_NUMBER) return token;
    }
    return (this.countWord(text, column, line) << PAYLOAD_SHIFT) | WORD;
  }

  private addWord(text: string, column: number, line: number): number {
    const place = { line, column: this.columns[column].position + 1 };
    if (text.length > LIMITS.cellLength) throw pastLimit('cellLength', place);
    if (++this.wordCount > LIMITS.levels) throw pastLimit('levels', place);
    if ((this.wordLength += text.length) > LIMITS.textLength) throw pastLimit('textLength', place);
    const words: Words = (this.words[column] ??= { texts: [], counts: [], indexes: new Map() });
    // A slice keeps alive all the text that it was cut from; this makes a copy.
    const copy = ` ${text}`.slice(1);
    words.indexes.set(copy, words.texts.length);
    words.counts.push(0);
    return words.texts.push(copy) - 1;
  }

  private seal(): void {
    const { filled: rows, hasLongs } = this;
    const offsets = new Int32Array(hasLongs.length + 1);
    for (let column = 0; column < hasLongs.length; column++) {
      offsets[column + 1] = offsets[column] + tokenBytes(rows) + hasLongs[column] * rows * 8;
    }
    const bytes = offsets[hasLongs.length];
    const buffer = new ArrayBuffer(bytes, { maxByteLength: bytes });
    const tokens = new Int32Array(buffer, 0, bytes / 4);
    const longs = new Float64Array(buffer, 0, bytes / 8);
    for (let column = 0, at = 0; column < hasLongs.length; column++, at += this.blockRows) {
      tokens.set(this.tokens.subarray(at, at + rows), offsets[column] / 4);
      if (hasLongs[column]) longs.set(this.longs.subarray(at, at + rows), (offsets[column] + tokenBytes(rows)) / 8);
    }
    this.blocks.push({ rows, buffer, offsets, lines: this.lines.slice(0, rows) });
    hasLongs.fill(0);
    this.filled = 0;
  }
}

/** Rounded up, so that the doubles after them are aligned. */
export function tokenBytes(rows: number): number {
  return Math.ceil(rows / 2) * 8;
}
