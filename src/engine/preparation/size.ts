import { DataError } from '../errors.js';
import { count } from '../notes.js';
import { outputCount } from '../solvers/problem.js';
import { isCrossValidated } from '../strength.js';
import { LIMITS } from '../table/limits.js';
import type { Table } from '../table/table.js';
import type { Recipe, TrainingSet } from './training-set.js';

/** The longest spelling of a number, with its comma. */
const NUMBER_BYTES = 25;
/** The indent and the end of the line that each input and term gets. */
const LINE_BYTES = 5;

/** Refuses a fit that would take too much memory, before any of it is taken. */
export function checkSize({ columns }: Table, recipe: Recipe, rows: number): void {
  const outputs = outputCount(recipe.classCount);
  const { options } = recipe;
  let [features, characters] = [0, 0];
  for (const column of columns) {
    if (column.kind !== 'text') features++;
    else if (!options.asWords?.includes(column.name)) features += column.levels.length;
    else for (const text of column.levels) characters += text.length;
  }
  const pathWeights = isCrossValidated(options) && recipe.l1Ratio === 0 ? features * outputs * options.lambdaCount : 0;
  const checks: [amount: number, limit: number, unit: string, cure: string][] = [
    [features * outputs, LIMITS.weights, 'weights', 'Leave out columns, or merge levels or classes.'],
    [rows * outputs, LIMITS.margins, 'rows times classes', 'Use fewer rows, or merge classes.'],
    [characters, LIMITS.wordCharacters, 'characters to read as words', 'Use fewer rows.'],
    [
      options.penalty === 'firth' && !options.stableSet ? features : 0,
      LIMITS.firthWeights,
      "weights under Firth's penalty",
      'Leave out columns, or use L2.',
    ],
    [pathWeights, LIMITS.pathWeights, 'weights along an L2 path', 'Use fewer lambdas, give one lambda, or use L1.'],
  ];
  for (const [amount, limit, unit, cure] of checks) {
    if (amount <= limit) continue;
    throw new DataError(
      'too-large',
      `This fit has ${count(amount, unit, unit)}, past the limit of ${count(limit, unit, unit)}. ${cure}`,
    );
  }
}

/** Refuses a fit whose model might be too large to save. `table` is the whole file, whose names the model keeps. */
export function checkSavedSize(table: Table, { encoding, recipe }: TrainingSet): void {
  const { inputs, terms } = encoding.formula;
  // A mean, a scale and a stability, and a weight in each output. Only small models have standard errors.
  const numbers = encoding.features.count * (3 + outputCount(recipe.classCount));
  const texts = jsonBytes([inputs, terms, table.columns.map(({ name }) => name), recipe.options]);
  const bytes = texts + LINE_BYTES * (inputs.length + terms.length) + NUMBER_BYTES * numbers + table.rowCount / 4;
  if (bytes <= LIMITS.modelBytes) return;
  throw new DataError(
    'model-too-large',
    `The model would take about ${Math.ceil(bytes / 1e6)} MB, and a model file can be at most ${LIMITS.modelBytes / 1e6} MB. ` +
      'Leave out columns with many or long levels.',
  );
}

/** In UTF-8, with a separator after it. It goes piece by piece, since the whole might not fit in a string. */
function jsonBytes(value: unknown): number {
  if (typeof value === 'object' && value !== null) {
    const parts: unknown[] = Array.isArray(value) ? value : [...Object.keys(value), ...Object.values(value)];
    return parts.reduce<number>((sum, part) => sum + jsonBytes(part), 2);
  }
  if (typeof value === 'string' && !/[^ !#-[\]-~]/.test(value)) return value.length + 3;
  return 1 + (typeof value === 'string' ? new TextEncoder().encode(JSON.stringify(value)) : String(value)).length;
}
