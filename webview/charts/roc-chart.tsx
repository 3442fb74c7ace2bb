import type { JSX } from 'preact';
import type { ClassCurves } from '../../src/engine/evaluation/scores.js';
import { formatScore } from '../../src/shared/format.js';
import { drawLegend, seriesStroke } from './axes.js';
import { Chart, useFrame, type Captions } from './chart.js';
import type { Pen } from './pen.js';
import { drawUnitSquare } from './unit-square.js';

interface RocChartProps extends Captions {
  curves: readonly Pick<ClassCurves, 'label' | 'auc' | 'roc'>[];
  /** Where the current threshold lies. */
  marker?: ClassCurves['roc'][number];
}

export function RocChart({ curves, marker, title, explanation }: RocChartProps): JSX.Element {
  const frame = useFrame();
  const labels = curves.map(({ label, auc }) => `${label.slice(0, 24)}, AUC ${formatScore(auc)}`);
  const draw = (pen: Pen): void => {
    const { box, place } = drawUnitSquare(pen, frame, 'false positive rate', 'true positive rate');
    const legendLeft = box.right - 26 - Math.max(...labels.map((label) => pen.measure(label)));
    for (const [series, { roc }] of curves.entries()) {
      const stroke = seriesStroke(pen, series);
      pen.line(
        roc.map((point) => place(point.falsePositiveRate, point.truePositiveRate)),
        stroke,
      );
      drawLegend(pen, [{ label: labels[series], stroke }], legendLeft, box.bottom + 2 - 15 * (curves.length - series));
    }
    if (marker) pen.ring(place(marker.falsePositiveRate, marker.truePositiveRate), 5, pen.theme.text);
  };
  return (
    <Chart
      frame={frame}
      title={title ?? 'ROC curve'}
      explanation={explanation ?? 'Hits against false alarms. The top left is perfect.'}
      description={`${labels.join('; ')}.`}
      layers={[draw]}
    />
  );
}
