import { levelKey } from '../../table/cells.js';
import { MISSING_LEVEL } from '../../table/table.js';
import { FALSE_WORDS, MISSING_MARKS, MISSING_WORDS, TRUE_WORDS } from '../../table/words.js';
import type { Model, ModelColumn, ModelFeature } from '../model.js';
import { levelMatcher } from '../score.js';

export type NumberTerm = Exclude<ModelColumn, { kind: 'text' }> & { weights: number[] };

export interface TextTerm {
  name: string;
  /** `keys` are the level keys that stand for the level, and the number that it spells, if it spells one. */
  levels: { level: string; keys: (string | number)[]; weights: number[] }[];
}

/** The parts of a model that move its score, in the form that every exported scorer needs. */
export interface Terms {
  numbers: NumberTerm[];
  texts: TextTerm[];
  uses: (kind: ModelColumn['kind']) => boolean;
}

export const MISSING_KEYS: string[] = [...MISSING_MARKS, ...MISSING_WORDS];
export const TRUE_KEYS: string[] = [...TRUE_WORDS, '1', '1.0'];
export const FALSE_KEYS: string[] = [...FALSE_WORDS, '0', '0.0'];

/** What `levelKey` trims. Other languages have other ideas of white space. */
export const BLANKS: string =
  '\t\n\v\f\r \u00a0\u1680\u2000\u2001\u2002\u2003\u2004\u2005\u2006\u2007\u2008\u2009\u200a\u2028\u2029\u202f\u205f\u3000\ufeff';

/** A date with an optional time and zone, in lower case. The groups are the day, the time and the zone. */
export const ISO_DATE_PATTERN: string = String.raw`^(\d{4}-\d\d-\d\d)(?:[t ](\d\d:\d\d(?::\d\d(?:\.\d+)?)?) ?(z|[+-]\d\d:\d\d)?)?$`;

/** A number in lower case, with no thousands marks or units. */
export function numberPattern(decimal: '.' | ',' = '.'): string {
  return String.raw`^[+-]?(\d+([${decimal}]\d*)?|[${decimal}]\d+)(e[+-]?\d+)?$`;
}

export function termsOf(model: Model): Terms {
  const active = new Map<string, ModelFeature[]>();
  for (const feature of model.features) {
    if (feature.weights.every((weight) => weight === 0)) continue;
    if (!active.get(feature.column)?.push(feature)) active.set(feature.column, [feature]);
  }
  const used = model.columns.filter((column) => active.has(column.name));
  const numbers: NumberTerm[] = [];
  const texts: TextTerm[] = [];
  for (const column of used) {
    const features = active.get(column.name)!;
    if (column.kind === 'text') texts.push({ name: column.name, levels: levelTerms(column.levels, features) });
    else numbers.push({ ...column, weights: features[0].weights });
  }
  return { numbers, texts, uses: (kind) => used.some((column) => column.kind === kind) };
}

/** The level keys that stand for one of a column's levels. */
export function keysOfLevel(level: string, levels: string[]): string[] {
  if (level !== MISSING_LEVEL) return [levelKey(level)];
  const match = levelMatcher([...levels, MISSING_LEVEL]);
  return [...MISSING_MARKS].filter((mark) => match(mark) === MISSING_LEVEL);
}

function levelTerms(levels: string[], features: ModelFeature[]): TextTerm['levels'] {
  // A caller's own CSV reader may have turned the code 007 into 7. Of two spellings, the plain one gets the number.
  const plainNumber = new RegExp(numberPattern());
  const owners = new Map<number, string>();
  for (const level of levels) {
    const value = plainNumber.test(levelKey(level)) ? Number(level) : NaN;
    if (Number.isFinite(value) && (!owners.has(value) || String(value) === level)) owners.set(value, level);
  }
  return features.map(({ level = MISSING_LEVEL, weights }) => {
    const numbers = owners.get(Number(level)) === level ? [Number(level)] : [];
    return { level, keys: [...keysOfLevel(level, levels), ...numbers], weights };
  });
}
