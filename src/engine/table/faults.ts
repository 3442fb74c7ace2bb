// Why a cell of numbers, dates or booleans is refused. Files, objects and typed rows all ask here.
import { count } from '../notes.js';
import { limitRule, type NumberInput } from './input.js';
import { LIMITS } from './limits.js';
import type { Wanted } from './names.js';
import { quoted } from './problems.js';
import { isAmbiguous, isHuge, MISSING } from './readings.js';
import type { Reading } from './table.js';

const EXPECTED = { number: 'a number', date: 'a date', time: 'a time of day', boolean: 'true or false' };
const AMBIGUITY = {
  date: ['start with the day or the month', 'Set --date-order dmy or --date-order mdy.'],
  number: ['have a decimal mark or a thousands mark', 'Name the decimal mark: --decimal . or --decimal ,'],
};
const GRAVITY = { unit: 1, ambiguous: 2, stray: 3 };
export const CURRENCY_SIGNS = new Map(Object.entries({ USD: '$', US$: '$', EUR: '€', GBP: '£', JPY: '¥', INR: '₹' }));

export interface Fault {
  code: string;
  /** What is wrong with the cell. */
  problem: string;
  /** What to do about it in a file. */
  cure: string;
}

/** The rules for the cells of one column. */
export class CellRules {
  /** That of training, or else the first among the column's cells. Empty for none. */
  readonly unit: string;

  /** Blanks those of `readings` that lie beyond a limit, if the column does not read them. */
  constructor(
    private readonly column: Wanted,
    readonly kind: NumberInput['kind'],
    readings: (Reading | null)[],
    private readonly isSettled: boolean,
  ) {
    if (limitRule(column) === 'missing')
      readings.forEach((reading, at) => reading?.isLimit && (readings[at] = MISSING));
    this.unit = column.unit ?? unitOf(readings.find((reading) => reading?.unit));
  }

  /** Whether a cell such as 15 or 1.234 could be refused. */
  get doubtsPlainNumbers(): boolean {
    return !this.isSettled || this.kind === 'date' || this.kind === 'time' || this.unit === '%';
  }

  /** 0 for a cell that is fine. Of several faults the gravest is reported, whatever the order of the rows. */
  gravity(reading: Reading | null): number {
    if (reading && !this.isSettled && isAmbiguous(reading)) return GRAVITY.ambiguous;
    if (this.column.wordsAreMissing) return 0;
    if (!reading) return GRAVITY.stray;
    // Beside 12%, a bare 0.15 is a share, but a bare 15 may be either.
    const clashes = reading.unit
      ? unitOf(reading) !== this.unit || (this.unit === '%' && this.column.refusesPercent)
      : this.unit === '%' && Math.abs(reading.values[0]) > 1;
    return clashes ? GRAVITY.unit : 0;
  }

  /** Of a cell that it refuses. `strays` counts the column's cells that are not of its kind. */
  faultOf(text: string, reading: Reading | null, strays: number = 1): Fault {
    const { kind, unit } = this;
    const { name, isTrained } = this.column;
    const flag = (option: string): string => `${option} ${/^[\w.]+$/.test(name) ? name : JSON.stringify(name)}`;
    const fault = (code: string, problem: string, cure: string): Fault => ({
      code,
      problem: `${quoted(text)} in "${name}" ${problem}.`,
      cure,
    });
    if (!reading) {
      const others = strays > 1 ? `, nor ${strays > 2 ? 'are' : 'is'} ${count(strays - 1, 'later cell')}` : '';
      const context = isTrained ? ', as the column was in training' : `${others}. The column's other cells are`;
      const isOversized = kind === 'number' && isHuge(text);
      const cures = ['Correct it'];
      if (kind === 'number') cures.push(`read such cells as missing (${flag('--as-number')})`);
      if (!isTrained) cures.push(`read the column as categories (${flag('--as-text')})`);
      const problem = isOversized ? `is infinite or beyond ±${LIMITS.magnitude}` : `is not ${EXPECTED[kind]}${context}`;
      return fault('stray-value', problem, `${cures.join(', or ')}.`);
    }
    if ((kind === 'number' || kind === 'date') && this.gravity(reading) === GRAVITY.ambiguous) {
      const [doubt, cure] = AMBIGUITY[kind];
      const isContradicted = isTrained && (kind === 'number' || this.column.dateOrder);
      const cause = isContradicted ? 'other cells are not written as in training' : 'the other cells do not show which';
      return fault(`ambiguous-${kind}`, `may ${doubt}, and ${cause}`, cure);
    }
    const problem =
      unit === '%' && this.column.refusesPercent
        ? 'is a percentage, but the column held plain numbers in training'
        : `is not in ${unit} like ${this.column.unit ? 'the training data' : 'other cells'}`;
    return fault('mixed-units', problem, `Correct it, or use the numbers as they are (${flag('--as-number')}).`);
  }
}

function unitOf(reading: Reading | null | undefined): string {
  const unit = reading?.unit ?? '';
  return CURRENCY_SIGNS.get(unit) ?? unit;
}
