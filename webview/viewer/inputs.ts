import { greatest, sum } from 'd3-array';
import type { Model, ModelColumn, ModelFeature } from '../../src/engine/model/model.js';
import { numberLabel } from '../../src/engine/table/cells.js';
import { formatNumber } from '../../src/shared/format.js';

/** A column of the what-if form. */
export interface Input {
  column: ModelColumn;
  /** What stands in until something is typed: the most common level, or the mean. */
  usual: string;
}

/** The columns that have a weight, the most influential first. */
export function inputsOf({ columns, features }: Model): Input[] {
  const byColumn = new Map(columns.map(({ name }): [string, ModelFeature[]] => [name, []]));
  for (const feature of features) byColumn.get(feature.column)!.push(feature);
  return columns
    .map((column) => {
      const own = byColumn.get(column.name)!;
      const size = sum(own, ({ weights, scale }) => scale * sum(weights, Math.abs));
      return { column, own, size };
    })
    .filter(({ own }) => own.some(({ weights }) => weights.some(Boolean)))
    .sort((first, second) => second.size - first.size)
    .map(({ column, own }) => ({ column, usual: usualOf(column, own) }));
}

function usualOf(column: ModelColumn, features: ModelFeature[]): string {
  if (column.kind === 'date') return numberLabel(column, Math.round(column.fill));
  if (column.kind !== 'text') return formatNumber(column.fill);
  // The levels without a feature share the rows that the others leave.
  const shares = new Map(features.map(({ level, mean }) => [level, mean]));
  const rest = (1 - sum(shares.values())) / (column.levels.length - shares.size);
  return greatest(column.levels, (level) => shares.get(level) ?? rest) ?? '';
}
