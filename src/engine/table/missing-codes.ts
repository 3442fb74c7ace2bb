import { Arena } from './arena.js';
import { numbersAt } from './cells.js';
import { packColumn } from './pack.js';
import type { Column } from './table.js';

/** The column in which these numbers are missing. */
export function withoutCodes(
  column: Column,
  missingCodes: number[] | undefined,
  rowCount: number,
  arena: Arena = new Arena(),
): Column {
  if (!missingCodes || column.kind !== 'number' || column.style?.missingCodes) return column;
  const { kind, name, values, divisor, rows } = column;
  const style = { ...column.style, missingCodes };
  const isCoded = values.some((value) => missingCodes.includes(value / divisor)) || (rows && missingCodes.includes(0));
  if (!isCoded) return { ...column, style };
  const all = new Int32Array(rowCount).map((_, row) => row);
  const numbers = numbersAt(column, all).map((value) => (missingCodes.includes(value) ? NaN : value));
  return { kind, name, ...packColumn(numbers, all, arena), style };
}
