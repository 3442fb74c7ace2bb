import { range } from 'd3-array';
import type { JSX } from 'preact';
import { useMemo } from 'preact/hooks';
import type { Geometry, GeometrySettings } from '../../../src/engine/lessons/geometry.js';
import { RUN_LABELS } from '../../../src/engine/lessons/titles.js';
import type { Point } from '../../charts/pen.js';
import { Playback } from '../../controls/playback.js';
import { formatNumber } from '../../../src/shared/format.js';
import { Dial } from '../controls.js';
import { useComputation, useSettings } from '../host.js';
import { Exercises, FailureNote, Page } from '../page.js';
import { StrengthChart, type Curve } from '../strength-chart.js';
import { DensityChart } from './density-chart.js';
import { LandscapeChart, penaltyColour } from './landscape-chart.js';

const PENALTIES = ['l1', 'l2'] as const;
const CORRELATIONS = range(-9, 10).map((tenths) => tenths / 10);
const EXERCISES = [
  'Slide the strength from weak to strong. The L1 dot reaches an axis and stays on it. The L2 dot never does.',
  'Drag the cross around. From how much of the plane does the L1 dot land on a corner?',
  'Raise the correlation to 0.9, so that the two features say nearly the same. L2 shares the weight out evenly. Does L1?',
];

export function GeometryLesson(): JSX.Element {
  const [{ correlation, best, cursor }, change] = useSettings<GeometrySettings & { cursor: number }>(() => ({
    correlation: 0,
    best: [1.7, 0.5],
    cursor: 40,
  }));
  const asked = useMemo(() => ({ correlation, best }), [correlation, best]);
  const { result: geometry, failure, state } = useComputation('geometry', asked);
  const onCursor = (cursor: number): void => change({ cursor });
  const onBest = ([first, second]: Point): void => change({ best: [first, second] });

  return (
    <Page
      lesson="geometry"
      lead="A model with two weights. The cross fits the data best, and each ring around it joins weights that fit equally well. A penalty keeps the weights inside a shape, so the answer is the dot where the smallest ring touches that shape."
      busy={state === 'running'}
    >
      <FailureNote failure={failure} />
      {geometry && (
        <>
          <div class="control-bar row">
            <Playback subject="the path" index={cursor} count={geometry.lambdas.length} onIndex={onCursor} />
            <Dial
              label="Strength"
              value={geometry.lambdas[cursor]}
              stops={geometry.lambdas}
              format={formatNumber}
              onChange={(lambda) => onCursor(geometry.lambdas.indexOf(lambda))}
            />
            <Dial
              label="Correlation"
              value={correlation}
              stops={CORRELATIONS}
              format={formatNumber}
              onChange={(correlation) => change({ correlation })}
            />
          </div>
          <div class="chart-grid">
            {PENALTIES.map((penalty) => (
              <LandscapeChart key={penalty} {...{ geometry, penalty, cursor, best, onBest }} />
            ))}
            <StrengthChart
              title="Both weights along the path"
              explanation="As the penalty weakens, L1 lets the weights in one at a time. L2 has both from the start."
              lambdas={geometry.lambdas}
              tickEvery={40}
              curves={curvesOf(geometry)}
              yName="weight"
              cursor={cursor}
              onCursor={onCursor}
            />
            <DensityChart lambda={geometry.lambdas[cursor]} rows={geometry.rows} reach={geometry.reach} />
          </div>
        </>
      )}
      <Exercises items={EXERCISES} />
    </Page>
  );
}

function curvesOf(geometry: Geometry): Curve[] {
  return PENALTIES.flatMap((penalty) =>
    [0, 1].map((index): Curve => ({
      label: `${RUN_LABELS[penalty]} w${'₁₂'[index]}`,
      values: geometry[penalty].map(({ weights }) => weights[index]),
      stroke: (pen) => ({
        colour: penaltyColour(pen, penalty),
        dash: penalty === 'l1' ? [] : [6, 3],
        width: index === 0 ? 2.5 : 1.3,
      }),
    })),
  );
}
