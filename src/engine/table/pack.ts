import type { Arena } from './arena.js';
import { compactIfSparse, isSparse } from './sparsity.js';
import type { NumberColumn } from './table.js';
import { LONG, PAYLOAD_SHIFT, PLACES, WORD } from './token-layout.js';

type Packed = Pick<NumberColumn, 'values' | 'divisor' | 'rows'>;

/** Every whole number up to this is exact in 32 bits. */
const LARGEST_EXACT = 2 ** 24;
const LARGEST_DIVISOR = 1e12;
const factors = new Float64Array(LONG);

/** Copies numbers to shared memory: at half the size, as whole numbers over a power of ten, where that loses nothing. */
export function packNumbers(numbers: Float64Array, arena: Arena): Packed {
  const divisor = commonDivisor(numbers);
  if (divisor === null) {
    const values = arena.allocate<Float64Array>(Float64Array, numbers.length);
    values.set(numbers);
    return { values, divisor: 1 };
  }
  const values = arena.allocate<Float32Array>(Float32Array, numbers.length);
  for (let i = 0; i < numbers.length; i++) values[i] = nearest(numbers[i] * divisor);
  return { values, divisor };
}

/** Packs a whole column, keeping only its non-zeros if they are few. It overwrites `numbers` and `scratch`. */
export function packColumn(numbers: Float64Array, scratch: Int32Array, arena: Arena): Packed {
  const { values, rows } = compactIfSparse(numbers, scratch);
  if (!rows) return packNumbers(values, arena);
  const stored = arena.allocate<Int32Array>(Int32Array, rows.length);
  stored.set(rows);
  return { ...packNumbers(values, arena), rows: stored };
}

/**
 * The quick way for a column of short decimals, whose digits need only be lined up. `forms` has a bit for each form of
 * token in it, and `divisors` the divisor of each. Null leaves the column to `packColumn`.
 */
export function packDecimals(tokens: Int32Array, forms: number, divisors: Float64Array, arena: Arena): Packed | null {
  let divisor = 1;
  for (let form = 0; form < LONG; form++) {
    if (!(forms & (1 << form))) continue;
    if ((form & PLACES) === WORD) return null;
    divisor = Math.max(divisor, divisors[form]);
  }
  for (let form = 0; form < LONG; form++) factors[form] = divisor / divisors[form];
  let nonZeros = 0;
  for (let row = 0; row < tokens.length; row++) {
    const token = tokens[row];
    const digits = (token >> PAYLOAD_SHIFT) * factors[token & (LONG - 1)];
    if (token & LONG || Math.abs(digits) > LARGEST_EXACT) return null;
    nonZeros += +(digits !== 0);
  }
  if (isSparse(nonZeros, tokens.length)) return null;
  const values = arena.allocate<Float32Array>(Float32Array, tokens.length);
  for (let row = 0; row < tokens.length; row++) {
    const token = tokens[row];
    values[row] = (token >> PAYLOAD_SHIFT) * factors[token & (LONG - 1)];
  }
  return { values, divisor };
}

function commonDivisor(numbers: Float64Array): number | null {
  let divisor = 1;
  let largest = 0;
  for (let i = 0; i < numbers.length; i++) {
    const value = numbers[i];
    if (Number.isNaN(value)) continue;
    if (Math.abs(value) > largest) largest = Math.abs(value);
    while (nearest(value * divisor) / divisor !== value) {
      if ((divisor *= 10) > LARGEST_DIVISOR) return null;
    }
  }
  return largest * divisor <= LARGEST_EXACT ? divisor : null;
}

/** Several times faster than Math.round, which branches. */
function nearest(value: number): number {
  return Math.floor(value + 0.5);
}
