import { UsageError } from '../errors.js';
import { Arena } from './arena.js';
import { groupLevels } from './levels.js';
import { LIMITS } from './limits.js';
import type { Column, Table } from './table.js';

/** A table from values in memory. NaN and the empty string are missing. */
export function tableFromColumns(columns: { name: string; values: ArrayLike<number> | string[] }[]): Table {
  const rowCount = columns[0]?.values.length ?? 0;
  const arena = new Arena();
  const names = new Set<string>();
  const typed = columns.map(({ name, values }): Column => {
    if (values.length !== rowCount) {
      throw new UsageError(`Column "${name}" has ${values.length} values, but the first column has ${rowCount}.`);
    }
    if (names.has(name)) throw new UsageError(`Two columns are named "${name}".`);
    names.add(name);
    return isText(values) ? textColumn(name, values, arena) : numberColumn(name, values, arena);
  });
  return {
    rowCount,
    columns: typed,
    layout: { format: 'csv', delimiter: ',', header: true, firstLine: 1, decimal: '.' },
    notes: [],
  };
}

function isText(values: ArrayLike<number> | string[]): values is string[] {
  return typeof values[0] === 'string';
}

function numberColumn(name: string, numbers: ArrayLike<number>, arena: Arena): Column {
  const values = arena.allocate<Float64Array>(Float64Array, numbers.length);
  values.set(numbers);
  const huge = values.find((value) => Math.abs(value) > LIMITS.magnitude);
  if (huge !== undefined) throw new UsageError(`Column "${name}" holds ${huge}, which is too large to fit.`);
  return { kind: 'number', name, values, divisor: 1 };
}

function textColumn(name: string, texts: string[], arena: Arena): Column {
  const trimmed = texts.map((text) => text.trim());
  const counts = new Map<string, number>();
  for (const text of trimmed) counts.set(text, (counts.get(text) ?? 0) + 1);
  const spellings = [...counts.keys()];
  const grouped = groupLevels(spellings, [...counts.values()], () => false);
  const codeOf = new Map(spellings.map((spelling, index) => [spelling, grouped.codes[index]]));
  const codes = arena.allocate<Int32Array>(Int32Array, texts.length);
  codes.set(trimmed.map((text) => codeOf.get(text)!));
  return { kind: 'text', name, codes, levels: grouped.levels };
}
