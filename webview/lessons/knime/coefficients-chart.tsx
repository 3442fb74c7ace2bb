import { extent } from 'd3-array';
import { scaleLinear } from 'd3-scale';
import type { JSX } from 'preact';
import { PRIORS } from '../../../src/engine/lessons/articles.js';
import type { PriorRun } from '../../../src/engine/lessons/knime.js';
import { RUN_LABELS } from '../../../src/engine/lessons/titles.js';
import { drawLegend, drawXAxis, drawYAxis, plotBox, seriesStroke, ticksOf } from '../../charts/axes.js';
import { Chart, useFrame, type Captions } from '../../charts/chart.js';
import type { Pen } from '../../charts/pen.js';
import { formatNumber, formatWhole } from '../../../src/shared/format.js';

/** Coefficients over feature number, each as a stem from zero. */
export function CoefficientsChart({ runs, ...captions }: Required<Captions> & { runs: PriorRun[] }): JSX.Element {
  const frame = useFrame(190);
  const series = runs.map(({ name, weights }) => ({ name, weights: weights.slice(1) }));
  const box = plotBox(frame, { top: runs.length > 1 ? 24 : 10 });
  const [low = 0, high = 0] = extent([0, ...series.flatMap(({ weights }) => weights)]);
  const x = scaleLinear([0, series[0].weights.length + 1], [box.left, box.right]);
  const y = scaleLinear(low < high ? [low, high] : [-1, 1], [box.bottom, box.top]).nice(4);

  const draw = (pen: Pen): void => {
    drawYAxis(pen, box, ticksOf(y, 30), 'coefficient');
    drawXAxis(pen, box, ticksOf(x, 70, formatWhole), 'feature number');
    const legend = series.map(({ name, weights }) => {
      const { colour } = seriesStroke(pen, PRIORS.indexOf(name));
      weights.forEach((weight, index) => {
        if (weight === 0) return;
        pen.vertical(x(index + 1), y(0), y(weight), { colour });
        if (name === 'laplace') pen.dot([Math.round(x(index + 1)) + 0.5, y(weight)], 2, colour);
      });
      return { label: RUN_LABELS[name], stroke: { colour, width: 3 } };
    });
    pen.horizontal(y(0), box.left, box.right, { colour: pen.theme.muted, alpha: 0.6 });
    if (runs.length > 1) drawLegend(pen, legend, box.left, 7);
  };
  const summaries = series.map(({ name, weights }) => {
    const [least, most] = extent(weights).map((weight) => formatNumber(weight ?? 0));
    return `${RUN_LABELS[name]} has ${weights.filter(Boolean).length} of ${weights.length} not zero, from ${least} to ${most}`;
  });
  return <Chart frame={frame} {...captions} description={`${summaries.join('; ')}.`} layers={[draw]} />;
}
