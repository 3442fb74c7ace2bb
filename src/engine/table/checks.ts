import { count } from '../notes.js';
import type { Verdict } from './kinds.js';
import { LIMITS } from './limits.js';
import { positionalName } from './names.js';
import { errorAt, quoted } from './problems.js';
import { isAmbiguous, isHuge, readCell } from './readings.js';
import type { CellStore } from './store.js';
import type { NumberColumn, Reading } from './table.js';
import { PAYLOAD_SHIFT, PLACES, WORD } from './token-layout.js';
import { spellingOf } from './tokens.js';

const EXPECTED = { number: 'a number', date: 'a date', boolean: 'true or false' };
const AMBIGUITY = {
  date: 'may start with the day or the month, and the file does not show which. Set --date-order dmy or --date-order mdy.',
  number:
    'may have a decimal mark or a thousands mark, and the file does not show which. Name the decimal mark: --decimal . or --decimal ,',
};
const CURRENCY_SIGNS = new Map(Object.entries({ USD: '$', US$: '$', EUR: '€', GBP: '£', JPY: '¥', INR: '₹' }));

/** Stops at the first cell of a column that cannot be read, can be read in two ways, or is in another unit. */
export function checkColumn(store: CellStore, column: number, { kind, readings }: Verdict, settled: boolean): void {
  if (kind === 'text') return;
  const { name, position, lenient, kind: given } = store.columns[column];
  const { texts = [], counts = [] } = store.words[column] ?? {};

  const refuse = (
    code: string,
    isBad: (reading: Reading | null) => boolean,
    problem: (text: string) => string,
  ): void => {
    const { tokens, longs } = store.read(column);
    for (const [row, token] of tokens.entries()) {
      const isWord = (token & PLACES) === WORD;
      const text = isWord ? texts[token >> PAYLOAD_SHIFT] : spellingOf(token, longs[row]);
      if (!isBad(isWord ? readings[token >> PAYLOAD_SHIFT] : readCell(text, kind))) continue;
      const place = { line: store.lineOf(row), column: position + 1 };
      const hint =
        row === 0 && name === positionalName(position) ? ' If this row names the columns, use --header.' : '';
      throw errorAt(code, place, `${quoted(text)} in "${name}" ${problem(text)}${hint}`);
    }
  };

  if (!lenient && (kind === 'date' || readings.includes(null))) {
    const strays = readings.reduce((sum, reading, word) => sum + (reading ? 0 : counts[word]), 0);
    refuse(
      'stray-value',
      (reading) => !reading,
      (text) => strayProblem(text, name, kind, given !== undefined, strays),
    );
  }
  if (!settled && kind !== 'boolean') {
    refuse(
      `ambiguous-${kind}`,
      (reading) => reading !== null && isAmbiguous(reading),
      () => AMBIGUITY[kind],
    );
  }
  const { unit: trainedUnit, fill = 0 } = store.columns[column];
  const unit = trainedUnit ?? unitIn(readings);
  // Beside 12%, a bare 0.15 is a share, but a bare 15 may be either. So too for a model that learned from bare 15s.
  const refusesPercent = trainedUnit === undefined && Math.abs(fill) > 1 && unit === '%';
  const clashes = (reading: Reading | null): boolean =>
    reading?.unit ? refusesPercent || unitOf(reading) !== unit : unit === '%' && Math.abs(reading?.values[0] ?? 0) > 1;
  if (!lenient && (unit === '%' || readings.some(clashes))) {
    const problem = refusesPercent
      ? 'is a percentage, but the column held plain numbers in training'
      : `is not in ${unit} like ${trainedUnit ? 'the training data' : 'other cells'}`;
    refuse(
      'mixed-units',
      clashes,
      () => `${problem}. Correct it, or use the numbers as they are (${flag('--as-number', name)}).`,
    );
  }
}

function strayProblem(
  text: string,
  name: string,
  kind: NumberColumn['kind'],
  isGiven: boolean,
  strays: number,
): string {
  const others = strays > 1 ? `, nor ${strays > 2 ? 'are' : 'is'} ${count(strays - 1, 'later cell')}` : '';
  const problem =
    kind === 'number' && isHuge(text)
      ? `is infinite or beyond ±${LIMITS.magnitude}.`
      : `is not ${EXPECTED[kind]}${isGiven ? ', as the column was in training.' : `${others}. The column's other cells are.`}`;
  const fixes = ['Correct it'];
  if (kind === 'number') fixes.push(`read such cells as missing (${flag('--as-number', name)})`);
  if (!isGiven) fixes.push(`read the column as categories (${flag('--as-text', name)})`);
  return `${problem} ${fixes.join(', or ')}.`;
}

function flag(option: string, name: string): string {
  return `${option} ${/^[\w.]+$/.test(name) ? name : JSON.stringify(name)}`;
}

/** The first unit among a column's cells, or the empty string. */
export function unitIn(readings: (Reading | null)[]): string {
  return unitOf(readings.find((reading) => reading?.unit) ?? null);
}

function unitOf(reading: Reading | null): string {
  const unit = reading?.unit ?? '';
  return CURRENCY_SIGNS.get(unit) ?? unit;
}
