// When a fit gets standard errors or posterior intervals, and what is said when it does not.
import type { Encoding } from '../features/encoding.js';
import { count, listNames, type Note } from '../notes.js';
import type { TrainingSet } from '../preparation/training-set.js';
import { outputCount } from '../solvers/problem.js';

/** Inverting the Hessian takes the cube of the number of weights. Posterior intervals follow the slider. */
const MOST_WEIGHTS = { standardErrors: 2000, posterior: 500 };

export function obstacleToIntervals({ recipe, encoding, shapes }: TrainingSet, lambda: number): string | undefined {
  if (recipe.balanced) return 'with balanced classes, which would count a few rare rows as many';
  if (shapes.length > 0 || recipe.options.asWords?.length)
    return 'with curves, pairs or words, which were shaped by the same rows';
  const most = lambda === 0 ? MOST_WEIGHTS.standardErrors : MOST_WEIGHTS.posterior;
  return encoding.features.count * outputCount(recipe.classCount) > most ? `above ${count(most, 'weight')}` : undefined;
}

export function intervalNotes(
  { features, moments }: Encoding,
  errors: Float64Array | undefined,
  obstacle?: string,
): Note[] {
  if (obstacle) return [{ code: 'no-intervals', message: `The weights have no intervals ${obstacle}.` }];
  const lacking = new Set(
    [...(errors ?? [])].flatMap((error, at) => (Number.isFinite(error) ? [] : at % features.count)),
  );
  const names = features.names().filter((_, feature) => moments.scales[feature] > 0 && lacking.has(feature));
  if (names.length === 0) return [];
  const message = `${listNames(names)} can be worked out from each other, so their separate weights are arbitrary and have no standard errors. Leave one out.`;
  return [{ code: 'collinear', warning: true, message }];
}
