import { max, min } from 'd3-array';
import type { LineEffect } from '../../engine/model/effects.js';
import { formatSigned, formatValue } from '../../shared/format.js';

const [WIDTH, HEIGHT] = [260, 96];
const PLOT = { left: 48, right: WIDTH - 4, top: 6, bottom: HEIGHT - 18 };
/** An image cannot follow the theme, so these show on dark and on light. */
const [INK, LINE] = ['#888888', '#9a6fe0'];

/** A small curve over its histogram, as a Markdown image. Its text holds only numbers and dates. */
export function curveImage({ input, knots, values, histogram }: LineEffect): string {
  const [first, last, low, high] = [knots[0], knots.at(-1)!, Math.min(min(values)!, 0), Math.max(max(values)!, 0)];
  const along = (value: number, from: number, to: number): number =>
    Math.min(Math.max((value - from) / (to - from) || 0, 0), 1);
  const x = (value: number): number => Math.round(PLOT.left + along(value, first, last) * (PLOT.right - PLOT.left));
  const y = (value: number): number => Math.round(PLOT.bottom - along(value, low, high) * (PLOT.bottom - PLOT.top));
  const label = (text: string, left: number, top: number, anchor: string): string =>
    `<text x="${left}" y="${top}" text-anchor="${anchor}">${text}</text>`;
  const bars = histogram?.shares.map((share, bin) => {
    const [left, right] = [-0.5, 0.5].map((side) => x(histogram.from + (bin + side) * histogram.step));
    return `M${left} ${PLOT.bottom}v${-Math.ceil((24 * share) / max(histogram.shares)!)}H${right}V${PLOT.bottom}z`;
  });
  const svg = [
    `<svg xmlns="http://www.w3.org/2000/svg" width="${WIDTH}" height="${HEIGHT}" fill="${INK}" font-family="sans-serif" font-size="11">`,
    `<path d="${bars?.join('') ?? ''}" opacity=".3"/><path d="M${PLOT.left} ${y(0)}H${PLOT.right}" stroke="${INK}"/>`,
    `<polyline points="${knots.map((knot, at) => `${x(knot)},${y(values[at])}`).join(' ')}" fill="none" stroke="${LINE}" stroke-width="2"/>`,
    label(formatSigned(high), PLOT.left - 5, PLOT.top + 5, 'end'),
    label(formatSigned(low), PLOT.left - 5, PLOT.bottom, 'end'),
    label(formatValue(input, first), PLOT.left, HEIGHT - 3, 'start'),
    label(formatValue(input, last), PLOT.right, HEIGHT - 3, 'end'),
    '</svg>',
  ].join('');
  const summary = `Log-odds from ${formatSigned(values[0])} to ${formatSigned(values.at(-1)!)}`;
  return `![${summary}](data:image/svg+xml;base64,${Buffer.from(svg).toString('base64')})`;
}
