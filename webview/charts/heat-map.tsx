import { format } from 'd3-format';
import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import type { Effect, GridEffect } from '../../src/engine/model/effects.js';
import { formatShare } from '../../src/shared/format.js';
import { nameMargin, plotBox } from './axes.js';
import { Chart, useFrame, type Captions } from './chart.js';
import { drawRowName } from './named-rows.js';
import type { Pen, Point } from './pen.js';

interface HeatMapProps extends Required<Captions> {
  effect: Effect & GridEffect;
  /** The size of value that gets full colour, unless one is larger. */
  reach: number;
}

const ROW_HEIGHT = { least: 16, most: 36, all: 150 };
const HEAD = 18;
const FOOT = 44;
const NARROWEST_LABEL = 40;
const STRONGEST = 0.6;
const signed = format('+.2f');

/** A pair's effect in each cell. The column with the longer labels runs down, where they have room. */
export function HeatMap({ effect, reach, ...captions }: HeatMapProps): JSX.Element {
  const [down, across] = effect.labels[0].join().length >= effect.labels[1].join().length ? [0, 1] : [1, 0];
  const [rows, columns] = [effect.labels[down], effect.labels[across]];
  const at = (grid: number[][] | undefined, row: number, column: number): number | undefined =>
    down === 0 ? grid?.[row][column] : grid?.[column][row];
  const height = Math.min(Math.max(ROW_HEIGHT.all / rows.length, ROW_HEIGHT.least), ROW_HEIGHT.most);
  const frame = useFrame(Math.round(rows.length * height) + HEAD + FOOT);
  const box = plotBox(frame, {
    top: HEAD,
    right: 2,
    bottom: FOOT,
    left: nameMargin(frame, [...rows, effect.columns[down]]),
  });
  const width = (box.right - box.left) / columns.length;
  const peak = Math.max(reach, ...effect.values.flat().map(Math.abs)) || 1;
  const cells = rows.flatMap((_, row) =>
    columns.map((__, column) => ({
      row,
      column,
      value: at(effect.values, row, column)!,
      share: at(effect.shares, row, column),
    })),
  );
  const [lit, setLit] = useState<number | null>(null);
  const describe = ({ row, column, value, share }: (typeof cells)[number]): string =>
    `${rows[row]}, ${columns[column]}: ${share === 0 ? 'no rows' : signed(value)}`;

  const draw = (pen: Pen): void => {
    const { text } = pen.theme;
    const hasNumbers = width > pen.measure('+0.00') + 4;
    for (const { row, column, value, share } of cells.filter((cell) => cell.share !== 0)) {
      const area = [box.left + column * width, box.top + row * height, width - 1, height - 1] as const;
      pen.rect(...area, pen.signColour(value), 0.05 + (STRONGEST * Math.abs(value)) / peak);
      if (hasNumbers)
        pen.text(signed(value), area[0] + width / 2, area[1] + height / 2, { colour: text, align: 'center' });
      else if (value < 0) pen.rect(...area, pen.stripes());
      if (lit === row * columns.length + column) {
        const remark = share === undefined ? '' : `, in ${formatShare(share)} of the rows`;
        pen.text(describe(cells[lit]) + remark, box.right, 7, {
          colour: text,
          bold: true,
          align: 'right',
          maxWidth: box.right - box.left,
        });
      }
    }
    pen.text(effect.columns[down], box.left - 7, 7, { align: 'right', maxWidth: box.left - 8 });
    rows.forEach((label, row) => drawRowName(pen, box, label, box.top + (row + 0.5) * height));
    // Labels that do not fit side by side take turns on two lines. Only very many are thinned out.
    const lines = Math.max(...columns.map((label) => pen.measure(label))) + 4 > width ? 2 : 1;
    const stride = Math.ceil(NARROWEST_LABEL / (lines * width));
    columns.forEach((label, column) => {
      const [centre, line] = [box.left + (column + 0.5) * width, (column / stride) % lines];
      const maxWidth = stride * lines * width - 4;
      const within = Math.min(centre, frame.width - Math.min(pen.measure(label), maxWidth) / 2);
      if (column % stride === 0)
        pen.text(label, within, box.bottom + 9 + 13 * line, { colour: text, align: 'center', maxWidth });
    });
    pen.text(effect.columns[across], (box.left + box.right) / 2, box.bottom + 36, {
      align: 'center',
      maxWidth: box.right - box.left,
    });
  };
  const cellAt = ([x, y]: Point): number | null => {
    const [row, column] = [Math.floor((y - box.top) / height), Math.floor((x - box.left) / width)];
    return row in rows && column in columns ? row * columns.length + column : null;
  };
  const move = (by: number) => (): void => setLit(Math.min(Math.max(lit === null ? 0 : lit + by, 0), cells.length - 1));
  return (
    <Chart
      {...captions}
      frame={frame}
      description={`${cells.map(describe).join('; ')}.`}
      layers={[draw]}
      onHover={(point) => setLit(point && cellAt(point))}
      keys={{
        ArrowLeft: move(-1),
        ArrowRight: move(1),
        ArrowUp: move(-columns.length),
        ArrowDown: move(columns.length),
      }}
    />
  );
}
