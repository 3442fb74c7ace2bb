import type { Arena } from './arena.js';
import { packNumbers } from './pack.js';
import type { NumberColumn } from './table.js';

const BLOCK_VALUES = 1 << 16;

/** Collects the non-zero values of rows, and turns them into columns. */
export class SparseRows {
  valueCount = 0;
  private readonly blocks: { indexes: Int32Array; values: Float64Array }[] = [];
  private readonly rowEnds: number[] = [];
  /** For each index, one more than the last row that had it. */
  private lastRows = new Int32Array(1024);
  private largestIndex = 0;

  /** False if the row has this index already. */
  add(index: number, value: number): boolean {
    if (index >= this.lastRows.length) {
      const longer = new Int32Array(index * 2);
      longer.set(this.lastRows);
      this.lastRows = longer;
    }
    if (this.lastRows[index] > this.rowEnds.length) return false;
    this.lastRows[index] = this.rowEnds.length + 1;
    this.largestIndex = Math.max(this.largestIndex, index);
    if (value === 0) return true;
    const at = this.valueCount++ % BLOCK_VALUES;
    if (at === 0) this.blocks.push({ indexes: new Int32Array(BLOCK_VALUES), values: new Float64Array(BLOCK_VALUES) });
    const block = this.blocks[this.blocks.length - 1];
    block.indexes[at] = index;
    block.values[at] = value;
    return true;
  }

  endRow(): void {
    this.rowEnds.push(this.valueCount);
  }

  /** From 1, or from 0 if that occurs, to the largest. */
  indexes(): number[] {
    const first = this.lastRows[0] > 0 ? 0 : 1;
    return Array.from({ length: this.largestIndex + 1 - first }, (_, offset) => first + offset);
  }

  /** A column for each name and index. They are views of common buffers. */
  toColumns(indexes: Map<string, number>, arena: Arena): { columns: NumberColumn[]; valuesLeftOut: number } {
    const { starts, rows, values } = this.byIndex(arena);
    const [noValues, noRows] = [arena.allocate<Float32Array>(Float32Array, 0), rows.subarray(0, 0)];
    let valuesLeftOut = this.valueCount;
    const columns = Array.from(indexes, ([name, index]): NumberColumn => {
      const start = starts[index];
      const end = starts[index + 1];
      if (index > this.largestIndex || start === end)
        return { kind: 'number', name, values: noValues, divisor: 1, rows: noRows };
      valuesLeftOut -= end - start;
      const { values: packed, divisor } = packNumbers(values.subarray(start, end), arena);
      if (end - start === this.rowEnds.length) return { kind: 'number', name, values: packed, divisor };
      return { kind: 'number', name, values: packed, divisor, rows: rows.subarray(start, end) };
    });
    return { columns, valuesLeftOut };
  }

  /** A counting sort, which keeps each index's rows ascending. */
  private byIndex(arena: Arena): { starts: Int32Array; rows: Int32Array; values: Float64Array } {
    const blockOf = (at: number): SparseRows['blocks'][number] => this.blocks[Math.floor(at / BLOCK_VALUES)];
    const starts = new Int32Array(this.largestIndex + 2);
    for (let at = 0; at < this.valueCount; at++) starts[blockOf(at).indexes[at % BLOCK_VALUES] + 1]++;
    for (let index = 1; index < starts.length; index++) starts[index] += starts[index - 1];

    const next = starts.slice();
    const rows = arena.allocate<Int32Array>(Int32Array, this.valueCount);
    const values = new Float64Array(this.valueCount);
    for (let row = 0, at = 0; row < this.rowEnds.length; row++) {
      for (; at < this.rowEnds[row]; at++) {
        const block = blockOf(at);
        const to = next[block.indexes[at % BLOCK_VALUES]]++;
        rows[to] = row;
        values[to] = block.values[at % BLOCK_VALUES];
      }
    }
    return { starts, rows, values };
  }
}
