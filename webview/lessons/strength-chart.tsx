import { extent } from 'd3-array';
import { scaleLinear } from 'd3-scale';
import type { JSX } from 'preact';
import { drawLegend, drawXAxis, drawYAxis, plotBox, ticksOf } from '../charts/axes.js';
import { Chart, useFrame, type Captions } from '../charts/chart.js';
import { drawCursor, indexAt, lambdaScale } from '../charts/lambda-axis.js';
import { cursorKeys, type CursorLink } from '../charts/links.js';
import type { Pen, Point, Stroke } from '../charts/pen.js';
import { formatNumber } from '../../src/shared/format.js';

export interface Curve {
  label: string;
  /** One for each lambda. There may be fewer while they arrive. */
  values: readonly number[];
  stroke: (pen: Pen) => Stroke;
}

interface StrengthChartProps extends Required<Captions>, CursorLink {
  lambdas: readonly number[];
  /** Every so many lambdas get a label. */
  tickEvery: number;
  curves: readonly Curve[];
  xName?: string;
  yName: string;
  format?: (value: number) => string;
  /** The text alternative, where it is not the values at the cursor. */
  description?: string;
  /** Drawn over the curves. */
  annotate?: (pen: Pen, place: (value: number, index: number) => Point) => void;
  height?: number;
}

export const formatStrength = (lambda: number): string => (lambda === 0 ? 'none' : formatNumber(lambda));

/** A few curves over a list of strengths. */
export function StrengthChart(props: StrengthChartProps): JSX.Element {
  const { lambdas, curves, cursor, onCursor, format = formatNumber, xName = 'lambda, strong → weak' } = props;
  const frame = useFrame(props.height ?? 236);
  const box = plotBox(frame, { top: 24, left: 54 });
  const x = lambdaScale(lambdas, box);
  const [low = 0, high = 0] = extent([0, ...curves.flatMap(({ values }) => values)]);
  const y = scaleLinear([low, high > low ? high : low + 0.1], [box.bottom, box.top]).nice(4);
  const place = (value: number, index: number): Point => [x(index), y(value)];

  const draw = (pen: Pen): void => {
    const ticks = lambdas.map((lambda, index) => ({ at: x(index), label: formatStrength(lambda) }));
    drawYAxis(pen, box, ticksOf(y, 32, format), props.yName);
    drawXAxis(
      pen,
      box,
      ticks.filter((_, index) => index % props.tickEvery === 0),
      xName,
    );
    drawLegend(
      pen,
      curves.map(({ label, stroke }) => ({ label, stroke: stroke(pen) })),
      box.left,
      7,
    );
    if (cursor !== undefined) drawCursor(pen, box, x(cursor));
    for (const { values, stroke } of curves) {
      pen.line(values.map(place), stroke(pen));
      if (cursor !== undefined && cursor < values.length) pen.dot(place(values[cursor], cursor), 4, stroke(pen).colour);
    }
    props.annotate?.(pen, place);
  };
  const atCursor = curves.map(({ label, values }) => `${label} ${format(values[cursor ?? 0] ?? NaN)}`).join(', ');
  return (
    <Chart
      frame={frame}
      title={props.title}
      explanation={props.explanation}
      description={props.description ?? `at strength ${formatStrength(lambdas[cursor ?? 0])}, ${atCursor}.`}
      layers={[draw]}
      onDrag={onCursor && (([left]) => onCursor(indexAt(x, left, lambdas.length)))}
      keys={cursorKeys(props, lambdas.length)}
    />
  );
}
