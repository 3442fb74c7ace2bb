import fc from 'fast-check';
import { expect, test } from 'vitest';
import { momentsOf } from '../../../src/engine/features/moments.js';
import { RowSubset } from '../../../src/engine/features/row-subset.js';
import { tableFromColumns } from '../../../src/engine/table/build.js';
import { ColumnBuffer } from '../../../src/engine/table/column-buffer.js';
import { expand } from '../../../src/engine/table/sparsity.js';

const cell = fc.oneof(
  fc.integer({ min: -5000, max: 5000 }).map((digits) => digits / 100),
  fc.constant(NaN),
);
const row = fc.record({ cell, luck: fc.nat(99), weight: fc.integer({ min: 1, max: 5 }), turn: fc.nat(9) });
const cases = fc.record({
  rows: fc.array(row, { minLength: 1, maxLength: 80, size: 'max' }),
  density: fc.constantFrom(5, 18, 100),
  taken: fc.constantFrom(1, 5, 10),
  // Thirds need 64 bits in the table.
  factor: fc.constantFrom(1, 1 / 3),
  isWeighted: fc.boolean(),
});

test('any rows of any column are read exactly, and measured as the definitions say', () => {
  fc.assert(
    fc.property(cases, ({ rows, density, taken, factor, isWeighted }) => {
      const values = rows.map(({ cell, luck }) => (luck < density ? cell * factor : 0));
      const chosen = [...rows.keys()].filter((at) => at === 0 || rows[at].turn < taken);
      const table = tableFromColumns([{ name: 'x', values }]);
      const subset = new RowSubset(table, Int32Array.from(chosen));
      const read = (_, buffer) => subset.numbers(table.columns[0], buffer);
      const numbers = read(0, new ColumnBuffer(chosen.length));
      expect([...expand(numbers, new Float64Array(chosen.length))]).toEqual(chosen.map((at) => values[at]));

      const sum = (list, term) => list.reduce((total, at) => total + (isWeighted ? rows[at].weight : 1) * term(at), 0);
      const total = sum(chosen, () => 1);
      const weights = isWeighted
        ? Float64Array.from(chosen, (at) => (rows[at].weight * chosen.length) / total)
        : undefined;
      const present = chosen.filter((at) => !Number.isNaN(values[at]));
      const mean = sum(present, (at) => values[at]) / sum(present, () => 1) || 0;
      const moments = momentsOf(chosen.length, 1, read, weights);
      expect(moments.missing[0]).toBe(chosen.length - present.length);
      expect(moments.means[0]).toBeCloseTo(mean, 10);
      expect(moments.scales[0] ** 2).toBeCloseTo(sum(present, (at) => (values[at] - mean) ** 2) / total, 8);
    }),
    { seed: 1, numRuns: 1000 },
  );
});
