import { DataError } from '../errors.js';
import { count, listNames, type Note } from '../notes.js';
import type { ReadInput } from '../options.js';
import { looseKey, unescaped } from './cells.js';
import { limitRule, type Input, type NumberInput, type TableShape, type TextInput } from './input.js';
import { missingColumns } from './problems.js';

/** The name of an unnamed first column of row numbers or row names, as pandas and R write it. */
const INDEX_NAME = '(row index)';

/** A column to read: where it is in a row, and what is known of it beforehand. */
export interface Wanted extends Omit<NumberInput, 'kind'>, Partial<Pick<TextInput, 'levels' | 'matchCase'>> {
  position: number;
  kind?: Input['kind'];
  /** It is an input of a model or of a first table. */
  isTrained?: boolean;
}

export function positionalName(position: number): string {
  return `column${position + 1}`;
}

/** `name`, or the first of `name_2`, `name_3`, … that is free. */
export function freeName(name: string, taken: ReadonlySet<string>, from: number = 2): string {
  if (!taken.has(name)) return name;
  let suffix = from;
  while (taken.has(`${name}_${suffix}`)) suffix++;
  return `${name}_${suffix}`;
}

/** A distinct name for each cell of a header. */
export function namesOf(header: string[], startsWithIndex: boolean): { names: string[]; notes: Note[] } {
  const given = header.map((cell) => unescaped(cell).trim());
  const taken = new Set(given);
  const uses = new Map<string, number>();
  const renamed: string[] = [];
  const names = given.map((cell, position) => {
    const use = (uses.get(cell) ?? 0) + 1;
    uses.set(cell, use);
    if (cell !== '' && use === 1) return cell;
    const name = cell
      ? freeName(cell, taken, use)
      : freeName(position === 0 && startsWithIndex ? INDEX_NAME : positionalName(position), taken);
    taken.add(name);
    if (cell) renamed.push(name);
    return name;
  });
  const message = `Columns that repeat an earlier name are called ${listNames(renamed)}.`;
  return { names, notes: renamed.length > 0 ? [{ code: 'repeated-names', message }] : [] };
}

/** Every column of a file, with the kinds that the options force. */
export function allColumns(
  names: string[],
  { asText = [], asNumber = [], matchCase = [], beyondLimit = 'limit' }: ReadInput,
): Wanted[] {
  const [texts, numbers, cased, present] = [asText, asNumber, matchCase, names].map((list) => new Set(list));
  const unknown = [...asText, ...asNumber, ...matchCase].filter((name) => !present.has(name));
  if (unknown.length > 0) throw missingColumns(unknown, names);
  return names.map((name, position) => {
    const kind = texts.has(name) || cased.has(name) ? 'text' : numbers.has(name) ? 'number' : undefined;
    return { name, position, kind, wordsAreMissing: kind === 'number', beyondLimit, matchCase: cased.has(name) };
  });
}

/** Finds the columns of `like` by name. Letter case and spacing may differ, where that leaves one candidate. */
export function matchingColumns(
  names: string[],
  like: Pick<TableShape, 'inputs' | 'optional' | 'allNames'>,
  { asNumber = [] }: ReadInput = {},
): Wanted[] {
  const exact = new Map(names.map((name, position) => [name, position]));
  const known = new Set(like.allNames);
  const loose = new Map<string, number | undefined>();
  for (const [position, name] of names.entries()) {
    if (!known.has(name)) loose.set(looseKey(name), loose.has(looseKey(name)) ? undefined : position);
  }
  const present = like.optional?.filter(({ name }) => exact.has(name) || loose.get(looseKey(name)) !== undefined) ?? [];
  const wanted = [...like.inputs, ...present].map((input) => {
    const { name } = input;
    const position = exact.get(name) ?? loose.get(looseKey(name)) ?? -1;
    if (!exact.has(name)) loose.delete(looseKey(name));
    const lenient = input.kind !== 'text' &&
      asNumber.includes(name) && { wordsAreMissing: true, beyondLimit: limitRule(input) };
    return { ...input, position, isTrained: true, ...lenient };
  });
  const missing = wanted.filter(({ position }) => position < 0).map(({ name }) => name);
  if (missing.length > 0) throw missingColumns(missing, names);
  return wanted;
}

/** Names the columns of a file without a header after those of `like`. Cells from `used` on are blank in the sample. */
export function namesByPosition(like: TableShape, width: number, used: number): string[] {
  const withoutTarget = like.allNames.filter((name) => name !== like.target);
  const [names, other] = [like.allNames, withoutTarget].filter(({ length }) => used <= length && length <= width);
  if (names && (!other || other.every((name, position) => name === names[position]))) return names;
  const optional = withoutTarget.length < like.allNames.length ? `, or ${withoutTarget.length} without the target` : '';
  throw new DataError(
    'column-count',
    `The file has no header, so its columns are matched by position. It has ${count(used, 'column')}` +
      `${used < width ? ' and blank cells after them' : ''}, and needs ${like.allNames.length}${optional}.`,
  );
}
