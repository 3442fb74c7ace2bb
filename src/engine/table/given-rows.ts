// Rows that come as values or texts instead of a file: objects, a form, a hovered line. The file's rules apply.
import { DataError } from '../errors.js';
import { unescaped } from './cells.js';
import { cluesIn, Conventions } from './conventions.js';
import { CellRules } from './faults.js';
import type { Input, NumberInput } from './input.js';
import { LIMITS } from './limits.js';
import type { Wanted } from './names.js';
import { readCell } from './readings.js';
import type { Cells, Column, Reading } from './table.js';
import { daysOf, spell, type Value } from './values.js';

/**
 * Reads `rowCount` rows as the inputs say. `valuesOf` gives an input's values, which may go on with those of other rows
 * of the same file: they show how it writes numbers and dates.
 */
export function readGivenRows(inputs: Input[], rowCount: number, valuesOf: (input: Input) => Value[]): Cells {
  const conventions = new Conventions({}, ',');
  const finishers = inputs.map((input): (() => Column) => {
    const { name, kind } = input;
    const values = valuesOf(input);
    const texts = values.map((value) => unescaped(spell(value)).trim());
    if (kind === 'text') {
      const levels = [...new Set(texts.slice(0, rowCount))];
      const codeOf = new Map(levels.map((level, code) => [level, code]));
      return () => ({
        name,
        kind,
        levels,
        codes: Int32Array.from(texts.slice(0, rowCount), (text) => codeOf.get(text)!),
      });
    }
    const column: Wanted = { ...input, position: 0, isTrained: true };
    const readings = values.map((value, row) => exactly(value, kind) ?? readCell(texts[row], kind));
    const clues = cluesIn(texts, readings);
    if (kind !== 'boolean') conventions.observe(column, kind, clues);
    return () => {
      const choice = kind === 'boolean' ? 0 : conventions.choose(column, kind, clues);
      const own = readings.slice(0, rowCount);
      const rules = new CellRules(column, kind, own, choice !== undefined);
      const row = own.findIndex((reading) => rules.gravity(reading) > 0);
      if (row >= 0) {
        const { code, problem } = rules.faultOf(texts[row], own[row]);
        throw new DataError(code, rowCount > 1 ? `Row ${row}: ${problem}` : problem);
      }
      return {
        name,
        kind,
        values: Float64Array.from(own, (reading) => reading?.values[choice ?? 0] ?? NaN),
        divisor: 1,
      };
    };
  });
  return { rowCount, columns: finishers.map((finish) => finish()) };
}

/** A value that needs no reading, and so says nothing about spelling. */
function exactly(value: Value, kind: NumberInput['kind']): Reading | undefined {
  const isNumber = kind === 'number' && typeof value === 'number';
  const number = isNumber ? value : kind === 'date' && value instanceof Date ? daysOf(value) : NaN;
  return Math.abs(number) <= LIMITS.magnitude ? { values: [number, number] } : undefined;
}
