import type { JSX } from 'preact';
import type { Scores } from '../../src/engine/evaluation/scores.js';
import { count } from '../../src/engine/notes.js';
import { METRICS } from './metrics.js';

export function ScoreCards({ scores, multinomial }: { scores: Scores; multinomial: boolean }): JSX.Element {
  return (
    <div class="stack">
      <p class="hint">
        On {count(Math.round(scores.rows), 'test row')} that played no part in training or in choosing lambda.
        {multinomial && ' AUC, precision and recall are means over the classes, each against the rest.'}
      </p>
      <dl class="score-cards">
        {METRICS.map(({ name, explanation, show }) => (
          <div key={name}>
            <dt>{name}</dt>
            <dd class="figure">{show(scores)}</dd>
            <dd class="hint">{explanation}</dd>
          </div>
        ))}
      </dl>
    </div>
  );
}
