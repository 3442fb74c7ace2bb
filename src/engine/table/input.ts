import { levelKey, numberLabel } from './cells.js';
import { MISSING_LEVEL, type Column, type NumberColumn, type NumberStyle } from './table.js';

/** How one column's cells are read, as training settled it. */
export type Input = NumberInput | TextInput;

export interface NumberInput extends NumberStyle {
  name: string;
  kind: NumberColumn['kind'];
  /** Training had bare numbers such as 15, beside which 15% might mean either. */
  refusesPercent?: boolean;
}

export interface TextInput {
  name: string;
  kind: 'text';
  /** Those that training saw. A mark such as NA is missing unless it is among them. */
  levels: string[];
  matchCase?: boolean;
  /** Any other text that is not missing counts as `OTHER_LEVEL`, which is among the levels. */
  pooled?: boolean;
}

/** The columns that a second file must have, taken from a first table or from a model. */
export interface TableShape {
  inputs: readonly Input[];
  /** Read too, where a CSV file has them. */
  optional?: readonly Input[];
  /** All the first file's columns, in order. A file without a header is matched to them by position. */
  allNames: string[];
  header: boolean;
  /** A column that a file without a header may lack. */
  target?: string;
}

/** With `counts`, only the levels that occur are kept. They are in alphabetical order, with the missing level last. */
export function inputOf(column: Column, counts?: Int32Array): Input {
  const { name } = column;
  if (column.kind !== 'text')
    return column.style ? { name, kind: column.kind, ...column.style } : { name, kind: column.kind };
  const keyed = column.levels
    .filter((_, code) => counts?.[code] !== 0)
    .map((level) => [level === MISSING_LEVEL ? '\uffff' : levelKey(level), level]);
  const levels = keyed.sort(([a], [b]) => (a < b ? -1 : 1)).map(([, level]) => level);
  return { name, kind: 'text', levels, ...(column.matchCase && { matchCase: true }) };
}

/** Unless it is given, a cell such as <0.5 is its limit, except where any word is missing. */
export function limitRule({ beyondLimit, wordsAreMissing }: NumberStyle): NonNullable<NumberStyle['beyondLimit']> {
  return beyondLimit ?? (wordsAreMissing ? 'missing' : 'limit');
}

export function levelsOf(input: Input): string[] {
  return input.kind === 'text' ? input.levels : [];
}

/** A level as people see it. One that is spelled like the missing level's name is put in quotes. */
export function levelLabel(level: string): string {
  return level === MISSING_LEVEL ? '(missing)' : level === '(missing)' ? `"${level}"` : level;
}

/** A value as people see it, whatever the file's decimal mark. */
export function valueLabel(input: NumberInput, value: number): string {
  return spellValue({ ...input, decimal: '.' }, value);
}

/** A text that the input reads as this value. */
export function spellValue(input: NumberInput, value: number): string {
  if (Number.isNaN(value)) return '';
  if (input.kind !== 'number') return numberLabel(input, value);
  const text = input.unit === '%' ? `${Number((100 * value).toPrecision(15))}%` : String(value);
  return text.replace('.', input.decimal ?? '.');
}
