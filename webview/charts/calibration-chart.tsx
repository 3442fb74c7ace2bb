import type { JSX } from 'preact';
import type { ClassCurves } from '../../src/engine/evaluation/scores.js';
import { formatShare } from '../../src/shared/format.js';
import { Chart, useFrame } from './chart.js';
import type { Pen } from './pen.js';
import { drawUnitSquare } from './unit-square.js';

export function CalibrationChart({ bins }: { bins: ClassCurves['calibration'] }): JSX.Element {
  const frame = useFrame();
  const draw = (pen: Pen): void => {
    const { box, place } = drawUnitSquare(pen, frame, 'predicted probability', 'observed share');
    const points = bins.map(({ predicted, observed }) => place(predicted, observed));
    const most = Math.max(...bins.map(({ rows }) => rows));
    pen.line(points, { colour: pen.theme.accent, alpha: 0.5 });
    for (const [bin, { rows }] of bins.entries())
      pen.dot(points[bin], 1.5 + 3 * Math.sqrt(rows / most), pen.theme.accent);
    pen.text('larger dots hold more rows', box.right - 4, box.bottom - 13, { align: 'right' });
  };
  const listed = bins.map(
    ({ predicted, observed }) => `predicted ${formatShare(predicted)}, observed ${formatShare(observed)}`,
  );
  return (
    <Chart
      frame={frame}
      title="Calibration"
      explanation="On the diagonal, the probabilities come true."
      description={`${listed.join('; ')}.`}
      layers={[draw]}
    />
  );
}
