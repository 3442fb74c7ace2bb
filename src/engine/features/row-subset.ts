import { seededRandom } from '../random.js';
import type { ColumnBuffer } from '../table/column-buffer.js';
import type { Numbers } from '../table/sparsity.js';
import type { Cells, NumberColumn, TextColumn } from '../table/table.js';

/** Reads columns at some rows of a table, sparsely where that pays. */
export class RowSubset {
  /** One more than the place of each row of the table in the subset, or 0. */
  private places?: Int32Array;

  constructor(
    readonly table: Cells,
    readonly rows: Int32Array,
  ) {}

  /** Missing values are NaN. */
  numbers(column: NumberColumn, buffer: ColumnBuffer): Numbers {
    const { rows, values, divisor } = column;
    if (!rows) return buffer.gather(column, this.rows);
    const places = (this.places ??= this.placeRows());
    const { values: entries, rows: entryRows } = buffer;
    let count = 0;
    for (let entry = 0; entry < rows.length; entry++) {
      const place = places[rows[entry]];
      if (place === 0) continue;
      entryRows[count] = place - 1;
      entries[count++] = values[entry] / divisor;
    }
    return buffer.entries(count);
  }

  /** 1 at some rows of the table, which ascend. */
  marks(marked: Int32Array, buffer: ColumnBuffer): Numbers {
    const places = (this.places ??= this.placeRows());
    let count = 0;
    for (let at = 0; at < marked.length; at++)
      if (places[marked[at]] > 0) buffer.rows[count++] = places[marked[at]] - 1;
    buffer.values.fill(1, 0, count);
    return buffer.entries(count);
  }

  /** At most this many of the rows, spread evenly but without a period that the file might share. */
  sample(most: number): RowSubset {
    const { table, rows } = this;
    if (rows.length <= most) return this;
    const [step, random] = [rows.length / most, seededRandom(0)];
    const placeOf = (at: number): number => Math.floor(at * step) + Math.floor(random() * Math.floor(step));
    return new RowSubset(
      table,
      Int32Array.from({ length: most }, (_, at) => rows[placeOf(at)]),
    );
  }

  levelCounts(column: TextColumn): Int32Array {
    const counts = new Int32Array(column.levels.length);
    const [{ rows }, { codes }] = [this, column];
    for (let at = 0; at < rows.length; at++) counts[codes[rows[at]]]++;
    return counts;
  }

  private placeRows(): Int32Array {
    const places = new Int32Array(this.table.rowCount);
    this.rows.forEach((row, place) => (places[row] = place + 1));
    return places;
  }
}
