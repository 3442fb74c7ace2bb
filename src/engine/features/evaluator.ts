import { looseKey } from '../table/cells.js';
import type { ColumnBuffer } from '../table/column-buffer.js';
import type { Input, TextInput } from '../table/input.js';
import { levelMatcher } from '../table/levels.js';
import { expand, type Numbers } from '../table/sparsity.js';
import type { Column, NumberColumn, TextColumn } from '../table/table.js';
import { hasWord, type Expression } from './expression.js';
import type { RowSubset } from './row-subset.js';

/** Works out expressions at some rows, a column at a time. NaN is missing. */
export class Evaluator {
  /** The rows of the latest text input by level: those of level l lie from `starts[l]` to `starts[l + 1]`. */
  private byLevel?: { input: number; starts: Int32Array; rows: Int32Array };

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
      default:
        return { values: this.derive(expression, buffer) };
    }
  }

  private derive(
    expression: Exclude<Expression, { op: 'number' | 'is-level' | 'is-missing' }>,
    buffer: ColumnBuffer,
  ): Float64Array {
    const { rows } = this.subset;
    const dense = (part: Expression): Float64Array =>
      expand(this.evaluate(part, buffer), new Float64Array(rows.length));
    switch (expression.op) {
      case 'has-word': {
        const { codes, levels } = this.columns[expression.input] as TextColumn;
        const holds = levels.map((level) => Number(hasWord(looseKey(level), expression.word)));
        return Float64Array.from(rows, (row) => holds[codes[row]]);
      }
      case 'clamp':
        return dense(expression.of).map((value) => Math.min(Math.max(value, expression.low), expression.high));
      case 'compare': {
        const { of, relation, to } = expression;
        return dense(of).map((value) =>
          Number.isNaN(value) ? NaN : Number(relation === '>' ? value > to : value <= to),
        );
      }
      case 'product': {
        const factors = dense(expression.by);
        return dense(expression.of).map((value, row) => value * factors[row]);
      }
    }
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
    const { starts, rows } = this.byLevel?.input === input ? this.byLevel : this.sortByLevel(input);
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

  private sortByLevel(input: number): NonNullable<Evaluator['byLevel']> {
    const { levels, matchCase = false, pooled } = this.inputs[input] as TextInput;
    const column = this.columns[input] as TextColumn;
    const match = levelMatcher(levels, matchCase, pooled);
    // Levels that training did not see come last.
    const levelOf = Int32Array.from(column.levels, match).map((level) => (level < 0 ? levels.length : level));
    const starts = new Int32Array(levels.length + 2);
    this.subset.levelCounts(column).forEach((count, code) => (starts[levelOf[code] + 1] += count));
    for (let level = 0; level <= levels.length; level++) starts[level + 1] += starts[level];
    const next = starts.slice();
    const [all, { codes }] = [this.subset.rows, column];
    const rows = this.byLevel?.rows ?? new Int32Array(all.length);
    for (let place = 0; place < all.length; place++) rows[next[levelOf[codes[all[place]]]]++] = place;
    return (this.byLevel = { input, starts, rows });
  }
}

/** Fills a feature's missing values with its training mean, in place. */
export function withoutGaps(feature: Numbers, mean: number): Numbers {
  const { values } = feature;
  for (let at = 0; at < values.length; at++) if (Number.isNaN(values[at])) values[at] = mean;
  return feature;
}
