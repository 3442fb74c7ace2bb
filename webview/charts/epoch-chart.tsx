import { bisector, max } from 'd3-array';
import { scaleLinear } from 'd3-scale';
import type { JSX } from 'preact';
import { useCallback, useMemo } from 'preact/hooks';
import type { Epoch } from '../../src/engine/solvers/problem.js';
import { formatNumber, formatWhole } from '../format.js';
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

const byEpoch = bisector(({ epoch }: Progress) => epoch);

export function EpochChart(props: EpochChartProps): JSX.Element {
  const { epochs, errorName, cursor = epochs.length - 1, onCursor } = props;
  const frame = useFrame();
  const { box, x, y, points } = useMemo(() => {
    const box = plotBox(frame);
    const x = scaleLinear(
      [epochs[0].epoch, Math.max(epochs[0].epoch + 1, epochs.at(-1)!.epoch)],
      [box.left, box.right],
    );
    const y = scaleLinear([0, max(epochs, ({ error }) => error) || 1], [box.bottom, box.top]).nice(5);
    return { box, x, y, points: epochs.map(({ epoch, error }): Point => [x(epoch), y(error)]) };
  }, [frame, epochs]);

  const drawStill = useCallback(
    (pen: Pen) => {
      const wholeTicks = ticksOf(x, 70, (epoch) => (Number.isInteger(epoch) ? formatWhole(epoch) : ''));
      drawYAxis(pen, box, ticksOf(y, 36), errorName);
      drawXAxis(
        pen,
        box,
        wholeTicks.filter(({ label }) => label),
        'epoch',
      );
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
      explanation={props.explanation ?? 'An epoch is one round of the solver over the training rows.'}
      description={`the ${errorName} starts at ${formatNumber(epochs[0].error)} and is ${formatNumber(error)} at epoch ${epoch}.`}
      layers={[drawStill, drawMoving]}
      onDrag={onCursor && (([left]) => onCursor(byEpoch.center(epochs, x.invert(left))))}
      keys={cursorKeys(props, epochs.length)}
    />
  );
}
