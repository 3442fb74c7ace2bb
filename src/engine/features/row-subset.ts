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

  levelCounts(column: TextColumn): Int32Array {
    const counts = new Int32Array(column.levels.length);
    for (const row of this.rows) counts[column.codes[row]]++;
    return counts;
  }

  private placeRows(): Int32Array {
    const places = new Int32Array(this.table.rowCount);
    this.rows.forEach((row, place) => (places[row] = place + 1));
    return places;
  }
}
