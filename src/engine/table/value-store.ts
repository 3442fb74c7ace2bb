/// <reference lib="es2024.arraybuffer" />
import { LIMITS } from './limits.js';
import type { Wanted } from './names.js';
import { pastLimit } from './problems.js';
import { CellStore, tokenBytes, type Tokens } from './store.js';
import type { NumberColumn, Reading } from './table.js';
import { ANY_PLACES, LONG, PAYLOAD_SHIFT, PLACES, WORD } from './token-layout.js';
import { POWERS_OF_TEN } from './tokens.js';
import { daysOf, Percentage, spell, type Cell, type Page } from './values.js';

const LARGEST_PAYLOAD = 2 ** (31 - PAYLOAD_SHIFT) - 1;
/** Each change of the buffer's size costs a call to the system. */
const RESIZE_BYTES = 1 << 18;

/** The words that stand for typed values, by their index. */
type Known = Map<number, { kind: NumberColumn['kind']; reading: Reading }>;

/** Collects typed cells, one column after another, as the tokens that their text would give. */
export class ValueStore extends CellStore {
  override readonly spelledForms: Int32Array;
  private readonly known: (Known | undefined)[] = [];
  private readonly buffer: ArrayBuffer;
  /** Where each column starts. Its tokens are followed by its long numbers, if it has any. */
  private readonly offsets = [0];
  private readonly current: Tokens;
  private column = 0;
  // The rest is about the unfinished column.
  private row = 0;
  private hasLong = false;
  /** The most decimal places so far. */
  private places = 0;
  /** The tokens of its dates and booleans. */
  private readonly spelled = new Map<number | boolean, number>();
  /** The token of each entry of its latest dictionary, and then of a missing cell. `LONG` stands for none. */
  private looked?: { dictionary: ArrayLike<Cell>; tokens: Int32Array };

  /** @param firstRow The number of its first row in the table, which stands in for a line. */
  constructor(
    columns: Wanted[],
    rowCount: number,
    private readonly firstRow: number,
  ) {
    super(columns);
    if (rowCount > LIMITS.rows) throw pastLimit('rows');
    if (rowCount * columns.length > LIMITS.cells) throw pastLimit('cells');
    this.rowCount = rowCount;
    this.spelledForms = new Int32Array(columns.length);
    this.buffer = new ArrayBuffer(0, { maxByteLength: columns.length * (tokenBytes(rowCount) + 8 * rowCount) });
    this.current = { tokens: new Int32Array(rowCount), longs: new Float64Array(rowCount) };
  }

  /** Adds the next cells of the unfinished column. */
  addPage({ cells, indexes }: Page): void {
    if (indexes) this.addIndexed(cells, indexes);
    else for (let at = 0; at < cells.length; at++) this.addCell(cells[at]);
  }

  endColumn(): void {
    const { buffer, rowCount, current } = this;
    const start = this.offsets[this.column];
    const longsAt = start + tokenBytes(rowCount);
    const end = longsAt + (this.hasLong ? 8 * rowCount : 0);
    if (end > buffer.byteLength) buffer.resize(Math.min(end + RESIZE_BYTES, buffer.maxByteLength));
    new Int32Array(buffer, start, rowCount).set(current.tokens);
    if (this.hasLong) new Float64Array(buffer, longsAt, rowCount).set(current.longs);
    this.offsets.push(end);
    this.column++;
    this.row = this.places = 0;
    this.hasLong = false;
    this.spelled.clear();
    this.looked = undefined;
  }

  override read(column: number): Tokens {
    const { buffer, offsets, rowCount, current } = this;
    const longsAt = offsets[column] + tokenBytes(rowCount);
    current.tokens.set(new Int32Array(buffer, offsets[column], rowCount));
    if (offsets[column + 1] > longsAt) current.longs.set(new Float64Array(buffer, longsAt, rowCount));
    return current;
  }

  override release(column: number): void {
    super.release(column);
    this.known[column] = undefined;
    const start = this.offsets[column];
    if (column === 0 || this.buffer.byteLength - start >= RESIZE_BYTES) this.buffer.resize(start);
  }

  override lineOf(row: number): number {
    return this.firstRow + row;
  }

  override knownReading(column: number, word: number, kind: NumberColumn['kind']): Reading | undefined {
    const known = this.known[column]?.get(word);
    return known?.kind === kind ? known.reading : undefined;
  }

  /** An entry of the dictionary is looked at once, however many rows hold it. */
  private addIndexed(dictionary: ArrayLike<Cell>, indexes: ArrayLike<number | null>): void {
    if (this.looked?.dictionary !== dictionary) {
      this.looked = { dictionary, tokens: new Int32Array(dictionary.length + 1).fill(LONG) };
    }
    const entries = this.looked.tokens;
    const [{ tokens }, first, missing] = [this.current, this.row, dictionary.length];
    for (let at = 0; at < indexes.length; at++) {
      const index = indexes[at] ?? missing;
      const token = entries[index] ?? LONG;
      if (!(token & LONG) && (token & PLACES) !== WORD) tokens[first + at] = token;
      else {
        this.row = first + at;
        entries[index] = token & LONG ? this.addCell(dictionary[index]) : this.repeat(token);
      }
    }
    this.row = first + indexes.length;
  }

  /** Returns its token. */
  private addCell(cell: Cell): number {
    let token: number;
    if (typeof cell === 'number' && !this.isText[this.column] && Math.abs(cell) <= LIMITS.magnitude) {
      token = numberToken(cell, this.places);
      if (token & LONG) this.current.longs[this.row] = cell;
      else this.places = Math.max(this.places, token & PLACES);
    } else {
      const key = cell instanceof Date ? +cell : typeof cell === 'boolean' ? cell : undefined;
      const earlier = key === undefined ? key : this.spelled.get(key);
      if (earlier !== undefined) return this.repeat(earlier);
      token = this.otherToken(cell, this.column, this.firstRow + this.row);
      if (token & LONG) this.current.longs[this.row] = this.long[0];
      else if (key !== undefined) this.spelled.set(key, token);
    }
    if (token & LONG) this.hasLong = true;
    this.forms[this.column] |= 1 << (token & (LONG - 1));
    return (this.current.tokens[this.row++] = token);
  }

  /** Adds a token that the column holds already. */
  private repeat(token: number): number {
    if ((token & PLACES) === WORD) this.words[this.column]!.counts[token >> PAYLOAD_SHIFT]++;
    return (this.current.tokens[this.row++] = token);
  }

  /** A date or a percentage is a word, in case its column is one of categories, and keeps its value beside it. */
  private otherToken(cell: Cell, column: number, line: number): number {
    const text = spell(cell);
    const token = this.tokenOf(text, column, line);
    if ((token & PLACES) !== WORD) this.spelledForms[column] |= 1 << (token & (LONG - 1));
    else if (text !== '' && (cell instanceof Date || cell instanceof Percentage)) {
      const known = (this.known[column] ??= new Map());
      const word = token >> PAYLOAD_SHIFT;
      if (!known.has(word)) known.set(word, meaningOf(cell));
    }
    return token;
  }
}

function meaningOf(cell: Date | Percentage): { kind: NumberColumn['kind']; reading: Reading } {
  if (cell instanceof Date) return { kind: 'date', reading: { values: [daysOf(cell), daysOf(cell)] } };
  return { kind: 'number', reading: { values: [cell.share, cell.share], unit: '%' } };
}

/** The token of a number's shortest spelling. It is quickest if that has `likelyPlaces`. */
function numberToken(value: number, likelyPlaces: number): number {
  let places = likelyPlaces;
  if (!fits(value, places)) {
    const size = Math.abs(value);
    for (places = 0; places + 1 < ANY_PLACES && size * POWERS_OF_TEN[places + 1] <= LARGEST_PAYLOAD;) places++;
    if (!fits(value, places)) return LONG | (Number.isInteger(value) ? 0 : ANY_PLACES);
  }
  let digits = Math.floor(value * POWERS_OF_TEN[places] + 0.5) | 0;
  for (; places > 0 && digits % 10 === 0; places--) digits = (digits / 10) | 0;
  return (digits << PAYLOAD_SHIFT) | places;
}

function fits(value: number, places: number): boolean {
  const digits = Math.floor(value * POWERS_OF_TEN[places] + 0.5);
  return digits / POWERS_OF_TEN[places] === value && Math.abs(digits) <= LARGEST_PAYLOAD;
}
