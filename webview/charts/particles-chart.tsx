import { range } from 'd3-array';
import { scaleLinear } from 'd3-scale';
import type { JSX } from 'preact';
import type { Epoch } from '../../src/engine/solvers/problem.js';
import { formatNumber } from '../../src/shared/format.js';
import { drawXAxis, drawYAxis, plotBox, ticksOf } from './axes.js';
import { Chart, useFrame } from './chart.js';
import type { Pen, Point } from './pen.js';

interface ParticlesChartProps {
  epoch: Epoch;
  /** The two coordinates of a particle to plot; it holds its intercepts and then its weights. */
  axes: readonly { coordinate: number; name: string }[];
  /** The axes reach this far each way. */
  reach: number;
}

export function ParticlesChart({ epoch, axes: [across, up], reach }: ParticlesChartProps): JSX.Element {
  const frame = useFrame();
  const box = plotBox(frame);
  const x = scaleLinear([-reach, reach], [box.left + 4, box.right - 4]);
  const y = scaleLinear([-reach, reach], [box.bottom - 4, box.top]);
  const best = [...epoch.intercepts, ...epoch.weights];
  const particles = epoch.particles ?? [];
  const starts = range(0, particles.length, best.length);

  const draw = (pen: Pen): void => {
    const place = (values: ArrayLike<number>, start: number): Point => [
      x(values[start + across.coordinate]),
      y(values[start + up.coordinate]),
    ];
    drawYAxis(pen, box, ticksOf(y, 40), up.name);
    drawXAxis(pen, box, ticksOf(x, 70), across.name);
    pen.ring(place(best, 0), 8, pen.theme.text);
    for (const start of starts) pen.dot(place(particles, start), 3.5, pen.theme.accent, 0.75);
  };
  const position = [across, up].map(({ name, coordinate }) => `${name} ${formatNumber(best[coordinate])}`);
  return (
    <Chart
      frame={frame}
      title="The swarm"
      explanation="Each dot tries a set of weights. The ring is the best so far."
      description={`${starts.length} particles at epoch ${epoch.epoch}; the best position has ${position.join(' and ')}.`}
      layers={[draw]}
    />
  );
}
