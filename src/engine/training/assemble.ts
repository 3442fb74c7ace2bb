import { evaluate } from '../evaluation/evaluate.js';
import type { Evaluation } from '../evaluation/scores.js';
import type { Model, Predictor } from '../model/model.js';
import { Scorer } from '../model/score.js';
import { count, listNames, type Note } from '../notes.js';
import type { Preparation } from '../preparation/prepare.js';
import type { TestSet } from '../preparation/test-set.js';
import { classShares, fixSharedPart, toOwnUnits } from '../solvers/objective.js';
import type { Results } from './tasks.js';

type Parameters = Omit<Predictor, 'classes'> &
  Pick<Model, 'scales' | 'standardErrors'> &
  Pick<Model['fit'], 'uncertainty'>;

/** A solution in the features' own units. */
export function parametersOf({ training }: Preparation, { solution, deviations }: Results['exact']): Parameters {
  const { formula, moments } = training.encoding;
  const { means, scales } = moments;
  const own = toOwnUnits(moments, solution);
  fixSharedPart(own, solution.lambda > 0);
  const parameters = {
    ...formula,
    intercepts: [...own.intercepts],
    weights: [...own.weights],
    means: [...means],
    scales: [...scales],
  };
  if (!deviations) return parameters;
  const errors = deviations.weights.map((deviation, at) => deviation / scales[at % scales.length]);
  const kind = solution.lambda === 0 ? 'standard-error' : 'posterior';
  return {
    ...parameters,
    standardErrors: Array.from(errors, (error) => (Number.isFinite(error) ? error : null)),
    uncertainty: { kind, intercepts: [...deviations.intercepts].map((deviation) => deviation || 0) },
  };
}

export function judge(
  model: Predictor,
  { training }: Preparation,
  testSet: TestSet,
): { test: Evaluation | null; notes: Note[] } {
  const { table, rows, labels, rowWeights } = testSet;
  if (rows.length === 0) return { test: null, notes: [] };
  const { probabilities, unseen } = new Scorer(model).score(table, rows);
  const shares = classShares(training.problem);
  const test = evaluate({
    probabilities,
    labels,
    rowWeights,
    classes: model.classes,
    majority: shares.indexOf(Math.max(...shares)),
  });
  if (unseen.size === 0) return { test, notes: [] };
  const cells = [...unseen.values()].reduce((sum, column) => sum + column.rows, 0);
  const message = `The test rows hold ${count(cells, 'value')} of ${listNames([...unseen.keys()])} that training did not see. Such a level adds nothing to the score.`;
  return { test, notes: [{ code: 'unseen-levels', message }] };
}
