import type { Scanner } from './scanner.js';

const SLOT_BITS = 11;
const LONGEST = 64;

/** Recognizes a column's frequent words in a line, without cutting them out. Each slot keeps the latest word. */
export class RecentWords {
  private readonly codes = new Uint8Array(LONGEST << SLOT_BITS);
  private readonly lengths = new Int32Array(1 << SLOT_BITS);
  private readonly columns = new Int32Array(1 << SLOT_BITS).fill(-1);
  private readonly indexes = new Int32Array(1 << SLOT_BITS);

  /** The index that was kept with this cell's text, or -1. */
  find(line: Scanner, position: number, column: number): number {
    const slot = slotOf(line, position, column);
    const start = line.starts[position];
    const length = line.ends[position] - start;
    if (this.columns[slot] !== column || this.lengths[slot] !== length) return -1;
    const [kept, seen] = [this.codes, line.codes];
    for (let at = 0; at < length; at++) if (kept[slot * LONGEST + at] !== seen[start + at]) return -1;
    return this.indexes[slot];
  }

  keep(line: Scanner, position: number, column: number, index: number): void {
    const slot = slotOf(line, position, column);
    const start = line.starts[position];
    const length = line.ends[position] - start;
    this.columns[slot] = -1;
    if (length > LONGEST) return;
    // A code of 0 stands for many characters.
    for (let at = 0; at < length; at++) if (!(this.codes[slot * LONGEST + at] = line.codes[start + at])) return;
    this.lengths[slot] = length;
    this.columns[slot] = column;
    this.indexes[slot] = index;
  }
}

function slotOf({ hashes }: Scanner, position: number, column: number): number {
  return Math.imul(hashes[position] ^ Math.imul(column, 0x85ebca6b), 0x9e3779b1) >>> (32 - SLOT_BITS);
}
