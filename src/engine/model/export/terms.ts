import { casedKey, keyAmong, levelMatcher, levelsByNumber, numberOfCode } from '../../table/levels.js';
import { MISSING_LEVEL } from '../../table/table.js';
import { FALSE_WORDS, MISSING_MARKS, MISSING_WORDS, TRUE_WORDS } from '../../table/words.js';
import type { Model, ModelColumn, ModelFeature } from '../model.js';
import { weightedByColumn } from '../score.js';

export interface NumberTerm {
  name: string;
  kind: 'number' | 'boolean' | 'date';
  fill: number;
  weights: number[];
  /** It was trained on the likes of 12%. */
  percent: boolean;
  /** It was trained with `asNumber`, so words are missing values. */
  lenient: boolean;
}

export interface TextTerm {
  name: string;
  matchCase: boolean;
  /** `keys` stand for the level. So does `number`, for a cell that is none of the column's keys. */
  levels: { keys: string[]; number?: number; weights: number[] }[];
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

/** What the reader takes for white space. Other languages have other ideas of white space. */
export const BLANKS: string =
  '\t\n\v\f\r \u00a0\u1680\u2000\u2001\u2002\u2003\u2004\u2005\u2006\u2007\u2008\u2009\u200a\u2028\u2029\u202f\u205f\u3000\ufeff';

/** A date with an optional time and zone, in lower case. The groups are the day, the time and the zone. */
export const ISO_DATE_PATTERN: string = String.raw`^(\d{4}-\d\d-\d\d)(?:[t ](\d\d:\d\d(?::\d\d(?:\.\d+)?)?) ?(z|[+-]\d\d:\d\d)?)?$`;

/** A number in lower case, with no thousands marks or units. */
export function numberPattern(decimal: '.' | ',' = '.'): string {
  return String.raw`^[+-]?(\d+([${decimal}]\d*)?|[${decimal}]\d+)(e[+-]?\d+)?$`;
}

export function termsOf(model: Model): Terms {
  const active = weightedByColumn(model.features);
  const used = model.columns.filter((column) => active.has(column.name));
  const numbers: NumberTerm[] = [];
  const texts: TextTerm[] = [];
  for (const column of used) {
    const features = active.get(column.name)!;
    if (column.kind === 'text') texts.push(textTerm(column.name, column.levels, features));
    else {
      const { name, kind, fill, unit } = column;
      const [percent, lenient] = [unit === '%', model.options.asNumber.includes(name)];
      numbers.push({ name, kind, fill, weights: features[0].weights, percent, lenient });
    }
  }
  return { numbers, texts, uses: (kind) => used.some((column) => column.kind === kind) };
}

/** The marks that stand for a missing value in a column with these levels. */
export function missingKeysAmong(levels: string[]): string[] {
  const match = levelMatcher([...new Set([...levels, MISSING_LEVEL])]);
  return [...MISSING_MARKS].filter((mark) => match(mark) === MISSING_LEVEL);
}

function textTerm(name: string, levels: string[], features: ModelFeature[]): TextTerm {
  const keyOf = keyAmong(levels);
  const numbered = levelsByNumber(levels);
  const weightsOf = new Map(features.map(({ level, weights }) => [level, weights]));
  const terms = levels.flatMap((level) => {
    const number = numberOfCode(level);
    const owner = numbered.get(number);
    // A level without a weight is listed only where it would be taken for another: 2.0 beside 2.
    const weights = weightsOf.get(level) ?? (owner === undefined ? undefined : weightsOf.get(owner)?.map(() => 0));
    if (!weights) return [];
    const keys = level === MISSING_LEVEL ? missingKeysAmong(levels) : [keyOf(level)];
    return { keys, weights, ...(owner === level && { number }) };
  });
  return { name, matchCase: keyOf === casedKey, levels: terms };
}

/** The pairs of a lookup table, from a key or a number to its weights. */
export function levelEntries({ levels }: TextTerm): [string | number, number[]][] {
  return levels.flatMap(({ keys, number, weights }) =>
    [...keys, ...(number === undefined ? [] : [number])].map((key): [string | number, number[]] => [key, weights]),
  );
}
