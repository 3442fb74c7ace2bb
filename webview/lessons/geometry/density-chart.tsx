import { range } from 'd3-array';
import { scaleLinear } from 'd3-scale';
import type { JSX } from 'preact';
import { spellStrength } from '../../../src/engine/strength.js';
import { drawLegend, drawXAxis, drawYAxis, plotBox, ticksOf } from '../../charts/axes.js';
import { Chart, useFrame } from '../../charts/chart.js';
import type { Pen, Point } from '../../charts/pen.js';
import { formatNumber } from '../../../src/shared/format.js';
import { penaltyColour } from './landscape-chart.js';

const STEPS = 200;

/** The two priors whose most probable weights are those that this lambda gives. */
export function DensityChart({ lambda, rows, reach }: { lambda: number; rows: number; reach: number }): JSX.Element {
  const frame = useFrame(236);
  const [laplace, gauss] = [1, 0].map((l1Ratio) => spellStrength(lambda, l1Ratio, rows).variance!);
  const priors = [
    {
      penalty: 'l1' as const,
      label: `Laplace, variance ${formatNumber(laplace)}`,
      dash: [],
      density: (w: number) => Math.exp(-Math.abs(w) * Math.sqrt(2 / laplace)) / Math.sqrt(2 * laplace),
    },
    {
      penalty: 'l2' as const,
      label: `Gauss, ${formatNumber(gauss)}`,
      dash: [6, 3],
      density: (w: number) => Math.exp(-(w * w) / (2 * gauss)) / Math.sqrt(2 * Math.PI * gauss),
    },
  ];
  const box = plotBox(frame, { top: 24, left: 54 });
  const x = scaleLinear([-reach, reach], [box.left, box.right]);
  const y = scaleLinear([0, Math.max(1, ...priors.map(({ density }) => density(0)))], [box.bottom, box.top]);

  const draw = (pen: Pen): void => {
    drawYAxis(pen, box, ticksOf(y, 36), 'probability density');
    drawXAxis(pen, box, ticksOf(x, 70), 'weight');
    const legend = priors.map(({ penalty, label, dash, density }) => {
      const stroke = { colour: penaltyColour(pen, penalty), dash, width: 2 };
      const points = range(-STEPS, STEPS + 1).map((step): Point => {
        const weight = (reach * step) / STEPS;
        return [x(weight), y(density(weight))];
      });
      pen.band(
        points,
        [
          [box.left, box.bottom],
          [box.right, box.bottom],
        ],
        stroke.colour,
        0.12,
      );
      pen.line(points, stroke);
      return { label, stroke };
    });
    drawLegend(pen, legend, box.left, 7);
  };
  return (
    <Chart
      frame={frame}
      title="The same strength, as a prior"
      explanation="Our belief before any data. L1 is Laplace, with a spike at zero. L2 is Gauss."
      description={`${priors.map(({ label }) => label).join('; ')}.`}
      layers={[draw]}
    />
  );
}
