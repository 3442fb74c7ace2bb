import { minIndex } from 'd3-array';
import type { JSX } from 'preact';
import type { Trial } from '../../../src/engine/lessons/mccaffrey.js';
import { RUN_LABELS } from '../../../src/engine/lessons/titles.js';
import { SWARM_STRENGTHS } from '../../../src/engine/solvers/capabilities.js';
import { seriesStroke } from '../../charts/axes.js';
import type { Pen } from '../../charts/pen.js';
import { formatNumber } from '../../../src/shared/format.js';
import { StrengthChart } from '../strength-chart.js';

export function SearchChart({ trials }: { trials: readonly Trial[] }): JSX.Element {
  const curves = (['l1', 'l2'] as const).map((penalty, series) => {
    const values = trials.filter((trial) => trial.penalty === penalty).map(({ error }) => error);
    const kept = values.length === SWARM_STRENGTHS.length ? minIndex(values) : null;
    const label = RUN_LABELS[penalty] + (kept === null ? '' : ` keeps ${SWARM_STRENGTHS[kept]}`);
    return { label, values, kept, stroke: (pen: Pen) => seriesStroke(pen, 2 - series) };
  });
  const describe = ({ label, values }: (typeof curves)[number]): string =>
    `${label}: ${values.map((error, at) => `${formatNumber(error)} at ${SWARM_STRENGTHS[at]}`).join(', ') || 'none yet'}`;
  return (
    <StrengthChart
      title="The two searches"
      explanation="One whole training for each dot. The ring marks the lowest error, whose strength is kept."
      description={`${curves.map(describe).join('; ')}.`}
      lambdas={SWARM_STRENGTHS}
      tickEvery={1}
      curves={curves}
      xName="candidate strength"
      yName="squared error on training rows"
      annotate={(pen, place) => {
        for (const { values, kept, stroke } of curves) {
          if (kept !== null) pen.ring(place(values[kept], kept), 8, stroke(pen).colour);
          values.forEach((error, index) => pen.dot(place(error, index), 3, stroke(pen).colour));
        }
      }}
    />
  );
}
