import { bisectRight, cumsum, max } from 'd3-array';
import { scaleLinear, scaleSymlog, scaleUtc } from 'd3-scale';
import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import type { LineEffect } from '../../src/engine/model/effects.js';
import { MILLISECONDS_PER_DAY } from '../../src/engine/table/cells.js';
import { formatSigned, formatValue } from '../../src/shared/format.js';
import { drawXAxis, drawYAxis, plotBox, ticksOf, type Scale, type Tick } from './axes.js';
import { Chart, useFrame, type Captions } from './chart.js';
import type { Box, Pen, Point } from './pen.js';

interface CurveChartProps extends Required<Captions> {
  effect: LineEffect;
  /** Another model's values at the same knots. */
  chosen?: number[];
}

const HEIGHT = 200;
const HISTOGRAM_SHARE = 0.35;
/** A smaller effect is not blown up to fill the chart. */
const LEAST_REACH = 0.25;
/** Where most rows and a bend lie in this first share of the range, the axis is log-like. */
const CROWDED = 0.1;
const PIECES = 120;

/** A number's effect, over its histogram. */
export function CurveChart({ effect, chosen, ...captions }: CurveChartProps): JSX.Element {
  const { input, knots, values, histogram } = effect;
  const frame = useFrame(HEIGHT);
  const [pointer, setPointer] = useState<number | null>(null);
  const box = plotBox(frame, { left: 46 });
  const { x, ticks, name } = axisOf(effect, box);
  const everything = [...values, ...(chosen ?? []), -LEAST_REACH, LEAST_REACH];
  const y = scaleLinear([Math.min(...everything), Math.max(...everything)], [box.bottom - 6, box.top + 4]);
  const lineOf = (heights: number[]): Scale => scaleLinear(knots, heights).clamp(effect.kind === 'curve');
  const places = [
    ...Array.from({ length: PIECES + 1 }, (_, at) => x.invert(box.left + (at / PIECES) * (box.right - box.left))),
    ...knots,
  ].sort((a, b) => a - b);
  const pointsOf = (line: Scale): Point[] => places.map((place) => [x(place), y(line(place))]);
  const describe = (place: number): string => `${formatSigned(lineOf(values)(place))} at ${formatValue(input, place)}`;

  const draw = (pen: Pen): void => {
    const { muted, accent, text } = pen.theme;
    drawYAxis(pen, box, ticksOf(y, 36), 'log-odds');
    drawXAxis(pen, box, ticks, name);
    const tallest = max(histogram?.shares ?? [])!;
    histogram?.shares.forEach((share, bin) => {
      const [left, right] = [-0.5, 0.5].map((side) => x(histogram.from + (bin + side) * histogram.step));
      const height = Math.ceil((share / tallest) * HISTOGRAM_SHARE * (box.bottom - box.top));
      pen.rect(left, box.bottom - height, Math.max(right - left - 1, 1), height, muted, 0.25);
    });
    pen.horizontal(y(0), box.left, box.right, { colour: muted, alpha: 0.6 });
    if (chosen) pen.line(pointsOf(lineOf(chosen)), { colour: muted, dash: [4, 3] });
    pen.line(pointsOf(lineOf(values)), { colour: accent, width: 2.2 });
    if (pointer === null) return;
    const place = x.invert(Math.min(Math.max(pointer, box.left), box.right));
    pen.dot([x(place), y(lineOf(values)(place))], 4, text);
    pen.text(describe(place), box.left + 6, box.top + 6, { colour: text, bold: true, halo: true });
  };
  const step = (direction: number): void => {
    const stops = knots.map(x);
    setPointer(
      direction > 0
        ? (stops.find((stop) => stop > (pointer ?? -1)) ?? pointer)
        : (stops.findLast((stop) => stop < (pointer ?? Infinity)) ?? pointer),
    );
  };
  return (
    <Chart
      {...captions}
      frame={frame}
      description={`${knots.map(describe).join(', ')}.`}
      layers={[draw]}
      onHover={(point) => setPointer(point && point[0])}
      keys={{ ArrowLeft: () => step(-1), ArrowRight: () => step(1) }}
    />
  );
}

function axisOf({ input, knots, histogram }: LineEffect, box: Box): { x: Scale; ticks: Tick[]; name: string } {
  const { from = knots[0], step = 0, shares = [] } = histogram ?? {};
  const [first, last] = [Math.min(knots[0], from), Math.max(knots.at(-1)!, from + (shares.length - 1) * step)];
  const [range, label] = [[box.left, box.right], (value: number): string => formatValue(input, value)];
  const name = input.unit && input.unit !== '%' ? `${input.name} (${input.unit})` : input.name;
  const median = from + step * bisectRight(cumsum(shares), 0.5);
  const isCrowded =
    first >= 0 && histogram && Math.max(median, knots[1]) < first + CROWDED * (last - first) && first < CROWDED * last;
  if (isCrowded && input.kind === 'number') {
    const x = scaleSymlog([first, last], range)
      .constant(last / 30)
      .clamp(true);
    const powers = [-3, -2, -1, 0].map((less) => 10 ** (Math.floor(Math.log10(last)) + less));
    const values = [0, ...powers.flatMap((power) => [power, 2 * power, 5 * power])].filter(
      (value) => value >= first && value <= last && (value === 0 || value > last / 60),
    );
    return { x, ticks: values.map((value) => ({ at: x(value), label: label(value) })), name: `${name}, log-like` };
  }
  const x = scaleLinear([first - step / 2, last + step / 2], range);
  if (input.kind !== 'date') return { x, ticks: ticksOf(x, 64, label), name };
  const days = scaleUtc(
    x.domain().map((day) => day * MILLISECONDS_PER_DAY),
    range,
  ).ticks((box.right - box.left) / 90);
  return {
    x,
    ticks: days.map((date) => +date / MILLISECONDS_PER_DAY).map((day) => ({ at: x(day), label: label(day) })),
    name,
  };
}
