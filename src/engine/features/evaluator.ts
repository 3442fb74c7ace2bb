import { ColumnBuffer } from '../table/column-buffer.js';
import type { Input, TextInput } from '../table/input.js';
import { levelMatcher } from '../table/levels.js';
import { compactIfSparse, expand, type Numbers } from '../table/sparsity.js';
import type { Column, NumberColumn, TextColumn } from '../table/table.js';
import type { Expression } from './expression.js';
import type { RowSubset } from './row-subset.js';
import { wordIndexOf } from './word-index.js';

/** The rows of level l lie from `starts[l]` to `starts[l + 1]`. */
interface RowsByLevel {
  starts: Int32Array;
  rows: Int32Array;
}

/** Works out expressions at some rows, a column at a time. NaN is missing. */
export class Evaluator {
  private readonly byLevel = new Map<number, RowsByLevel>();
  private readonly matches = new Map<number, Int32Array>();
  /** Holds the second factor of a product. */
  private spare?: ColumnBuffer;

  /** `columns[i]` holds the cells of `inputs[i]`. */
  constructor(
    private readonly subset: RowSubset,
    private readonly inputs: readonly Input[],
    private readonly columns: readonly Column[],
  ) {}

  evaluate(expression: Expression, buffer: ColumnBuffer): Numbers {
    switch (expression.op) {
      case 'number':
        return this.subset.numbers(this.columns[expression.input] as NumberColumn, buffer);
      case 'is-level':
        return this.indicator(expression.input, expression.level, buffer);
      case 'is-missing':
        return this.blanks(expression.input, buffer);
      case 'has-word':
        return this.subset.marks(
          wordIndexOf(this.columns[expression.input] as TextColumn).rowsWith(expression.word),
          buffer,
        );
      default:
        return compactIfSparse(this.dense(expression, buffer), buffer.rows);
    }
  }

  /** The index of each row's level in a text input, or -1 for one that training did not see. */
  levels(input: number): Int32Array {
    const [{ codes }, { rows }] = [this.columns[input] as TextColumn, this.subset];
    const [levelOf, levels] = [this.levelOfCode(input), new Int32Array(rows.length)];
    for (let place = 0; place < rows.length; place++) levels[place] = levelOf[codes[rows[place]]];
    return levels;
  }

  /** The result is `buffer.dense`. */
  private dense(expression: Expression, buffer: ColumnBuffer): Float64Array {
    const values = buffer.dense;
    switch (expression.op) {
      case 'clamp': {
        const { of, low, high } = expression;
        this.dense(of, buffer);
        return clamp(values, low, high);
      }
      case 'compare': {
        const { of, relation, to } = expression;
        if (of.op !== 'is-level') return compare(this.dense(of, buffer), relation === '>', to);
        const tests = Float64Array.from(this.levelOfCode(of.input), (level) =>
          level < 0 ? NaN : Number(level === of.level),
        );
        return lookUp(
          compare(tests, relation === '>', to),
          this.columns[of.input] as TextColumn,
          this.subset.rows,
          values,
        );
      }
      case 'product': {
        const factors = this.dense(expression.by, (this.spare ??= new ColumnBuffer(values.length)));
        return multiply(this.dense(expression.of, buffer), factors);
      }
      default: {
        const numbers = this.evaluate(expression, buffer);
        if (numbers.values === values) return values;
        return expand({ ...numbers, values: numbers.values.slice() }, values);
      }
    }
  }

  private levelOfCode(input: number): Int32Array {
    if (!this.matches.has(input)) {
      const { levels, matchCase = false, pooled } = this.inputs[input] as TextInput;
      this.matches.set(
        input,
        Int32Array.from((this.columns[input] as TextColumn).levels, levelMatcher(levels, matchCase, pooled)),
      );
    }
    return this.matches.get(input)!;
  }

  private blanks(input: number, buffer: ColumnBuffer): Numbers {
    const { values, rows } = this.evaluate({ op: 'number', input }, buffer);
    let count = 0;
    for (let at = 0; at < values.length; at++)
      if (Number.isNaN(values[at])) buffer.rows[count++] = rows ? rows[at] : at;
    buffer.values.fill(1, 0, count);
    return buffer.entries(count);
  }

  private indicator(input: number, level: number, buffer: ColumnBuffer): Numbers {
    if (!this.byLevel.has(input)) this.byLevel.set(input, this.sortByLevel(input));
    const { starts, rows } = this.byLevel.get(input)!;
    let [own, unknown, count] = [starts[level], starts[starts.length - 2], starts[level + 1] - starts[level]];
    if (unknown === rows.length) {
      buffer.rows.set(rows.subarray(own, own + count));
      buffer.values.fill(1, 0, count);
      return buffer.entries(count);
    }
    for (count = 0; own < starts[level + 1] || unknown < rows.length; count++) {
      const isOwn = own < starts[level + 1] && (unknown === rows.length || rows[own] < rows[unknown]);
      buffer.rows[count] = rows[isOwn ? own++ : unknown++];
      buffer.values[count] = isOwn ? 1 : NaN;
    }
    return buffer.entries(count);
  }

  private sortByLevel(input: number): RowsByLevel {
    const { levels } = this.inputs[input] as TextInput;
    const column = this.columns[input] as TextColumn;
    // Levels that training did not see come last.
    const levelOf = this.levelOfCode(input).map((level) => (level < 0 ? levels.length : level));
    const starts = new Int32Array(levels.length + 2);
    this.subset.levelCounts(column).forEach((count, code) => (starts[levelOf[code] + 1] += count));
    for (let level = 0; level <= levels.length; level++) starts[level + 1] += starts[level];
    const next = starts.slice();
    const [all, { codes }] = [this.subset.rows, column];
    const rows = new Int32Array(all.length);
    for (let place = 0; place < all.length; place++) rows[next[levelOf[codes[all[place]]]]++] = place;
    return { starts, rows };
  }
}

// Each loop is a function of its own, so that it is compiled once for all expressions.

function clamp(values: Float64Array, low: number, high: number): Float64Array {
  for (let at = 0; at < values.length; at++) values[at] = Math.min(Math.max(values[at], low), high);
  return values;
}

function compare(values: Float64Array, isAbove: boolean, to: number): Float64Array {
  const flip = isAbove ? 0 : 1;
  for (let at = 0; at < values.length; at++) if (!Number.isNaN(values[at])) values[at] = +(values[at] > to) ^ flip;
  return values;
}

function multiply(values: Float64Array, factors: Float64Array): Float64Array {
  for (let at = 0; at < values.length; at++) values[at] *= factors[at];
  return values;
}

function lookUp(byCode: Float64Array, { codes }: TextColumn, rows: Int32Array, out: Float64Array): Float64Array {
  for (let at = 0; at < rows.length; at++) out[at] = byCode[codes[rows[at]]];
  return out;
}

/** Fills a feature's missing values with its training mean, in place. */
export function withoutGaps(feature: Numbers, mean: number): Numbers {
  const { values } = feature;
  for (let at = 0; at < values.length; at++) if (Number.isNaN(values[at])) values[at] = mean;
  return feature;
}
