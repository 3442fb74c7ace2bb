import fc from 'fast-check';
import { expect, it } from 'vitest';
import { layOutColumns } from '../../../webview/controls/table-layout.js';

it('leaves a row that fits on one line', () => {
  expect(layOutColumns([undefined, 100, 100], 330)).toBeNull();
});

it('fills each line of a wrapped row, and gives no column less than its width', () => {
  fc.assert(
    fc.property(
      fc.array(fc.integer({ min: 60, max: 160 }), { minLength: 4 }),
      fc.integer({ min: 200, max: 360 }),
      (widths, room) => {
        const { lines, cells } = layOutColumns([undefined, ...widths], room);
        for (let line = 0; line < lines; line++) {
          expect(cells.filter((cell) => cell.line === line).reduce((sum, { share }) => sum + share, 0)).toBeCloseTo(1);
        }
        widths.forEach((width, at) => expect(cells[at + 1].share * room).toBeGreaterThan(width - 1e-9));
      },
    ),
    { seed: 1 },
  );
});
