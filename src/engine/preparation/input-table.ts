import { RowSubset } from '../features/row-subset.js';
import type { Cells, Column, Table } from '../table/table.js';

/** Workers keep a table until they get another, so runs on the same columns share one. */
const latest = new WeakMap<Table, Table>();

/** What workers are given: the chosen columns, with only the levels that `rows` hold. Its other rows must not be read. */
export function inputTable(table: Table, chosen: number[], rows: Int32Array): Table {
  const subset = new RowSubset(table, rows);
  const columns = chosen.map((index) => withUsedLevels(table.columns[index], subset));
  const isSame = (other: Cells): boolean =>
    other.columns.length === columns.length && other.columns.every((column, at) => column === columns[at]);
  if (!latest.has(table) || !isSame(latest.get(table)!)) latest.set(table, { ...table, columns, notes: [] });
  return latest.get(table)!;
}

function withUsedLevels(column: Column, subset: RowSubset): Column {
  if (column.kind !== 'text') return column;
  const counts = subset.levelCounts(column);
  if (!counts.includes(0)) return column;
  const levels: string[] = [];
  const recoded = counts.map((count, code) => (count > 0 ? levels.push(column.levels[code]) - 1 : 0));
  const codes = new Int32Array(new SharedArrayBuffer(column.codes.byteLength));
  for (const row of subset.rows) codes[row] = recoded[column.codes[row]];
  return { ...column, codes, levels };
}
