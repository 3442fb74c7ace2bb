import { chosenIn } from '../table/conventions.js';
import { levelMatcher } from '../table/levels.js';
import { isAmbiguous, readCell } from '../table/readings.js';
import { MISSING_LEVEL, type Column, type Layout, type NumberColumn } from '../table/table.js';
import type { Model } from './model.js';
import { hasWeight, predictedClass, scoreRows } from './score.js';

export interface Explanation {
  /** For each class. */
  probabilities: number[];
  /** The index of the predicted class. */
  predicted: number;
  /** One for two classes, else one for each class; so too `baseline` and every list of shares. */
  logOdds: number[];
  /** The log-odds of the average training row. With all the shares, they add up to `logOdds`. */
  baseline: number[];
  /** The features with a weight, largest share first. `value` is 0 or 1 for a level. */
  features: { name: string; column: string; level?: string; value: number; shares: number[] }[];
  /** Columns with a weight whose cell was missing, was not of the column's kind (so counts as missing) or a new level. */
  missing: string[];
  unreadable: string[];
  unseen: string[];
}

/** Scores one row, given as text by column name, and says why. `conventions` settle 1,234 and 01/02/2024. */
export function explainRow(
  model: Pick<Model, 'classes' | 'columns' | 'intercepts' | 'features'>,
  cells: ReadonlyMap<string, string>,
  conventions: Partial<Pick<Layout, 'decimal' | 'dateOrder'>> = {},
): Explanation {
  const active = model.features.filter(hasWeight);
  const used = new Set(active.map(({ column }) => column));
  const needed = model.columns.filter(({ name }) => used.has(name));
  const missing: string[] = [];
  const unreadable: string[] = [];
  const values = new Map<string, number | string | null>();
  const columns = needed.map((column): Column => {
    const { name, kind } = column;
    const text = (cells.get(name) ?? '').trim();
    if (kind === 'text') {
      values.set(name, levelMatcher(column.levels)(text));
      if (values.get(name) === MISSING_LEVEL) missing.push(name);
      return { kind, name, codes: Int32Array.of(0), levels: [text] };
    }
    const value = valueOf(text, kind, conventions);
    if (value === null || Number.isNaN(value)) (value === null ? unreadable : missing).push(name);
    values.set(name, value === null || Number.isNaN(value) ? column.fill : value);
    return { kind, name, values: Float64Array.of(value ?? NaN), divisor: 1 };
  });

  const scores = scoreRows({ ...model, columns: needed, features: active }, { rowCount: 1, columns });
  const features = active.map(({ name, column, level, mean, weights }) => {
    const value = Number(level === undefined ? values.get(column) : values.get(column) === level);
    return { name, column, level, value, shares: weights.map((weight) => weight * (value - mean)) };
  });
  const size = ({ shares }: { shares: number[] }): number => Math.max(...shares.map(Math.abs));
  return {
    probabilities: [...scores.probabilities],
    predicted: predictedClass(scores.probabilities, 0, model.classes.length),
    logOdds: [...scores.logOdds],
    baseline: model.intercepts.map((start, k) =>
      active.reduce((sum, { mean, weights }) => sum + mean * weights[k], start),
    ),
    features: features.sort((a, b) => size(b) - size(a)),
    missing,
    unreadable,
    unseen: [...scores.unseen.keys()],
  };
}

/** Null for text that is not of this kind, and for a date that nothing settles. */
function valueOf(text: string, kind: NumberColumn['kind'], conventions: Partial<Layout>): number | null {
  const reading = readCell(text, kind);
  const choice = chosenIn(conventions, kind);
  if (!reading || (kind === 'date' && choice === undefined && isAmbiguous(reading))) return null;
  return reading.values[choice ?? 0];
}
