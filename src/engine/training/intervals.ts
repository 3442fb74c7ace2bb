// When a fit gets standard errors or posterior intervals, and what is said when it does not.
import { count, listNames, type Note } from '../notes.js';
import { offsetFeature } from '../preparation/constraints.js';
import type { TrainingSet } from '../preparation/training-set.js';
import type { Deviations } from '../solvers/newton/uncertainty.js';
import { outputCount } from '../solvers/problem.js';

/** Inverting the Hessian takes the cube of the number of weights. Posterior intervals follow the slider. */
const MOST_WEIGHTS = { standardErrors: 2000, posterior: 500 };
const FEW_CLUSTERS = 30;
/** Rows times the cube of the features. */
const MOST_PROFILE_WORK = 5e9;

export function obstacleToIntervals(
  { recipe, encoding, shapes, rows }: TrainingSet,
  lambda: number,
): string | undefined {
  if (recipe.balanced) return 'with balanced classes, which would count a few rare rows as many';
  if (shapes.length > 0 || recipe.options.asWords?.length)
    return 'with curves, pairs or words, which were shaped by the same rows';
  const { penalty, bound, stableSet } = recipe.options;
  if (stableSet) return 'in the stable set, which the same rows chose';
  if (bound?.length) return 'with signs or bounds';
  if (penalty === 'firth' && recipe.groups)
    return "under Firth's penalty where rows are grouped, since its likelihood takes them for independent";
  if (penalty === 'firth' && rows.length * encoding.features.count ** 3 > MOST_PROFILE_WORK)
    return "under Firth's penalty on a table this large, where profiling would take minutes";
  const most = lambda === 0 ? MOST_WEIGHTS.standardErrors : MOST_WEIGHTS.posterior;
  return encoding.features.count * outputCount(recipe.classCount) > most ? `above ${count(most, 'weight')}` : undefined;
}

export function intervalNotes(
  { encoding: { features, moments }, recipe }: TrainingSet,
  deviations: Deviations | undefined,
  obstacle?: string,
): Note[] {
  if (obstacle) return [{ code: 'no-intervals', message: `The weights have no intervals ${obstacle}.` }];
  const lacking = new Set(
    [...(deviations?.weights ?? [])].flatMap((error, at) => (Number.isFinite(error) ? [] : at % features.count)),
  );
  lacking.delete(offsetFeature(features, recipe.options));
  const names = features.names().filter((_, feature) => moments.scales[feature] > 0 && lacking.has(feature));
  const notes = deviations?.clusters ? [clusterNote(deviations.clusters)] : [];
  if (names.length === 0) return notes;
  const message = `${listNames(names)} can be worked out from each other, so their separate weights are arbitrary and have no standard errors. Leave one out.`;
  return [{ code: 'collinear', warning: true, message }, ...notes];
}

function clusterNote(clusters: number): Note {
  const areFew = clusters < FEW_CLUSTERS;
  const message = `The standard errors are cluster-robust, over ${count(clusters, 'group')}.${areFew ? ' With so few they are too small, and so are the P-values.' : ''}`;
  return { code: 'cluster-robust', message, ...(areFew && { warning: true }) };
}
