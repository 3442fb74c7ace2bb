import { extent } from 'd3-array';
import { scaleLinear } from 'd3-scale';
import type { JSX } from 'preact';
import { useCallback, useMemo } from 'preact/hooks';
import type { CrossValidation } from '../../src/engine/training/events.js';
import { formatNumber, formatScore, SCORE_NAMES } from '../../src/shared/format.js';
import { drawLegend, drawYAxis, plotBox, ticksOf } from './axes.js';
import { Chart, useFrame, type Captions } from './chart.js';
import { drawCursor, drawLambdaAxis, indexAt, lambdaScale } from './lambda-axis.js';
import { cursorKeys, type CursorLink } from './links.js';
import type { Pen, Point } from './pen.js';

interface ErrorChartProps extends Captions, CursorLink {
  lambdas: readonly number[];
  /** The training log-loss at each lambda fitted so far. */
  losses: readonly number[];
  crossValidation: CrossValidation | null;
}

/** Keeps a flat curve from being magnified into a steep one. */
const LEAST_RANGE = 0.05;

export function ErrorChart(props: ErrorChartProps): JSX.Element {
  const { lambdas, losses, crossValidation: curve, cursor, onCursor } = props;
  const frame = useFrame();
  const score = curve?.score ?? 'log-loss';
  const scores = curve?.meanScores ?? [];
  // Training error is known as log-loss only, which shares no axis with the other scores.
  const training = score === 'log-loss' ? losses : [];

  const { box, x, y, upper, lower } = useMemo(() => {
    const shifted = (sign: number): number[] => scores.map((mean, at) => mean + sign * curve!.standardErrors[at]);
    const [upper, lower] = [shifted(1), shifted(-1)];
    const [low = 0, high = 1] = extent([...training, ...upper, ...lower]);
    const box = plotBox(frame, { top: 32 });
    const top = score === 'auc' ? Math.min(1, high) : Math.max(high, LEAST_RANGE);
    const domain = [Math.max(0, Math.min(low, top - LEAST_RANGE)), top];
    return { box, upper, lower, x: lambdaScale(lambdas, box), y: scaleLinear(domain, [box.bottom, box.top]).nice(5) };
  }, [frame, lambdas, losses, curve]);

  const drawStill = useCallback(
    (pen: Pen) => {
      const pointsOf = (values: readonly number[]): Point[] =>
        values.map((value, at) => [x(at), Math.min(box.bottom, Math.max(box.top, y(value)))]);
      const trained = { colour: pen.theme.muted, width: 1.5, dash: [4, 3] };
      const validated = { colour: pen.theme.accent, width: 2 };
      drawYAxis(pen, box, ticksOf(y, 36), SCORE_NAMES[score]);
      drawLambdaAxis(pen, box, lambdas, x);
      const legend = training.length > 0 ? [{ label: 'training', stroke: trained }] : [];
      const entries = curve ? [{ label: 'cross-validated ± 1 SE', stroke: validated }, ...legend] : legend;
      drawLegend(pen, entries, box.left, 7);
      pen.line(pointsOf(training), trained);
      if (!curve) return;
      pen.band(pointsOf(upper), pointsOf(lower), validated.colour, 0.2);
      pen.line(pointsOf(scores), validated);
      const [simple, best] = [x(curve.oneStandardErrorIndex), x(curve.bestIndex)];
      for (const at of [simple, best])
        pen.vertical(at, box.top - 4, box.bottom, { colour: pen.theme.muted, dash: [1, 3] });
      const bestLeft = Math.min(best - 4, box.right - 14);
      pen.text('best', bestLeft, box.top - 9);
      pen.text('1 SE', Math.min(simple + 8, bestLeft - 6), box.top - 9, { align: 'right' });
    },
    [y],
  );
  const drawMoving = (pen: Pen): void => {
    if (cursor === undefined || cursor >= losses.length) return;
    drawCursor(pen, box, x(cursor));
    if (cursor < training.length) pen.ring([x(cursor), y(training[cursor])], 3.5, pen.theme.muted);
    if (cursor >= scores.length) return;
    pen.dot([x(cursor), y(scores[cursor])], 4, pen.theme.accent);
    const onLeft = x(cursor) > box.right - 50;
    const top = y(scores[cursor]) + (y(scores[cursor]) < box.top + 24 ? 16 : -16);
    pen.text(formatScore(scores[cursor]), x(cursor) + (onLeft ? -7 : 8), top, {
      colour: pen.theme.text,
      halo: true,
      align: onLeft ? 'right' : 'left',
    });
  };
  return (
    <Chart
      frame={frame}
      title={props.title ?? (score === 'auc' ? 'Cross-validated AUC' : 'Error')}
      explanation={props.explanation ?? EXPLANATIONS[score]}
      description={describe(props)}
      layers={[drawStill, drawMoving]}
      onDrag={onCursor && (([left]) => onCursor(indexAt(x, left, losses.length)))}
      keys={cursorKeys(props, losses.length)}
    />
  );
}

const EXPLANATIONS = {
  'log-loss': 'Lower is better. A widening gap is overfitting.',
  error: 'The share of held-out rows predicted wrongly.',
  auc: 'How well held-out rows are ranked. Higher is better.',
};

function describe({ losses, crossValidation: curve, cursor = losses.length - 1 }: ErrorChartProps): string {
  if (losses[cursor] === undefined) return 'none yet.';
  const training = `the training log-loss at this lambda is ${formatScore(losses[cursor])}.`;
  if (!curve) return training;
  const { meanScores, bestIndex, lambdas, score } = curve;
  const best = `its best is ${formatScore(meanScores[bestIndex])}, at lambda ${formatNumber(lambdas[bestIndex])}`;
  return `${training} The cross-validated ${SCORE_NAMES[score]} is ${formatScore(meanScores[cursor] ?? null)}; ${best}.`;
}
