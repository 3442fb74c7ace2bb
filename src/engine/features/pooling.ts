// A level with a few rows teaches little, and its name may be a person's. So the model keeps neither.
import type { TrainOptions } from '../options.js';
import { levelKey, looseKey } from '../table/cells.js';
import { inputOf, type TextInput } from '../table/input.js';
import { isPersonalDetail } from '../table/personal.js';
import { MISSING_LEVEL, OTHER_LEVEL, type TextColumn } from '../table/table.js';

export const MIN_LEVEL_ROWS = 5;
/** The months are not yet many. */
const MANY_LEVELS = 13;

/**
 * The input of a text column whose levels have these counts, with the rare ones pooled. A pool that is itself rare gets
 * no level, and so takes the column's average effect. What the user included or gave a penalty factor is kept.
 */
export function pooledInput(
  column: TextColumn,
  counts: Int32Array,
  { minLevelRows = MIN_LEVEL_ROWS, include, penaltyFactor }: TrainOptions,
): TextInput {
  const { name, levels } = column;
  const isIncluded = include.some((other) => levelKey(other) === levelKey(name));
  const present = [...counts.keys()].filter((code) => counts[code] > 0 && levels[code] !== MISSING_LEVEL);
  const named = new Set(penaltyFactor.map((factor) => factor.name));
  const isRare = (code: number): boolean =>
    present.length >= MANY_LEVELS && counts[code] < minLevelRows && !named.has(`${name}=${levels[code]}`);
  const pool = isIncluded ? [] : present.filter((code) => isRare(code) || isPersonalDetail(levels[code]));
  if (pool.length === 0) return inputOf(column, counts) as TextInput;

  const kept = counts.slice();
  let pooledRows = 0;
  for (const code of [...pool, ...present.filter((each) => looseKey(levels[each]) === OTHER_LEVEL)]) {
    pooledRows += kept[code];
    kept[code] = 0;
  }
  const input = inputOf(column, kept) as TextInput;
  if (pooledRows < minLevelRows) return input;
  input.levels.splice(input.levels.at(-1) === MISSING_LEVEL ? -1 : Infinity, 0, OTHER_LEVEL);
  return { ...input, pooled: true };
}
