import { looseKey } from './cells.js';
import { MISSING_LEVEL } from './table.js';

export interface Levels {
  levels: string[];
  /** The level of each spelling. */
  codes: Int32Array;
  /** A pair of spellings that became one level, if there is one. */
  merged?: [string, string];
}

/**
 * Groups distinct, trimmed spellings into sorted levels. A level is shown in its commonest spelling, so nothing depends
 * on the order of the rows.
 */
export function groupLevels(
  spellings: readonly string[],
  counts: ArrayLike<number>,
  isMissing: (key: string) => boolean,
): Levels {
  const keys = spellings.map(looseKey).map((key) => (isMissing(key) ? MISSING_LEVEL : key));
  const order = keys.map((_, index) => index);
  order.sort((a, b) => compare(keys[a], keys[b]) || counts[b] - counts[a] || compare(spellings[a], spellings[b]));

  const result: Levels = { levels: [], codes: new Int32Array(spellings.length) };
  let previous: string | undefined;
  for (const index of order) {
    const key = keys[index];
    if (key !== previous) result.levels.push(key === MISSING_LEVEL ? key : spellings[index]);
    else if (key !== MISSING_LEVEL) result.merged ??= [result.levels[result.levels.length - 1], spellings[index]];
    result.codes[index] = result.levels.length - 1;
    previous = key;
  }
  return result;
}

function compare(a: string, b: string): number {
  return a === b ? 0 : a < b ? -1 : 1;
}
