import type { ScannerKernels } from '../kernels/kernels.js';
import { KernelMemory, PAGE } from '../kernels/memory.js';
import { LIMITS } from './limits.js';
import { LONG, NOT_A_NUMBER } from './token-layout.js';
import { spelledValue } from './tokens.js';

/** A lone cell has its own place, so that reading it leaves the line as it is. */
const CELL_LONG = PAGE;
const CELL_CODES = CELL_LONG + 8;
const LINE_ARRAYS = CELL_CODES + 8 * Math.ceil((LIMITS.cellLength + 1) / 8);

/**
 * Finds the cells of an ordinary line, and reads its numbers, without making a string of each.
 * A line that needs CSV's rules, or has another width, is left to the `RecordParser`.
 */
export class Scanner {
  private static shared: Scanner | undefined;
  /** The latest line, with one code for each character. Those past Latin-1 are 0, which no text holds. */
  codes!: Uint8Array;
  starts!: Int32Array;
  ends!: Int32Array;
  /** `NOT_A_NUMBER` where a cell is no plain number. */
  tokens!: Int32Array;
  /** Equal for equal cells. */
  hashes!: Int32Array;
  private longs!: Float64Array;
  private text = '';
  private readonly memory = new KernelMemory();
  private readonly kernels = this.memory.load('scanner') as ScannerKernels;
  private readonly encoder = new TextEncoder();
  private readonly cellCodes: Uint8Array;
  private readonly cellLong: Float64Array;

  /** One serves the thread, so what it found is valid until the next line of any file. */
  static get(): Scanner {
    return (Scanner.shared ??= new Scanner());
  }

  private constructor() {
    this.makeRoom(0, 0);
    this.cellCodes = new Uint8Array(this.memory.buffer, CELL_CODES, LIMITS.cellLength + 1);
    this.cellLong = new Float64Array(this.memory.buffer, CELL_LONG, 1);
  }

  /** Whether the line, given without its end, is ordinary. */
  readLine(text: string, separator: string, width: number): boolean {
    const delimiter = separator.charCodeAt(0);
    if (delimiter > 127 || '-0123456789'.includes(separator)) return false;
    if (text.length + 2 > this.codes.length || width > this.tokens.length) this.makeRoom(width, 2 * text.length);
    const { codes } = this;
    const { read, written } = this.encoder.encodeInto((this.text = text), codes);
    if (read < text.length || written > read) this.encodeByCharacter();
    codes[text.length] = delimiter;
    codes[text.length + 1] = 0;
    // prettier-ignore
    return 0 !== this.kernels.scanLine(codes.byteOffset, text.length, delimiter, width, this.tokens.byteOffset,
      this.starts.byteOffset, this.ends.byteOffset, this.hashes.byteOffset, this.longs.byteOffset);
  }

  cell(position: number): string {
    return this.text.slice(this.starts[position], this.ends[position]);
  }

  /** The value of a cell whose token is `LONG`. The kernel leaves NaN where it cannot tell. */
  longAt(position: number): number {
    return this.longs[position] || spelledValue(this.cell(position));
  }

  /** The token of a lone cell. The value of a long number goes to `long`. */
  readNumber(cell: string, long: Float64Array): number {
    const { cellCodes } = this;
    if (cell.length >= cellCodes.length) return NOT_A_NUMBER;
    for (let at = 0; at < cell.length; at++) {
      const code = cell.charCodeAt(at);
      if (code > 127 || code === 0) return NOT_A_NUMBER;
      cellCodes[at] = code;
    }
    cellCodes[cell.length] = 0;
    const token = this.kernels.numberToken(CELL_CODES, 0, CELL_LONG);
    if (token & LONG) long[0] = this.cellLong[0] || spelledValue(cell);
    return token;
  }

  private encodeByCharacter(): void {
    const { text, codes } = this;
    for (let at = 0; at < text.length; at++) {
      const code = text.charCodeAt(at);
      codes[at] = code > 255 ? 0 : code;
    }
  }

  private makeRoom(cells: number, characters: number): void {
    const width = Math.max(cells, this.tokens?.length ?? 0);
    this.memory.growTo(LINE_ARRAYS + 24 * width + characters + 8);
    const { buffer } = this.memory;
    this.longs = new Float64Array(buffer, LINE_ARRAYS, width);
    [this.tokens, this.starts, this.ends, this.hashes] = [8, 12, 16, 20].map(
      (bytes) => new Int32Array(buffer, LINE_ARRAYS + bytes * width, width),
    );
    this.codes = new Uint8Array(buffer, LINE_ARRAYS + 24 * width, characters + 2);
  }
}
