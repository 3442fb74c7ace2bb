import { useComputed } from '@preact/signals';
import type { JSX } from 'preact';
import { SOLVERS } from '../../src/engine/solvers/capabilities.js';
import { ErrorChart } from '../charts/error-chart.js';
import { PathsChart } from '../charts/paths-chart.js';
import { SparsityMap } from '../charts/sparsity-map.js';
import { WeightsChart } from '../charts/weights-chart.js';
import { largestSize, NO_WEIGHTS, weightsOfModel } from '../../src/shared/weights.js';
import { formatNumber } from '../../src/shared/format.js';
import { EpochPlayer } from '../views/epoch-player.js';
import type { PanelProps } from './state.js';

export function PathViews({ state }: PanelProps): JSX.Element {
  const path = state.path.value;
  const cursor = state.cursor.value;
  const feature = { lit: state.lit.value, onLight: state.light };
  const lambda = { cursor, onCursor: state.moveCursor };
  const losses = useComputed(() => state.points.value.map(({ loss }) => loss)).value;
  const reach = useComputed(() => largestSize(state.path.value.steps[state.anchor.value] ?? NO_WEIGHTS)).value;
  // The fit is converged further than its point, and the chart should agree with the table.
  const exact = useComputed(
    () => state.fit.value && weightsOfModel(state.fit.value.model, state.output.value, state.listing.value),
  ).value;
  const epochs = state.epochs.value;

  const single = path.lambdas.length === 1;
  const weights = (
    <WeightsChart
      title="Weights at this lambda"
      names={path.names}
      unsigned={path.unsigned}
      weights={exact ?? path.steps[cursor] ?? null}
      reach={reach}
      {...feature}
    />
  );
  return (
    <>
      {single && epochs.length === 0 && weights}
      {!single && (
        <div class="chart-grid">
          <PathsChart path={path} anchor={state.anchor.value} {...lambda} {...feature} />
          {weights}
          <SparsityMap path={path} reach={reach} {...lambda} {...feature} />
          <ErrorChart
            lambdas={path.lambdas}
            losses={losses}
            crossValidation={state.crossValidation.value}
            {...lambda}
          />
        </div>
      )}
      {epochs.length > 0 && !single && (
        <h2 class="section-title">How the solver reached the model at lambda {formatNumber(epochs[0].lambda)}</h2>
      )}
      {epochs.length > 0 && (
        <EpochPlayer
          epochs={epochs}
          names={state.summary.value!.featureNames}
          listing={state.listing.value}
          output={state.output.value}
          errorName={SOLVERS[state.summary.value!.options.solver].loss}
          {...feature}
        />
      )}
    </>
  );
}
