import { describe, expect, it } from 'vitest';
import { tableFromColumns } from '../../../src/engine/table/build.js';
import { readTable } from '../../../src/engine/table/read.js';
import { train } from '../../support/train.js';

const column = (name, length, make) => ({ name, values: Array.from({ length }, (_, row) => make(row)) });

describe('a file that is far too large', () => {
  it.each([
    ['1,2,3,4,5,6,7,8\n', /limit of 250,000,000 cells/],
    ['1 1:1 2:1 3:1 4:1\n', /limit of 100,000,000 non-zero values/],
  ])('is refused after its first megabytes', async (line, message) => {
    const chunk = new TextEncoder().encode(line.repeat(50_000));
    let bytes = 0;
    function* chunks() {
      for (; ; bytes += chunk.length) yield chunk;
    }
    await expect(readTable(chunks(), {}, 5e9)).rejects.toThrow(message);
    expect(bytes).toBeLessThan(6e6);
  });
});

describe('a fit that is too large', () => {
  const withClasses = (rows, levels) =>
    tableFromColumns([column('place', rows, (row) => `p${row % levels}`), column('y', rows, (row) => `c${row % 100}`)]);

  it.each([
    [63_000, 21_000, { testFraction: 0 }, /2,100,000 weights, past the limit of 2,000,000/],
    [18_000, 6000, { penalty: 'l2', testFraction: 0 }, /60,000,000 weights along an L2 path.*fewer lambdas/],
    [410_000, 3, { testFraction: 0 }, /41,000,000 rows times classes/],
  ])('is refused before it starts: %#', async (rows, levels, options, message) => {
    await expect(train(withClasses(rows, levels), { target: 'y', independentRows: true, ...options })).rejects.toThrow(
      message,
    );
  });

  it('has at most 100 classes', async () => {
    const table = tableFromColumns([column('x', 303, Math.sin), column('y', 303, (row) => `c${row % 101}`)]);
    await expect(train(table, { target: 'y' })).rejects.toThrow(/more than 100 distinct values/);
  });
});
