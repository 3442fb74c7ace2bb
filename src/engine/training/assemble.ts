import { evaluate } from '../evaluation/evaluate.js';
import type { Evaluation } from '../evaluation/scores.js';
import type { Model, ModelFeature } from '../model/model.js';
import { type ScoringModel, scoreRows } from '../model/score.js';
import { count, listNames, type Note } from '../notes.js';
import type { Preparation } from '../preparation/prepare.js';
import type { TestSet } from '../preparation/test-set.js';
import { classShares, fixSharedPart, toOwnUnits } from '../solvers/objective.js';
import type { Coefficients } from '../solvers/problem.js';
import type { Results } from './tasks.js';

type Parameters = Pick<Model, 'columns' | 'intercepts' | 'features'> & Pick<Model['fit'], 'uncertainty'>;

/** A solution in the columns' own units. */
export function parametersOf({ training }: Preparation, { solution, deviations }: Results['exact']): Parameters {
  const { features, columns } = training.encoding;
  const own = toOwnUnits(training.problem.design, solution);
  fixSharedPart(own, solution.lambda > 0);
  const intercepts = [...own.intercepts];
  const perOutput = ({ weights }: Coefficients, feature: number): number[] =>
    intercepts.map((_, k) => weights[k * features.length + feature]);
  const modelFeatures = features.map(({ name, column, level, mean, scale }, index): ModelFeature => {
    const weights = perOutput(own, index);
    const feature =
      level === undefined ? { name, column, mean, scale, weights } : { name, column, level, mean, scale, weights };
    const standardErrors = deviations && perOutput(deviations, index).map((deviation) => deviation / scale);
    return standardErrors?.every(Number.isFinite) ? Object.assign(feature, { standardErrors }) : feature;
  });
  const kind = solution.lambda === 0 ? 'standard-error' : 'posterior';
  return {
    columns,
    intercepts,
    features: modelFeatures,
    ...(deviations && {
      uncertainty: { kind, intercepts: [...deviations.intercepts].map((deviation) => deviation || 0) },
    }),
  };
}

export function judge(
  model: ScoringModel,
  { training }: Preparation,
  testSet: TestSet,
): { test: Evaluation | null; notes: Note[] } {
  const { table, rows, labels, rowWeights } = testSet;
  if (rows.length === 0) return { test: null, notes: [] };
  const { probabilities, unseen } = scoreRows(model, table, rows);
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
