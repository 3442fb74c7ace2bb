import { bisector, max, range } from 'd3-array';
import { scaleLinear, scaleSymlog } from 'd3-scale';
import type { JSX } from 'preact';
import { useCallback, useMemo } from 'preact/hooks';
import type { Epoch } from '../../src/engine/solvers/problem.js';
import { formatNumber, formatWhole } from '../../src/shared/format.js';
import { drawXAxis, drawYAxis, plotBox, ticksOf } from './axes.js';
import { Chart, useFrame, type Captions } from './chart.js';
import { drawCursor } from './lambda-axis.js';
import { cursorKeys, type CursorLink } from './links.js';
import type { Pen, Point } from './pen.js';

type Progress = Pick<Epoch, 'epoch' | 'error'>;

interface EpochChartProps extends Captions, CursorLink {
  /** At least one. The cursor is an index into them. */
  epochs: readonly Progress[];
  errorName: string;
}

/** In a longer fit nearly all the change comes in the first few epochs. */
const LINEAR_EPOCHS = 60;

const byEpoch = bisector(({ epoch }: Progress) => epoch);

export function EpochChart(props: EpochChartProps): JSX.Element {
  const { epochs, errorName, cursor = epochs.length - 1, onCursor } = props;
  const frame = useFrame();
  const [first, last] = [epochs[0].epoch, epochs.at(-1)!.epoch];
  const long = last > LINEAR_EPOCHS;
  const { box, x, y, points } = useMemo(() => {
    const box = plotBox(frame);
    const x = (long ? scaleSymlog() : scaleLinear())
      .domain([first, Math.max(first + 1, last)])
      .range([box.left, box.right]);
    const y = scaleLinear([0, max(epochs, ({ error }) => error) || 1], [box.bottom, box.top]).nice(5);
    return { box, x, y, points: epochs.map(({ epoch, error }): Point => [x(epoch), y(error)]) };
  }, [frame, epochs]);

  const drawStill = useCallback(
    (pen: Pen) => {
      const marked = long
        ? range(Math.log10(last + 1)).map((power) => 10 ** power)
        : x.ticks(5).filter(Number.isInteger);
      const ticks = marked.map((epoch) => ({ at: x(epoch), label: formatWhole(epoch) }));
      drawYAxis(pen, box, ticksOf(y, 36), errorName);
      drawXAxis(pen, box, ticks, long ? 'epoch, log scale' : 'epoch');
      pen.line(points, { colour: pen.theme.muted, alpha: 0.5 });
    },
    [points, errorName],
  );
  const drawMoving = (pen: Pen): void => {
    pen.line(points.slice(0, cursor + 1), { colour: pen.theme.accent, width: 2 });
    drawCursor(pen, box, points[cursor][0]);
    pen.dot(points[cursor], 4, pen.theme.accent);
  };
  const { epoch, error } = epochs[cursor];
  return (
    <Chart
      frame={frame}
      title={props.title ?? 'Error by epoch'}
      explanation={props.explanation ?? 'An epoch is one round of the solver.'}
      description={`the ${errorName} starts at ${formatNumber(epochs[0].error)} and is ${formatNumber(error)} at epoch ${epoch}.`}
      layers={[drawStill, drawMoving]}
      onDrag={onCursor && (([left]) => onCursor(byEpoch.center(epochs, x.invert(left))))}
      keys={cursorKeys(props, epochs.length)}
    />
  );
}
