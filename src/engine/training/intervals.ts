// When a fit gets standard errors or posterior intervals, and what is said when it does not.
import type { Model } from '../model/model.js';
import { count, listNames, type Note } from '../notes.js';
import type { TrainOptions } from '../options.js';
import { SOLVERS } from '../solvers/capabilities.js';
import { outputCount } from '../solvers/problem.js';
import type { RunSummary } from './events.js';

/** Inverting the Hessian takes the cube of the number of weights. Posterior intervals follow the slider. */
const MOST_WEIGHTS = { standardErrors: 2000, posterior: 500 };

/** Whether the fit is the optimum of a smooth likelihood or posterior. */
export function hasCurvature({ solver }: TrainOptions, lambda: number, l1Ratio: number): boolean {
  return SOLVERS[solver].givesIntervals && lambda * l1Ratio === 0;
}

export function obstacleToIntervals(
  { options, featureNames, classes }: RunSummary,
  lambda: number,
): string | undefined {
  if (options.balanced) return 'with balanced classes, which would count a few rare rows as many';
  const most = lambda === 0 ? MOST_WEIGHTS.standardErrors : MOST_WEIGHTS.posterior;
  return featureNames.length * outputCount(classes.length) > most ? `above ${count(most, 'weight')}` : undefined;
}

export function intervalNotes(
  summary: RunSummary,
  lambda: number,
  { scales, standardErrors = [] }: Pick<Model, 'scales' | 'standardErrors'>,
): Note[] {
  const obstacle = obstacleToIntervals(summary, lambda);
  if (obstacle) return [{ code: 'no-intervals', message: `There are no intervals ${obstacle}.` }];
  const lacking = new Set(standardErrors.flatMap((error, at) => (error === null ? at % scales.length : [])));
  const names = summary.featureNames.filter((_, feature) => scales[feature] > 0 && lacking.has(feature));
  if (names.length === 0) return [];
  const message = `${listNames(names)} can be worked out from each other, so their separate weights are arbitrary and have no standard errors. Leave one out.`;
  return [{ code: 'collinear', warning: true, message }];
}
