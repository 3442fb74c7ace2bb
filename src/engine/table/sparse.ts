import type { Arena } from './arena.js';
import { packNumbers } from './pack.js';
import type { NumberColumn } from './table.js';

const BLOCK_VALUES = 1 << 16;

/** Collects the non-zero values of rows, and turns them into columns. */
export class SparseRows {
  valueCount = 0;
  private readonly blocks: { slots: Int32Array; values: Float64Array }[] = [];
  private readonly rowEnds: number[] = [];
  /** Indexes may be hashes, so each gets a slot when it first occurs. */
  private readonly slots = new Map<number, number>();
  /** For each slot, the last row that had it. */
  private readonly lastRows: number[] = [];

  get columnCount(): number {
    return this.slots.size;
  }

  /** False if the row has this index already. */
  add(index: number, value: number): boolean {
    let slot = this.slots.get(index);
    if (slot === undefined) this.slots.set(index, (slot = this.slots.size));
    else if (this.lastRows[slot] === this.rowEnds.length) return false;
    this.lastRows[slot] = this.rowEnds.length;
    if (value === 0) return true;
    const at = this.valueCount++ % BLOCK_VALUES;
    if (at === 0) this.blocks.push({ slots: new Int32Array(BLOCK_VALUES), values: new Float64Array(BLOCK_VALUES) });
    const block = this.blocks[this.blocks.length - 1];
    block.slots[at] = slot;
    block.values[at] = value;
    return true;
  }

  endRow(): void {
    this.rowEnds.push(this.valueCount);
  }

  /** Those that occur, ascending. */
  indexes(): number[] {
    return [...Float64Array.from(this.slots.keys()).sort()];
  }

  /** A column for each name and index. They are views of common buffers. */
  toColumns(indexes: Map<string, number>, arena: Arena): NumberColumn[] {
    const { starts, rows, values } = this.bySlot(arena);
    return Array.from(indexes, ([name, index]): NumberColumn => {
      const slot = this.slots.get(index);
      const [start, end] = slot === undefined ? [0, 0] : [starts[slot], starts[slot + 1]];
      const { values: packed, divisor } = packNumbers(values.subarray(start, end), arena);
      if (end - start === this.rowEnds.length) return { kind: 'number', name, values: packed, divisor };
      return { kind: 'number', name, values: packed, divisor, rows: rows.subarray(start, end) };
    });
  }

  /** A counting sort, which keeps each slot's rows ascending. */
  private bySlot(arena: Arena): { starts: Int32Array; rows: Int32Array; values: Float64Array } {
    const blockOf = (at: number): SparseRows['blocks'][number] => this.blocks[Math.floor(at / BLOCK_VALUES)];
    const starts = new Int32Array(this.slots.size + 1);
    for (let at = 0; at < this.valueCount; at++) starts[blockOf(at).slots[at % BLOCK_VALUES] + 1]++;
    for (let slot = 1; slot < starts.length; slot++) starts[slot] += starts[slot - 1];

    const next = starts.slice();
    const rows = arena.allocate<Int32Array>(Int32Array, this.valueCount);
    const values = new Float64Array(this.valueCount);
    for (let row = 0, at = 0; row < this.rowEnds.length; row++) {
      for (; at < this.rowEnds[row]; at++) {
        const block = blockOf(at);
        const to = next[block.slots[at % BLOCK_VALUES]]++;
        rows[to] = row;
        values[to] = block.values[at % BLOCK_VALUES];
      }
    }
    return { starts, rows, values };
  }
}
