import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import type { Evaluation } from '../../src/engine/evaluation/scores.js';
import { CalibrationChart } from '../charts/calibration-chart.js';
import { RocChart } from '../charts/roc-chart.js';
import { Slider } from '../controls/slider.js';
import { formatPercent } from '../../src/shared/format.js';
import { ConfusionMatrix } from './confusion-matrix.js';
import { ScoreCards } from './score-cards.js';

interface TestResultsProps {
  evaluation: Evaluation;
  classes: readonly string[];
  /** Of several classes, the one whose curves are shown. */
  output?: number;
  weighted?: boolean;
}

const share = (part: number, whole: number): number | null => (whole > 0 ? part / whole : null);

export function TestResults({ evaluation, classes, output = 0, weighted }: TestResultsProps): JSX.Element {
  const [percent, setPercent] = useState(50);
  const multinomial = classes.length > 2;
  const curves = evaluation.curves[output];
  const { label, positives, negatives } = curves;
  const hits = curves.truePositives[percent];
  const falseAlarms = curves.falsePositives[percent];
  const rejections = Math.max(0, negatives - falseAlarms);
  const marker = {
    falsePositiveRate: share(falseAlarms, negatives) ?? 0,
    truePositiveRate: share(hits, positives) ?? 0,
  };
  return (
    <div class="stack">
      {weighted && <p>Rows count by their weight in all of these figures, so counts need not be whole.</p>}
      <ScoreCards scores={evaluation.scores} multinomial={multinomial} />
      <div class="chart-grid">
        <RocChart curves={[curves]} marker={marker} />
        <CalibrationChart bins={curves.calibration} />
        <section class="stack">
          <div>
            <h2>{multinomial ? `${label} against the rest` : 'Confusion matrix'}</h2>
            <p class="hint">A row counts as {label} when its probability reaches the threshold.</p>
          </div>
          <div class="row">
            <span aria-hidden="true">Threshold</span>
            <Slider
              label="Threshold"
              value={percent}
              max={curves.truePositives.length - 1}
              valueText={`${percent}%`}
              marks={[50]}
              onChange={setPercent}
            />
            <strong class="readout">{percent}%</strong>
          </div>
          <ConfusionMatrix
            label="Confusion matrix at the threshold"
            classes={[multinomial ? 'the rest' : classes[0], label]}
            counts={[
              [rejections, falseAlarms],
              [Math.max(0, positives - hits), hits],
            ]}
          />
          <p class="hint facts">
            <span>accuracy {formatPercent(share(hits + rejections, positives + negatives))}</span>
            <span>precision {formatPercent(share(hits, hits + falseAlarms))}</span>
            <span>recall {formatPercent(share(hits, positives))}</span>
          </p>
        </section>
        {multinomial && (
          <section class="stack">
            <div>
              <h2>Confusion matrix</h2>
              <p class="hint">Each row goes to its likeliest class. The diagonal is right.</p>
            </div>
            <ConfusionMatrix label="Confusion matrix of all classes" classes={classes} counts={evaluation.confusion} />
          </section>
        )}
      </div>
    </div>
  );
}
