import type { JSX } from 'preact';
import { useCallback } from 'preact/hooks';
import type { Geometry } from '../../../src/engine/lessons/geometry.js';
import { Chart } from '../../charts/chart.js';
import type { Pen, Point } from '../../charts/pen.js';
import { formatNumber } from '../../../src/shared/format.js';
import { arrowKeys, drawCross, useSquarePlot } from '../square-plot.js';

interface LandscapeChartProps {
  geometry: Geometry;
  penalty: 'l1' | 'l2';
  cursor: number;
  /** Where the cross is now. The contours may be a moment behind. */
  best: Point;
  onBest: (best: Point) => void;
}

const CAPTIONS = {
  l1: { title: 'L1: a diamond', explanation: 'Its corners lie on the axes, where one weight is exactly zero.' },
  l2: { title: 'L2: a circle', explanation: 'It has no corners, so the weights shrink and never reach zero.' },
};
/** Above the lowest loss. Squares space the rings evenly. */
const RISES = [1, 2, 3, 4, 5, 6, 7, 8, 9, 10].map((ring) => 0.012 * ring ** 2);

export function LandscapeChart({ geometry, penalty, cursor, best, onBest }: LandscapeChartProps): JSX.Element {
  const plot = useSquarePlot(geometry.reach, 370);
  const { box } = plot;
  const limit = 0.9 * geometry.reach;
  const { weights, loss } = geometry[penalty][cursor];
  const reading = weights.map(
    (weight, index) => `w${'₁₂'[index]} = ${weight === 0 ? 'exactly 0' : formatNumber(weight)}`,
  );

  const drawStill = useCallback(
    (pen: Pen) => {
      const faint = { colour: pen.theme.muted, alpha: 0.3 };
      plot.drawAxes(pen, 'weight w₁', 'weight w₂');
      for (const rise of RISES) plot.outline(pen, plot.region(geometry.losses, geometry.best.loss + rise), faint);
      pen.horizontal(plot.y(0), box.left, box.right, { colour: pen.theme.muted, alpha: 0.7 });
      pen.vertical(plot.x(0), box.top, box.bottom, { colour: pen.theme.muted, alpha: 0.7 });
    },
    [plot, geometry],
  );
  const drawMoving = (pen: Pen): void => {
    const { theme } = pen;
    const colour = penaltyColour(pen, penalty);
    const [x, y] = plot.place([0, 0]);
    const ball = new Path2D();
    if (penalty === 'l2') ball.arc(x, y, plot.x(Math.hypot(...weights)) - x, 0, 2 * Math.PI);
    else {
      const radius = plot.x(Math.abs(weights[0]) + Math.abs(weights[1])) - x;
      for (const [across, up] of [
        [1, 0],
        [0, 1],
        [-1, 0],
        [0, -1],
      ])
        ball.lineTo(x + across * radius, y + up * radius);
      ball.closePath();
    }
    plot.fill(pen, ball, colour, 0.22);
    plot.outline(pen, ball, { colour, width: 2 });
    plot.outline(pen, plot.region(geometry.losses, loss), { colour: theme.accent, width: 2 });
    const path = [...geometry[penalty], geometry.best].map((point) => plot.place(point.weights));
    pen.line(path, { colour: theme.text, width: 1.5, dash: [2, 3] });
    drawCross(pen, plot.place(best), 7, { colour: theme.text, width: 3 });
    pen.dot(plot.place(weights), 7, theme.background);
    pen.dot(plot.place(weights), 5, theme.text);
    const readingAt = best[1] >= 0 ? box.bottom - 12 : box.top + 12;
    pen.text(reading.join('    '), x, readingAt, {
      colour: theme.text,
      align: 'center',
      bold: true,
      size: 12,
      halo: true,
    });
  };
  return (
    <div class="plane">
      <Chart
        frame={plot.frame}
        {...CAPTIONS[penalty]}
        description={`${reading.join(' and ')}. Without a penalty they are ${best.map(formatNumber).join(' and ')}, which the arrow keys change.`}
        layers={[drawStill, drawMoving]}
        onDrag={(pixel) => onBest(plot.spotAt(pixel, limit))}
        keys={arrowKeys(best, 0.1, limit, onBest)}
      />
    </div>
  );
}

export function penaltyColour({ theme }: Pen, penalty: 'l1' | 'l2'): string {
  return penalty === 'l1' ? theme.negative : theme.positive;
}
