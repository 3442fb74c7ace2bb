import { Stage } from '../kernels/stage.js';
import { numbersAt } from '../table/cells.js';
import type { NumberColumn, Table, TextColumn } from '../table/table.js';
import { compactIfSparse, expandIfDense, isSparse, type Numbers } from '../table/sparsity.js';

/** The kernels need a copy of the whole column, which pays only for more than this share of its rows. */
const STAGED_SHARE = 0.2;

/** The rows of a subset, sorted by level: those of code c lie from `starts[c]` to `starts[c + 1]`. */
interface RowsByLevel {
  column: TextColumn;
  starts: Int32Array;
  rows: Int32Array;
}

/**
 * Reads columns at some rows of a table, sparsely where that pays.
 * What it returns is valid until the thread next reads or measures a column, or starts a solver.
 */
export class RowSubset {
  private readonly dense: Float64Array;
  private readonly entries: Float64Array;
  private readonly entryRows: Int32Array;
  /** One more than the place of each row of the table in the subset, or 0. */
  private places?: Int32Array;
  /** The first entries, by their number. Making these anew would cost more than reading a short column. */
  private readonly views: Required<Numbers>[] = [];
  private byLevel?: RowsByLevel;

  constructor(
    readonly table: Table,
    readonly rows: Int32Array,
  ) {
    this.dense = new Float64Array(rows.length);
    this.entries = new Float64Array(rows.length);
    this.entryRows = new Int32Array(rows.length);
  }

  /** Missing values are NaN. */
  numbers(column: NumberColumn): Numbers {
    const { entries, entryRows } = this;
    const { rows, values, divisor } = column;
    if (!rows) return this.gather(column);
    const places = (this.places ??= this.placeRows());
    let count = 0;
    for (let entry = 0; entry < rows.length; entry++) {
      const place = places[rows[entry]];
      if (place === 0) continue;
      entryRows[count] = place - 1;
      entries[count++] = values[entry] / divisor;
    }
    const read = (this.views[count] ??= { values: entries.subarray(0, count), rows: entryRows.subarray(0, count) });
    return expandIfDense(read, this.dense);
  }

  indicator(column: TextColumn, code: number): Numbers {
    const { starts, rows } = this.sortByLevel(column);
    const own = rows.subarray(starts[code], starts[code + 1]);
    return expandIfDense({ values: this.entries.subarray(0, own.length).fill(1), rows: own }, this.dense);
  }

  levelCounts(column: TextColumn): Int32Array {
    const counts = new Int32Array(column.levels.length);
    for (const row of this.rows) counts[column.codes[row]]++;
    return counts;
  }

  private gather(column: NumberColumn): Numbers {
    const { rows, entryRows } = this;
    const { length } = column.values;
    if (rows.length <= STAGED_SHARE * length) return compactIfSparse(numbersAt(column, rows, this.dense), entryRows);
    const [values, nonZeros] = Stage.for(length).gather(column.values, column.divisor, rows);
    return isSparse(nonZeros, rows.length) ? compactIfSparse(values, entryRows) : { values };
  }

  private placeRows(): Int32Array {
    const places = new Int32Array(this.table.rowCount);
    this.rows.forEach((row, place) => (places[row] = place + 1));
    return places;
  }

  private sortByLevel(column: TextColumn): RowsByLevel {
    if (this.byLevel?.column === column) return this.byLevel;
    const starts = new Int32Array(column.levels.length + 1);
    this.levelCounts(column).forEach((count, code) => (starts[code + 1] = starts[code] + count));
    const next = starts.slice();
    const rows = this.byLevel?.rows ?? new Int32Array(this.rows.length);
    for (let place = 0; place < rows.length; place++) rows[next[column.codes[this.rows[place]]]++] = place;
    return (this.byLevel = { column, starts, rows });
  }
}
