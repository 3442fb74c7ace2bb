import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { SCORED_ON, scoredOn, type ScoredOn } from '../../src/engine/evaluation/score-text.js';
import type { Evaluation } from '../../src/engine/evaluation/scores.js';
import type { Fit } from '../../src/engine/training/events.js';
import { CalibrationChart } from '../charts/calibration-chart.js';
import { PrecisionRecallChart } from '../charts/precision-recall-chart.js';
import { RocChart } from '../charts/roc-chart.js';
import { Select } from '../controls/select.js';
import { ConfusionMatrix } from '../views/confusion-matrix.js';
import { ScoreCards } from '../views/score-cards.js';
import type { PanelProps } from './state.js';
import { ThresholdControl } from './threshold-control.js';

export function TestResults({ state, fit }: PanelProps & { fit: Fit }): JSX.Element {
  const [picked, setPicked] = useState<ScoredOn>();
  const [percent, setPercent] = useState<number | null>(null);
  const { classes, threshold, options } = fit.model;
  const control = threshold !== undefined && (
    <ThresholdControl state={state} threshold={threshold} percent={percent} onSlide={setPercent} />
  );
  const all = scoredOn(fit);
  if (all.length === 0) {
    return (
      <div class="stack">
        <p>Every row was used for training. Set a test fraction under Options, or choose a test file under Data.</p>
        {control}
      </div>
    );
  }

  const [on, evaluation] = all.find(([key]) => key === picked) ?? all[0];
  const curves = evaluation.curves[state.output.value];
  const confusion = percent === null ? evaluation.confusion : confusionAt(evaluation, percent);
  const [[, falseAlarms], [, hits]] = confusion;
  const recall = hits / curves.positives;
  const isMarked = threshold !== undefined && curves.auc !== null;
  return (
    <div class="stack">
      {all.length > 1 && (
        <span class="row">
          <span aria-hidden="true">Scores from</span>
          <Select
            label="Scores from"
            value={on}
            choices={all.map(([value]) => ({ value, label: SCORED_ON[value].title }))}
            onChange={setPicked}
          />
        </span>
      )}
      {options.weights !== undefined && (
        <p>Rows count by their weight in all of these figures, so counts need not be whole.</p>
      )}
      <ScoreCards scores={evaluation.scores} on={on} multinomial={threshold === undefined} />
      <div class="chart-grid">
        <section class="stack">
          <div>
            <h2>Confusion matrix</h2>
            <p class="hint">
              {control
                ? `A row counts as ${curves.label} when its probability reaches the threshold. It is saved with the model.`
                : 'Each row goes to its likeliest class. The diagonal is right.'}
            </p>
          </div>
          {control}
          <ConfusionMatrix
            label={control ? 'Confusion matrix at the threshold' : 'Confusion matrix of all classes'}
            classes={classes}
            counts={confusion}
          />
        </section>
        <RocChart
          curves={[curves]}
          marker={
            isMarked ? { falsePositiveRate: falseAlarms / curves.negatives, truePositiveRate: recall } : undefined
          }
        />
        <PrecisionRecallChart
          curves={curves}
          marker={isMarked && hits > 0 ? { recall, precision: hits / (hits + falseAlarms) } : undefined}
        />
        <CalibrationChart bins={curves.calibration} />
      </div>
    </div>
  );
}

/** Of two classes, for a slider that the model has yet to follow. */
function confusionAt(
  { curves: [{ truePositives, falsePositives, positives, negatives }] }: Evaluation,
  percent: number,
): number[][] {
  return [
    [Math.max(0, negatives - falsePositives[percent]), falsePositives[percent]],
    [Math.max(0, positives - truePositives[percent]), truePositives[percent]],
  ];
}
