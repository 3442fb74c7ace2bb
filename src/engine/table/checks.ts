import { count } from '../notes.js';
import type { Verdict } from './kinds.js';
import { LIMITS } from './limits.js';
import { errorAt, quoted } from './problems.js';
import { isAmbiguous, isHuge } from './readings.js';
import type { CellStore } from './store.js';
import type { Reading } from './table.js';
import { AMBIGUOUS, PAYLOAD_SHIFT, PLACES, spellingOf, WORD } from './tokens.js';

const EXPECTED = { number: 'a number', date: 'a date', boolean: 'true or false' };

/** Stops at the first cell of a column that cannot be read, or can be read in two ways. */
export function checkColumn(store: CellStore, column: number, { kind, readings }: Verdict, settled: boolean): void {
  if (kind === 'text') return;
  const { name, position, lenient, kind: given } = store.columns[column];
  const { texts = [], counts = [] } = store.words[column] ?? {};
  const option = (flag: string): string => `${flag} ${/^[\w.-]+$/.test(name) ? name : JSON.stringify(name)}`;
  const failAtFirst = (
    code: string,
    isBad: (reading: Reading | null) => boolean,
    isBadNumber: (token: number) => boolean,
    describe: (text: string) => string,
  ): void => {
    const { tokens, longs } = store.read(column);
    const isWord = (token: number): boolean => (token & PLACES) === WORD;
    const row = tokens.findIndex((token) =>
      isWord(token) ? isBad(readings[token >> PAYLOAD_SHIFT]) : isBadNumber(token),
    );
    if (row < 0) return;
    const text = isWord(tokens[row]) ? texts[tokens[row] >> PAYLOAD_SHIFT] : spellingOf(tokens[row], longs[row]);
    throw errorAt(
      code,
      { line: store.lineOf(row), column: position + 1 },
      `${quoted(text)} in "${name}" ${describe(text)}`,
    );
  };

  if (!lenient && (kind === 'date' || readings.includes(null))) {
    const describe = (text: string): string => {
      const others = readings.reduce((sum, reading, word) => sum + (reading ? 0 : counts[word]), 0) - 1;
      const more = others > 0 && !given ? ` (and ${count(others, 'more cell is', 'more cells are')} not)` : '';
      const problem =
        kind === 'number' && isHuge(text)
          ? `is infinite or beyond ±${LIMITS.magnitude}`
          : `is not ${EXPECTED[kind]}${given ? ', as in training' : `, though the column's other cells are${more}`}`;
      const fixes = ['Correct it'];
      if (kind === 'number') fixes.push(`read such cells as missing (${option('--as-number')})`);
      if (!given) fixes.push(`read the column as categories (${option('--as-text')})`);
      return `${problem}. ${fixes.join(', or ')}.`;
    };
    failAtFirst(
      'stray-value',
      (reading) => !reading,
      () => kind === 'date',
      describe,
    );
  }

  if (!settled) {
    const advice =
      kind === 'date'
        ? 'may start with the day or the month, and the file does not show which. Set --date-order dmy or --date-order mdy.'
        : 'may have a decimal mark or a thousands mark, and the file does not show which. Set --decimal . or --decimal , to name the decimal mark.';
    const isUnsure = (reading: Reading | null): boolean => reading !== null && isAmbiguous(reading);
    failAtFirst(
      `ambiguous-${kind}`,
      isUnsure,
      (token) => (token & PLACES) === AMBIGUOUS,
      () => advice,
    );
  }

  const unit = readings.find((reading) => reading?.unit)?.unit;
  const clashes = (reading: Reading | null): boolean => !!reading?.unit && unitKey(reading.unit) !== unitKey(unit!);
  if (!lenient && readings.some(clashes)) {
    const advice = `is in another unit than the cells marked ${unit}. Convert it, or use the numbers as they are (${option('--as-number')}).`;
    failAtFirst(
      'mixed-units',
      clashes,
      () => false,
      () => advice,
    );
  }
}

const SAME_UNITS = new Map([
  ['USD', '$'],
  ['US$', '$'],
  ['EUR', '€'],
  ['GBP', '£'],
  ['JPY', '¥'],
  ['INR', '₹'],
]);

function unitKey(unit: string): string {
  return SAME_UNITS.get(unit) ?? unit;
}
