import { evaluate } from '../evaluation/evaluate.js';
import { evaluatePool } from '../evaluation/pooling.js';
import { scoreText } from '../evaluation/score-text.js';
import type { Predictor } from '../model/model.js';
import { Scorer, UNSEEN_RULE } from '../model/score.js';
import { count, listNames, type Note } from '../notes.js';
import type { Preparation } from '../preparation/prepare.js';
import type { TestSet } from '../preparation/test-set.js';
import type { Fit } from './events.js';
import type { Check } from './validation.js';

export interface Checks {
  nested?: Check;
  latest?: Check;
}

/** Scores a model on its test rows, and the checks' predictions at its threshold. */
export function judge(
  model: Predictor,
  { training: { classTotals } }: Preparation,
  { table, rows, outcomes }: TestSet,
  checks: Checks,
): Pick<Fit, 'test' | 'nested' | 'latest'> & { notes: Note[] } {
  const { classes, threshold } = model;
  const context = { classes, threshold, majority: classTotals.indexOf(Math.max(...classTotals)) };
  const { probabilities, unseen } = new Scorer(model).score(table, rows);
  const test = rows.length > 0 ? evaluate({ ...outcomes, ...context, probabilities }) : null;
  const [nested, latest] = [checks.nested, checks.latest].map(
    (check) => check?.pool && evaluatePool(check.pool, context),
  );

  const notes = [...(checks.nested?.notes ?? []), ...(checks.latest?.notes ?? [])];
  const leading = (nested ?? test)?.scores;
  if (leading?.auc && latest && (latest.scores.intervals.auc?.[1] ?? 1) < leading.auc) {
    const message = `The model does worse on later rows: AUC ${scoreText(latest.scores, 'auc')} on the latest fifth, against ${scoreText(leading, 'auc')} on random rows. If it is to predict the future, go by the first.`;
    notes.push({ code: 'worse-later', warning: true, message });
  }
  if (classes.length === 2 && leading?.precision === null && model.weights.some(Boolean)) {
    const message = `No held-out row reaches the threshold, so none is predicted to be "${classes[1]}". Set it from costs or for a recall: under Test results, or with --cost-ratio or --recall.`;
    notes.push({ code: 'no-positives', message });
  }
  if (unseen.size > 0) {
    const cells = [...unseen.values()].reduce((sum, column) => sum + column.rows, 0);
    const message = `The test rows hold ${count(cells, 'value')} of ${listNames([...unseen.keys()])} that training did not see, or seldom saw. ${UNSEEN_RULE}`;
    notes.push({ code: 'unseen-levels', message });
  }
  return { test, ...(nested && { nested }), ...(latest && { latest }), notes };
}
