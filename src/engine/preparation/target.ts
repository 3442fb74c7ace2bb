import { DataError } from '../errors.js';
import { listNames } from '../notes.js';
import { distinctValues, levelKey, numberLabel, numbersAt } from '../table/cells.js';
import { differInCase, forgiving, levelMatcher } from '../table/levels.js';
import { LIMITS } from '../table/limits.js';
import { MISSING_LEVEL, type Column, type Table } from '../table/table.js';
import { parseBoolean } from '../table/words.js';

export interface Target {
  classes: string[];
  /** The class of each row of the table, or -1 where it has none. */
  labels: Int32Array;
  /** Which class each value of the column stands for. */
  classOfValue: Map<string, number>;
}

const MOST_NUMERIC_CLASSES = 20;
const POSITIVE_WORDS = new Set(['positive', 'pos', '+', 'ja', 'oui', 'si', 'sí', 'sim']);

/** Finds a column by its exact name, or else in any letter case. `role` says what the name was given for. */
export function findColumn({ columns }: Pick<Table, 'columns'>, name: string, role: string): number {
  const exact = columns.findIndex((column) => column.name === name);
  if (exact >= 0) return exact;
  const alike = [...columns.keys()].filter((index) => levelKey(columns[index].name) === levelKey(name));
  if (alike.length === 1) return alike[0];
  const names = columns.map((column) => column.name);
  const near = names.filter(
    (other) => levelKey(other).includes(levelKey(name)) || levelKey(name).includes(levelKey(other)),
  );
  const hint = near.length > 0 ? `Similar names: ${listNames(near)}.` : `The columns are ${listNames(names)}.`;
  throw new DataError('unknown-column', `There is no column "${name}" ${role}. ${hint}`);
}

/** With a `positive` among several values, the classes are that value and all the rest. */
export function readTarget(column: Column, rowCount: number, positive: string | undefined): Target {
  const values = distinctValues(column, LIMITS.classes) ?? refuseAsClasses(column, `more than ${LIMITS.classes}`);
  const valueOfRow = labelRows(column, rowCount, (value) => values.indexOf(value));
  const counts = values.map(() => 0);
  for (const value of valueOfRow) if (value >= 0) counts[value]++;
  if (values.length < 2) {
    const found = values.length === 0 ? 'has no values' : `has only one class, "${values[0]}"`;
    throw new DataError('one-class', `The target "${column.name}" ${found}. A classification needs at least two.`);
  }
  const areMostlyUnique = values.length > 2 && 2 * counts.filter((rows) => rows === 1).length > values.length;
  if (areMostlyUnique || (column.kind !== 'text' && values.length > MOST_NUMERIC_CLASSES)) {
    refuseAsClasses(column, String(values.length));
  }

  let classes = values;
  if (positive !== undefined || values.length === 2) {
    const chosen = positive === undefined ? obviousPositive(values, counts) : matchValue(values, positive);
    if (chosen === undefined) {
      throw new DataError(
        'unknown-class',
        `"${positive}" is not a class of "${column.name}", which has ${listNames(values)}.`,
      );
    }
    classes = [values.length === 2 ? values[1 - values.indexOf(chosen)] : `not ${chosen}`, chosen];
  }
  const classOf = values.map((value) => Math.max(classes.indexOf(value), 0));
  return {
    classes,
    labels: valueOfRow.map((value) => (value < 0 ? -1 : classOf[value])),
    classOfValue: new Map(values.map((value, index) => [value, classOf[index]])),
  };
}

/** Asks `labelOf` once for each distinct value. Missing values are labelled -1. */
export function labelRows(column: Column, rowCount: number, labelOf: (value: string) => number): Int32Array {
  if (column.kind === 'text') {
    const labels = column.levels.map((level) => (level === MISSING_LEVEL ? -1 : labelOf(level)));
    return column.codes.map((code) => labels[code]);
  }
  const rows = new Int32Array(rowCount).map((_, row) => row);
  const numbers = numbersAt(column, rows);
  const known = new Map([[NaN, -1]]);
  return rows.map((row) => {
    const label = known.get(numbers[row]) ?? labelOf(numberLabel(column, numbers[row]));
    known.set(numbers[row], label);
    return label;
  });
}

/** The value that a text spells, perhaps in another letter case, as another word for true, or as "+1" for 1. */
export function matchValue(values: readonly string[], text: string): string | undefined {
  const meaning = (value: string): number => parseBoolean(forgiving(levelKey)(value)) ?? Number(value);
  return (
    values[levelMatcher(values, differInCase(values))(text)] ??
    (text.trim() === '' ? undefined : values.find((value) => meaning(value) === meaning(text)))
  );
}

function obviousPositive(values: string[], counts: number[]): string {
  const keys = values.map(levelKey);
  // Beside "no default", "default" is the event.
  const isNegated = (key: string): boolean =>
    keys.some((other) => other !== key && other.replace(/^no[nt]?[\W_]*/, '') === key);
  const obvious = values.filter(
    (_, at) => parseBoolean(keys[at]) === 1 || POSITIVE_WORDS.has(keys[at]) || isNegated(keys[at]),
  );
  return obvious.length === 1 ? obvious[0] : values[counts[0] < counts[1] ? 0 : 1];
}

function refuseAsClasses({ name, kind }: Column, amount: string): never {
  const isText = kind === 'text';
  throw new DataError(
    'not-a-classification',
    `The target "${name}" has ${amount} distinct ${isText ? 'values' : `${kind}s`}, so this is not a classification. ` +
      `Choose a column with a few classes${isText ? '' : ', or group its values into classes first'}.`,
  );
}
