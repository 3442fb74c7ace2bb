import { min, range } from 'd3-array';
import type { JSX } from 'preact';
import { useMemo } from 'preact/hooks';
import { powersUpTo, scatterPoints, SHAPES, termName } from '../../../src/engine/lessons/plane.js';
import type { Point, Shape } from '../../../src/engine/lessons/plane.js';
import type { PlaygroundFit } from '../../../src/engine/lessons/playground.js';
import { seriesStroke } from '../../charts/axes.js';
import { WeightsChart } from '../../charts/weights-chart.js';
import { Button, Checkbox } from '../../controls/toolkit.js';
import { sparseOf } from '../../../src/shared/weights.js';
import { formatPercent, formatShare } from '../../../src/shared/format.js';
import { Chips, Dial } from '../controls.js';
import { useSettings } from '../host.js';
import { Exercises, Page } from '../page.js';
import { formatStrength, StrengthChart } from '../strength-chart.js';
import { LAMBDAS, useFits } from './fits.js';
import { PlaneChart, type Tool } from './plane-chart.js';

const MODERATE_LAMBDA = LAMBDAS[7];
const DEGREES = range(1, 10);
const NOISES = range(11).map((step) => step / 20);
const TRAINING_POINTS = 60;
const TEST_POINTS = 600;
const PENALTIES = [
  { value: null, label: 'None' },
  { value: 1, label: 'L1' },
  { value: 0, label: 'L2' },
];
const TOOLS: { value: Tool; label: string }[] = [
  { value: 1, label: 'adds ●' },
  { value: 0, label: 'adds ■' },
  { value: 'remove', label: 'removes' },
];
const EXERCISES = [
  'With no penalty, drag one point among the other class. The boundary jumps everywhere to get it right.',
  'Choose L2 and do it again. Then slide the strength to both ends, and watch the two errors part.',
  'Choose L1. The boundary is much the same, but count the weights.',
  'Choose the circle, and find the lowest degree that can draw it. Which terms does L1 keep at degree 9?',
];

interface Source {
  shape: Shape;
  noise: number;
  seed: number;
}

function drawn(source: Source): { source: Source; points: Point[] } {
  return { source, points: scatterPoints(source.shape, TRAINING_POINTS, source.noise, source.seed, 0) };
}

export function OverfittingLesson(): JSX.Element {
  const [{ source, points, degree, l1Ratio, lambda, tool, showTest }, change] = useSettings(() => ({
    ...drawn({ shape: 'wave', noise: 0.25, seed: 5 }),
    degree: 7,
    l1Ratio: 0,
    lambda: 0,
    tool: 1 as Tool,
    showTest: false,
  }));
  const test = useMemo(() => scatterPoints(source.shape, TEST_POINTS, source.noise, source.seed, 1), [source]);
  const { fits, failure, state } = useFits({ train: points, test, degree, l1Ratio }, lambda);

  const cursor = LAMBDAS.indexOf(lambda);
  const fit = fits.at(cursor);
  const names = powersUpTo(fit?.polynomial.degree ?? degree).map(termName);
  const weights = fit ? sparseOf(fit.standardized) : null;
  const choosePenalty = (ratio: number | null): void =>
    change(ratio === null ? { lambda: 0 } : { l1Ratio: ratio, lambda: lambda || MODERATE_LAMBDA });
  const redraw = (part: Partial<Source>): void => change(drawn({ ...source, ...part }));
  const errors = fit
    ? `training error ${formatPercent(fit.trainError)}, test error ${formatPercent(fit.testError)}`
    : '';

  return (
    <Page
      lesson="overfitting"
      lead="A model with enough terms can get every training point right, and be worse on new points for it. A penalty on the size of its weights calms it down."
      busy={state === 'running'}
    >
      <div class="control-bar">
        <div class="row">
          <Chips label="Penalty" value={lambda === 0 ? null : l1Ratio} choices={PENALTIES} onChange={choosePenalty} />
          <Dial
            label="Strength"
            value={lambda}
            stops={LAMBDAS}
            format={formatStrength}
            onChange={(lambda) => change({ lambda })}
          />
          <Dial label="Degree" value={degree} stops={DEGREES} onChange={(degree) => change({ degree })} />
        </div>
        <p class="facts verdict">
          {failure && <strong role="alert">{failure.message}</strong>}
          {fit && (
            <>
              <span>
                Training error <strong>{formatPercent(fit.trainError)}</strong>
              </span>
              <span>
                Test error <strong>{formatPercent(fit.testError)}</strong>
              </span>
              <span>
                <strong>{weights!.values.length}</strong> of {names.length} terms
              </span>
              <span class="judgement">{verdictOn(fit, fits)}</span>
            </>
          )}
        </p>
      </div>
      <div class="chart-grid">
        <div class="stack">
          <PlaneChart
            points={points}
            testPoints={showTest ? test : []}
            polynomial={fit?.polynomial}
            tool={tool}
            description={`${points.length} points of two classes, divided by a curve of degree ${degree}; ${errors}.`}
            onPoints={(points) => change({ points })}
          />
          <div class="row">
            <Chips label="A click" value={tool} choices={TOOLS} onChange={(tool) => change({ tool })} />
            <Checkbox label="Show test points" checked={showTest} onChange={(showTest) => change({ showTest })} />
          </div>
        </div>
        <div class="stack">
          <StrengthChart
            title="Training and test error"
            explanation="The share of points on the wrong side. The model never sees the test points."
            lambdas={LAMBDAS}
            tickEvery={4}
            curves={[
              { label: 'test', values: fits.map((each) => each.testError), stroke: (pen) => seriesStroke(pen, 0) },
              { label: 'training', values: fits.map((each) => each.trainError), stroke: (pen) => seriesStroke(pen, 3) },
            ]}
            yName="error"
            format={formatShare}
            height={214}
            cursor={cursor}
            onCursor={(index) => change({ lambda: LAMBDAS[index] })}
          />
          <WeightsChart
            explanation="One for each term. A wild boundary needs huge weights."
            names={names}
            weights={weights}
            reach={2}
            height={236}
          />
        </div>
      </div>
      <div class="row data-row">
        <Chips
          label="Data"
          value={source.shape}
          choices={(Object.keys(SHAPES) as Shape[]).map((shape) => ({ value: shape, label: shape }))}
          onChange={(shape) => redraw({ shape })}
        />
        <Dial label="Noise" value={source.noise} stops={NOISES} onChange={(noise) => redraw({ noise })} />
        <Button onClick={() => redraw({ seed: source.seed + 1 })}>New points</Button>
      </div>
      <Exercises items={EXERCISES} />
    </Page>
  );
}

/** How far above the best test error a fit may lie and still count as good. */
const SLACK = 0.03;

function verdictOn(fit: PlaygroundFit, fits: PlaygroundFit[]): string {
  const lowest = min(fits, ({ testError }) => testError)!;
  if (fit.testError <= lowest + SLACK) return 'Near the best for this degree';
  const best = fits.find(({ testError }) => testError === lowest)!;
  return fit.lambda > best.lambda ? 'Underfitting: too stiff to follow the shape' : 'Overfitting: it follows the noise';
}
