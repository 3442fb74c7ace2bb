import type { JSX } from 'preact';
import { SCORED_ON, scoredOn, scoreParts } from '../../src/engine/evaluation/score-text.js';
import type { Model } from '../../src/engine/model/model.js';
import { NO_VALUE } from '../../src/shared/format.js';

/** A model's AUC on each kind of held-out rows, as facts. The one to go by comes first. */
export function Headline({ model }: { model: Model }): JSX.Element {
  const facts = scoredOn(model).map(([key, scores], at) => {
    const { value = NO_VALUE, interval } = scoreParts(scores, 'auc');
    return (
      <span key={key} title="How well held-out rows are ranked, with its 95% interval: 0.5 is chance, 1 is perfect">
        {at === 0 ? <strong>AUC {value}</strong> : value} {interval && `(${interval}) `}
        {SCORED_ON[key].phrase}
      </span>
    );
  });
  return facts.length > 0 ? <>{facts}</> : <span>no test rows</span>;
}
