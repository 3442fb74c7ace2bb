import type { JSX } from 'preact';
import type { ClassCurves } from '../../src/engine/evaluation/scores.js';
import { formatShare } from '../../src/shared/format.js';
import { seriesStroke } from './axes.js';
import { Chart, useFrame } from './chart.js';
import type { Pen } from './pen.js';
import { drawUnitSquare } from './unit-square.js';

interface PrecisionRecallProps {
  curves: Pick<ClassCurves, 'precisionRecall' | 'positives' | 'negatives'>;
  /** Where the current threshold lies. */
  marker?: ClassCurves['precisionRecall'][number];
}

export function PrecisionRecallChart({ curves, marker }: PrecisionRecallProps): JSX.Element {
  const frame = useFrame();
  const { precisionRecall: steps, positives, negatives } = curves;
  const chance = positives / (positives + negatives);
  const draw = (pen: Pen): void => {
    const { place } = drawUnitSquare(pen, frame, 'recall', 'precision', [chance, chance]);
    const corners = steps.flatMap(({ recall, precision }, at) => [
      place(steps[at - 1]?.recall ?? 0, precision),
      place(recall, precision),
    ]);
    pen.line(corners, seriesStroke(pen, 0));
    if (marker) pen.ring(place(marker.recall, marker.precision), 5, pen.theme.text);
  };
  const listed = [0.25, 0.5, 0.75, 1].flatMap((wanted) => {
    const step = steps.find(({ recall }) => recall >= wanted - 1e-9);
    return step ? `precision ${formatShare(step.precision)} at recall ${formatShare(step.recall)}` : [];
  });
  return (
    <Chart
      frame={frame}
      title="Precision and recall"
      explanation="The top right is perfect. The dotted line is guessing."
      description={`${[...listed, `guessing has precision ${formatShare(chance)}`].join('; ')}.`}
      layers={[draw]}
    />
  );
}
