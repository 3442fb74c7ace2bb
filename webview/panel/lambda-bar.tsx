import type { JSX } from 'preact';
import { count } from '../../src/engine/notes.js';
import { SOLVERS } from '../../src/engine/solvers/capabilities.js';
import { ClassSelect } from '../controls/class-select.js';
import { Playback } from '../controls/playback.js';
import { Slider } from '../controls/slider.js';
import { featuresInModel, featuresInUse } from '../../src/shared/path.js';
import { formatNumber, formatScore, formatWhole, NO_VALUE, SCORE_NAMES } from '../../src/shared/format.js';
import { Spellings } from '../views/spellings.js';
import type { PanelProps } from './state.js';

/** Stays at the top while the page scrolls, since it moves every view. */
export function LambdaBar({ state }: PanelProps): JSX.Element {
  const { moveCursor } = state;
  const summary = state.summary.value;
  const grid = state.grid.value;
  const points = state.points.value;
  const cursor = state.cursor.value;
  const curve = state.crossValidation.value;
  const point = points.at(cursor);
  const lambda = point ? formatNumber(point.lambda) : NO_VALUE;
  const featureCount = summary?.featureNames.length ?? 0;
  const model = state.fit.value?.model;
  const used =
    point &&
    `${formatWhole(model ? featuresInModel(model) : featuresInUse(point, featureCount))} of ${count(featureCount, 'feature')}` +
      (summary?.positive === null ? ' in any class' : '');

  const shortcut = (label: string, index: number | undefined, explanation: string): JSX.Element => (
    <button
      type="button"
      class="chip"
      title={explanation}
      disabled={index === undefined || index >= points.length}
      aria-pressed={index === cursor}
      onClick={() => moveCursor(index!)}
    >
      {label}
    </button>
  );
  const single = grid?.lambdas.length === 1;
  return (
    <section class="lambda-bar" aria-label="Strength of the penalty">
      <div class="row controls">
        <span class="lambda">
          lambda <strong>{lambda}</strong>
        </span>
        {!single && (
          <>
            <Slider
              label="Lambda"
              value={cursor}
              max={Math.max(0, (grid?.lambdas.length ?? 0) - 1)}
              valueText={`lambda ${lambda}, ${used ?? 'not fitted yet'}`}
              marks={curve ? [curve.oneStandardErrorIndex, curve.bestIndex] : []}
              onChange={moveCursor}
            />
            <span class="chips">
              {shortcut(
                '1 SE',
                curve?.oneStandardErrorIndex,
                'The simplest model within one standard error of the best',
              )}
              {shortcut('Best', curve?.bestIndex, 'The lambda with the best cross-validated score')}
            </span>
            <Playback subject="the path" index={cursor} count={points.length} onIndex={moveCursor} />
          </>
        )}
      </div>
      <div class="row figures">
        {summary?.positive === null && (
          <ClassSelect
            classes={summary.classes}
            value={summary.classes[state.output.value]}
            onChange={(name) => (state.shownClass.value = name)}
          />
        )}
        <span class="facts grow">
          {used && <span>{used}</span>}
          {curve && cursor < curve.meanScores.length && (
            <span title="On the training rows, with its standard error. The test rows have no say in lambda.">
              cross-validated {SCORE_NAMES[curve.score]} <strong>{formatScore(curve.meanScores[cursor])}</strong> ±{' '}
              {formatScore(curve.standardErrors[cursor])}
            </span>
          )}
          {point && !(model?.fit ?? point).converged && <span>not converged</span>}
        </span>
        {point &&
          grid &&
          summary &&
          summary.options.penalty !== 'firth' &&
          SOLVERS[summary.options.solver].loss === 'log-loss' && (
            <Spellings lambda={point.lambda} l1Ratio={grid.l1Ratio} rows={summary.observations} />
          )}
      </div>
    </section>
  );
}
