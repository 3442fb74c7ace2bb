import { greatest, rollup, sum } from 'd3-array';
import type { Model } from '../../src/engine/model/model.js';
import { featuresOf, neededInputs, type ModelFeature } from '../../src/engine/model/weights.js';
import { spellValue, type Input } from '../../src/engine/table/input.js';

/** A line of the what-if form. */
export interface Field {
  input: Input;
  /** What stands in until something is typed: the most common level, or the mean. */
  usual: string;
}

/** The inputs that move the score, the most influential first. */
export function fieldsOf(model: Model): Field[] {
  const byColumn = rollup(
    featuresOf(model),
    (own) => ({ own, size: sum(own, ({ weights, scale }) => scale * sum(weights, Math.abs)) }),
    ({ column }) => column,
  );
  const of = ({ name }: Input): { own: ModelFeature[]; size: number } => byColumn.get(name) ?? { own: [], size: 0 };
  return neededInputs(model)
    .sort((first, second) => of(second).size - of(first).size)
    .map((input) => ({ input, usual: usualOf(input, of(input).own) }));
}

function usualOf(input: Input, features: ModelFeature[]): string {
  if (input.kind !== 'text') {
    const mean = features[0]?.mean ?? NaN;
    if (input.kind === 'time') return spellValue(input, Math.round(60 * mean) / 60);
    return spellValue(input, input.kind === 'date' ? Math.round(mean) : Number(mean.toPrecision(3)));
  }
  // The levels without a feature share the rows that the others leave.
  const shares = new Map(features.map(({ level, mean }) => [level, mean]));
  const rest = (1 - sum(shares.values())) / (input.levels.length - shares.size);
  return greatest(input.levels, (level) => shares.get(level) ?? rest) ?? '';
}
