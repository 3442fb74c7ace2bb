import type { JSX } from 'preact';
import { SCORE_TEXTS, scoreParts, type ScoredOn } from '../../src/engine/evaluation/score-text.js';
import { SCORE_NAMES, type Scores } from '../../src/engine/evaluation/scores.js';
import { count } from '../../src/engine/notes.js';
import { NO_VALUE } from '../../src/shared/format.js';

const SOURCES: Record<ScoredOn, (rows: number) => string> = {
  nested: (rows) => `On ${count(rows, 'row')}, each predicted by a model that was tuned and fitted without it.`,
  test: (rows) => `On ${count(rows, 'test row')} that played no part in training or in choosing lambda.`,
  latest: (rows) => `On the latest ${count(rows, 'row')}, predicted by a fit to the earlier ones.`,
};

export function ScoreCards({
  scores,
  on,
  multinomial,
}: {
  scores: Scores;
  on: ScoredOn;
  multinomial: boolean;
}): JSX.Element {
  return (
    <div class="stack">
      <p class="hint">
        {SOURCES[on](Math.round(scores.rows))}
        {scores.intervals && ' Under each score is its 95% interval.'}
        {multinomial && ' AUC, precision and recall are means over the classes, each against the rest.'}
      </p>
      <dl class="score-cards">
        {SCORE_NAMES.filter((name) => name in scores).map((name) => {
          const { value = NO_VALUE, interval } = scoreParts(scores, name);
          return (
            <div key={name}>
              <dt>{SCORE_TEXTS[name].name}</dt>
              <dd class="figure">{value}</dd>
              {scores.intervals && <dd>{interval ?? NO_VALUE}</dd>}
              <dd class="hint">{SCORE_TEXTS[name].explanation}</dd>
            </div>
          );
        })}
      </dl>
    </div>
  );
}
