import { DataError } from '../errors.js';
import { listNames } from '../notes.js';
import { numbersAt } from '../table/cells.js';
import { levelMatcher } from '../table/levels.js';
import type { Column, NumberColumn, Table, TextColumn } from '../table/table.js';
import type { Model, ModelFeature } from './model.js';

export type ScoringModel = Pick<Model, 'classes' | 'columns' | 'intercepts'> & {
  features: Pick<ModelFeature, 'column' | 'level' | 'weights'>[];
};

export interface RowScores {
  /** At `row * classCount + class`. */
  probabilities: Float64Array;
  /** At `row * intercepts.length + k`: of the positive class, or with more classes the input of the softmax. */
  logOdds: Float64Array;
  /** By column, the levels that training did not see. They add nothing to the score. */
  unseen: Map<string, { rows: number; levels: string[] }>;
}

/** Scores `rows` (ascending; all if not given) of a table that has the model's columns. */
export function scoreRows(
  model: ScoringModel,
  table: Pick<Table, 'rowCount' | 'columns'>,
  rows: Int32Array = new Int32Array(table.rowCount).map((_, row) => row),
): RowScores {
  const sums = new Sums(model.intercepts, rows, table.rowCount);
  const unseen: RowScores['unseen'] = new Map();
  const columns = new Map(table.columns.map((column) => [column.name, column]));
  const active = weightedByColumn(model.features);

  for (const expected of model.columns) {
    const column = columns.get(expected.name);
    const features = active.get(expected.name) ?? [];
    if (expected.kind === 'text' && column?.kind === 'text') {
      const matches = column.levels.map(levelMatcher(expected.levels));
      const weightsByLevel = new Map(features.map(({ level, weights }) => [level, weights]));
      const counts = sums.addLevels(
        column,
        matches.map((level) => (level === null ? undefined : weightsByLevel.get(level))),
      );
      const codes = [...matches.keys()].filter((code) => matches[code] === null && counts[code] > 0);
      const total = codes.reduce((sum, code) => sum + counts[code], 0);
      if (total > 0) unseen.set(column.name, { rows: total, levels: codes.map((code) => column.levels[code]) });
    } else if (expected.kind !== 'text' && column && column.kind !== 'text') {
      for (const { weights } of features) sums.addNumbers(column, expected.fill, weights);
    } else if (features.length > 0) {
      throw unusable(expected, column);
    }
  }
  return { probabilities: probabilitiesOf(sums.logOdds, model.intercepts.length), logOdds: sums.logOdds, unseen };
}

/** The features that have a weight, by the column that they read. */
export function weightedByColumn<Item extends ScoringModel['features'][number]>(features: Item[]): Map<string, Item[]> {
  const byColumn = new Map<string, Item[]>();
  for (const feature of features.filter(hasWeight)) {
    if (!byColumn.get(feature.column)?.push(feature)) byColumn.set(feature.column, [feature]);
  }
  return byColumn;
}

export function hasWeight({ weights }: { weights: number[] }): boolean {
  return weights.some((weight) => weight !== 0);
}

/** The index of a row's most probable class. Of two classes, the positive one wins a tie. */
export function predictedClass(probabilities: ArrayLike<number>, row: number, classCount: number): number {
  const start = row * classCount;
  if (classCount === 2) return probabilities[start + 1] >= 0.5 ? 1 : 0;
  let best = 0;
  for (let k = 1; k < classCount; k++) if (probabilities[start + k] > probabilities[start + best]) best = k;
  return best;
}

/** The log-odds of some rows, summed column by column. */
class Sums {
  readonly logOdds: Float64Array;
  private readonly numbers: Float64Array;
  /** Where each row of the table is among `rows`, or -1. */
  private positions?: Int32Array;

  constructor(
    intercepts: number[],
    private readonly rows: Int32Array,
    private readonly tableRows: number,
  ) {
    this.logOdds = new Float64Array(rows.length * intercepts.length).map((_, i) => intercepts[i % intercepts.length]);
    this.numbers = new Float64Array(rows.length);
  }

  addNumbers(column: NumberColumn, fill: number, weights: number[]): void {
    if (column.rows) return this.addSparse(column, column.rows, fill, weights);
    const { logOdds } = this;
    const numbers = numbersAt(column, this.rows, this.numbers);
    const stride = weights.length;
    for (let k = 0; k < stride; k++) {
      const weight = weights[k];
      if (weight === 0) continue;
      for (let i = 0; i < numbers.length; i++) {
        logOdds[i * stride + k] += weight * (Number.isNaN(numbers[i]) ? fill : numbers[i]);
      }
    }
  }

  /** Returns how many rows hold each level. */
  addLevels({ codes }: TextColumn, weightsByCode: (number[] | undefined)[]): Int32Array {
    const counts = new Int32Array(weightsByCode.length);
    for (let i = 0; i < this.rows.length; i++) {
      const code = codes[this.rows[i]];
      const weights = weightsByCode[code];
      counts[code]++;
      if (weights) this.add(i, 1, weights);
    }
    return counts;
  }

  private addSparse({ values, divisor }: NumberColumn, stored: Int32Array, fill: number, weights: number[]): void {
    if (!this.positions) {
      this.positions = new Int32Array(this.tableRows).fill(-1);
      for (let i = 0; i < this.rows.length; i++) this.positions[this.rows[i]] = i;
    }
    for (let i = 0; i < stored.length; i++) {
      const position = this.positions[stored[i]];
      if (position >= 0) this.add(position, Number.isNaN(values[i]) ? fill : values[i] / divisor, weights);
    }
  }

  private add(position: number, value: number, weights: number[]): void {
    for (let k = 0; k < weights.length; k++) this.logOdds[position * weights.length + k] += weights[k] * value;
  }
}

function probabilitiesOf(logOdds: Float64Array, stride: number): Float64Array {
  if (stride === 1) {
    // Each class from its own exponential, so that a tiny probability keeps its digits.
    return new Float64Array(logOdds.length * 2).map((_, i) => 1 / (1 + Math.exp(logOdds[i >> 1] * (i & 1 ? -1 : 1))));
  }
  const probabilities = new Float64Array(logOdds.length);
  for (let start = 0; start < logOdds.length; start += stride) {
    const end = start + stride;
    let largest = -Infinity;
    let total = 0;
    for (let i = start; i < end; i++) largest = Math.max(largest, logOdds[i]);
    for (let i = start; i < end; i++) total += probabilities[i] = Math.exp(logOdds[i] - largest);
    for (let i = start; i < end; i++) probabilities[i] /= total;
  }
  return probabilities;
}

function unusable({ name, kind }: Model['columns'][number], column: Column | undefined): DataError {
  return column
    ? new DataError('wrong-kind', `The model needs "${name}" as a ${kind} column, but it is a ${column.kind} column.`)
    : new DataError('missing-column', `The table lacks ${listNames([name])}, which the model needs.`);
}
