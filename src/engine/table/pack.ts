import type { Arena } from './arena.js';
import { compactIfSparse } from './sparsity.js';
import type { NumberColumn } from './table.js';

/** Every whole number up to this is exact in 32 bits. */
const LARGEST_EXACT = 2 ** 24;
const LARGEST_DIVISOR = 1e12;

/** Copies numbers to shared memory: at half the size, as whole numbers over a power of ten, where that loses nothing. */
export function packNumbers(numbers: Float64Array, arena: Arena): Pick<NumberColumn, 'values' | 'divisor'> {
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
export function packColumn(
  numbers: Float64Array,
  scratch: Int32Array,
  arena: Arena,
): Pick<NumberColumn, 'values' | 'divisor' | 'rows'> {
  const { values, rows } = compactIfSparse(numbers, scratch);
  if (!rows) return packNumbers(values, arena);
  const stored = arena.allocate<Int32Array>(Int32Array, rows.length);
  stored.set(rows);
  return { ...packNumbers(values, arena), rows: stored };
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
