import { csvLine } from '../../src/engine/table/write.js';
import type { Coefficient } from '../../src/shared/coefficients.js';
import type { CoefficientColumn } from './coefficient-columns.js';

/** Without a column, the sort is by name. */
interface Sort {
  column?: Pick<CoefficientColumn, 'value' | 'bySize'>;
  descending: boolean;
}

const byName = new Intl.Collator('en', { numeric: true });

/** Cells with no value come last in either direction. */
export function sortRows(rows: readonly Coefficient[], { column, descending }: Sort): Coefficient[] {
  const sign = descending ? -1 : 1;
  if (!column) return rows.toSorted((a, b) => sign * byName.compare(a.name, b.name));
  const keys = Float64Array.from(rows, (row) => {
    const value = column.value(row);
    return Number.isNaN(value) ? Infinity : sign * (column.bySize ? Math.abs(value) : value);
  });
  const order = Array.from(rows.keys()).sort((a, b) => keys[a] - keys[b] || a - b);
  return order.map((index) => rows[index]);
}

export function filterRows(rows: readonly Coefficient[], text: string, hideZeros: boolean): Coefficient[] {
  const wanted = text.trim().toLowerCase();
  return rows.filter((row) => !(hideZeros && row.weight === 0) && (!wanted || row.name.toLowerCase().includes(wanted)));
}

export function againstOf({ ratio }: Coefficient): string {
  return ratio.isReference ? '(reference)' : (ratio.against ?? '');
}

/** Tab-separated and at full precision, to paste into a spreadsheet. */
export function rowsAsText(
  rows: readonly Coefficient[],
  columns: readonly Pick<CoefficientColumn, 'title' | 'value'>[],
): string {
  const hasLevels = rows.some(againstOf);
  const lines = rows.map((row) => [
    row.name,
    ...columns.map(({ value }) => value(row)).map((value) => (Number.isNaN(value) ? '' : value)),
    ...(hasLevels ? [againstOf(row)] : []),
  ]);
  return [['Feature', ...columns.map(({ title }) => title), ...(hasLevels ? ['Against'] : [])], ...lines]
    .map((cells) => csvLine(cells, '\t'))
    .join('\n');
}
