import type { ScaleContinuousNumeric } from 'd3-scale';
import { formatNumber } from '../../src/shared/format.js';
import type { Frame } from './chart.js';
import { Pen, type Box, type Stroke } from './pen.js';
import { currentTheme } from './theme.js';

export type Scale = ScaleContinuousNumeric<number, number>;

export interface Tick {
  at: number;
  label: string;
}

/** The plotting area, leaving room for the axes and their names. */
export function plotBox({ width, height }: Frame, margins: Partial<Box> = {}): Box {
  const { left = 50, top = 10, right = 12, bottom = 36 } = margins;
  return { left, top, right: Math.max(left + 1, width - right), bottom: height - bottom };
}

const ruler = document.createElement('canvas').getContext('2d')!;

/** Room for the longest of some names, up to two fifths of the chart. */
export function nameMargin({ width }: Frame, names: readonly string[]): number {
  const pen = new Pen(ruler, currentTheme.value);
  // Of the names with the most letters, any may be the widest. A lit one is bold.
  const longest = names.toSorted((a, b) => b.length - a.length).slice(0, 4);
  const needed = Math.max(0, ...longest.map((name) => pen.measure(name, { bold: true }))) + 16;
  return Math.round(Math.min(width * 0.39, 260, Math.max(64, needed)));
}

export function ticksOf(scale: Scale, spacing: number, format: (value: number) => string = formatNumber): Tick[] {
  const [from, to] = scale.range();
  const values = scale.ticks(Math.max(2, Math.abs(to - from) / spacing));
  return values.map((value) => ({ at: scale(value), label: format(value) }));
}

export function drawXAxis(pen: Pen, box: Box, ticks: readonly Tick[], name: string): void {
  const stroke = { colour: pen.theme.muted, alpha: 0.5 };
  pen.horizontal(box.bottom, box.left, box.right, stroke);
  let taken = -Infinity;
  for (const { at, label } of ticks) {
    pen.vertical(at, box.bottom, box.bottom + 4, stroke);
    const half = pen.measure(label) / 2;
    const centre = Math.min(at, box.right + 10 - half);
    if (centre - half < taken) continue;
    pen.text(label, centre, box.bottom + 13, { align: 'center' });
    taken = centre + half + 8;
  }
  const centre = Math.min((box.left + box.right) / 2, box.right + 10 - pen.measure(name) / 2);
  pen.text(name, Math.max(centre, box.left), box.bottom + 28, { align: 'center', maxWidth: box.right });
}

export function drawYAxis(pen: Pen, box: Box, ticks: readonly Tick[], name: string): void {
  for (const { at, label } of ticks) {
    pen.horizontal(at, box.left, box.right, { colour: pen.theme.grid });
    pen.text(label, box.left - 6, at, { align: 'right' });
  }
  pen.context.save();
  pen.context.rotate(-Math.PI / 2);
  pen.text(name, -(box.top + box.bottom) / 2, 7, { align: 'center', maxWidth: box.bottom - box.top + 20 });
  pen.context.restore();
}

export interface LegendEntry {
  label: string;
  stroke: Stroke;
  striped?: boolean;
}

/** One row of samples. Legends are drawn, not laid out in the page, so that a saved image has them. */
export function drawLegend(pen: Pen, entries: readonly LegendEntry[], left: number, y: number): void {
  let x = left;
  for (const { label, stroke, striped } of entries) {
    pen.line(
      [
        [x, y],
        [x + 16, y],
      ],
      stroke,
    );
    if (striped) pen.rect(x, y - 5, 16, 10, pen.stripes());
    x += 21 + pen.text(label, x + 21, y) + 12;
  }
}

export function drawEmpty(pen: Pen, box: Box, message: string): void {
  pen.text(message, (box.left + box.right) / 2, (box.top + box.bottom) / 2 - 10, { align: 'center', halo: true });
}

/** Lines that differ in dash as well as colour. */
export function seriesStroke({ theme }: Pen, series: number): Stroke {
  const colours = [theme.accent, theme.positive, theme.negative, theme.muted];
  const dashes = [[], [6, 3], [2, 3], [8, 3, 2, 3]];
  return { colour: colours[series % colours.length], dash: dashes[series % dashes.length], width: 2 };
}
