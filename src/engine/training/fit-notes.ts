import type { Design } from '../features/design.js';
import type { Features } from '../features/features.js';
import { ColumnBuffer } from '../table/column-buffer.js';
import { expand } from '../table/sparsity.js';
import { count, listNames, type Note } from '../notes.js';
import type { TrainOptions } from '../options.js';
import { SOLVERS } from '../solvers/capabilities.js';
import type { Problem, Solution } from '../solvers/problem.js';
import { falsePicks, STABLE } from '../preparation/stable-bound.js';
import type { Model } from '../model/model.js';
import { weightedFeatures } from '../model/weights.js';
import type { CrossValidation } from './events.js';

/** Below this mean log-loss every training row is on its own side. */
const PERFECT_LOSS = 1e-6;
const SEPARATORS_TRIED = 200;

export function convergenceNotes(
  problem: Problem,
  features: Features,
  solution: Solution,
  { solver }: TrainOptions,
): Note[] {
  const { caveat } = SOLVERS[solver];
  const notes: Note[] = caveat ? [{ code: solver, message: caveat }] : [];
  if (solution.converged) return notes;
  const [code, cause] = solution.divergence
    ? ['separation', separationOf(problem, features.names(), solution, solution.divergence)]
    : ['not-converged', stallOf(solution, solver)];
  return [{ code, warning: true, message: `Not converged: ${cause}` }, ...notes];
}

function stallOf({ iterations, lambda }: Solution, solver: TrainOptions['solver']): string {
  const separation = lambda === 0 ? ' Without a penalty, the classes may also be separated.' : '';
  return !SOLVERS[solver].hasEpochs
    ? `the optimality conditions still fail after ${count(iterations, 'step')}. Columns may nearly repeat others, or hold extreme values.${separation} A stronger penalty will help.`
    : `${SOLVERS[solver].name} had not settled after ${count(iterations, 'epoch')}. Allow more epochs, or use the Newton solver.${separation}`;
}

/** Names the features that separate on their own or, failing that, the leaders of the direction that does. */
function separationOf(
  { design, labels, classCount }: Problem,
  features: string[],
  { loss, lambda }: Solution,
  divergence: Float64Array,
): string {
  const speeds = new Float64Array(features.length);
  divergence.forEach((speed, index) => (speeds[index % features.length] += Math.abs(speed)));
  const ranked = [...features.keys()].sort((a, b) => speeds[b] - speeds[a]);
  const moving = ranked.filter((feature) => speeds[feature] > 1e-3 * speeds[ranked[0]]);
  const isComplete = loss < PERFECT_LOSS;
  const alone = moving
    .slice(0, SEPARATORS_TRIED)
    .filter((feature) => separatesAlone(design, feature, labels, classCount, isComplete));
  const names = (alone.length > 0 ? alone : moving).map((feature) => features[feature]);
  const verb = names.length === 1 ? 'separates' : alone.length > 0 ? 'each separate' : 'together separate';
  const cure =
    lambda > 0
      ? 'A penalty factor above 0, or no relaxing,'
      : classCount === 2
        ? "Firth's penalty (--penalty firth), or any other,"
        : 'Any penalty';
  return (
    `${listNames(names)} ${verb} the classes ${isComplete ? 'completely' : 'in some of the rows'}, so without a ` +
    `penalty the weights grow without limit, and have no standard errors. ${cure} gives a finite fit` +
    (isComplete ? '.' : ', as does leaving out that column or those rows.')
  );
}

/** Whether all classes lie apart or, for a partial separation, some class to one side of the others, ties aside. */
function separatesAlone(
  design: Design,
  feature: number,
  labels: Int32Array,
  classCount: number,
  isComplete: boolean,
): boolean {
  const lows = Array.from({ length: classCount }, () => Infinity);
  const highs = lows.map(() => -Infinity);
  expand(design.read(feature, new ColumnBuffer(labels.length)), new Float64Array(labels.length)).forEach(
    (value, row) => {
      lows[labels[row]] = Math.min(lows[labels[row]], value);
      highs[labels[row]] = Math.max(highs[labels[row]], value);
    },
  );
  if (isComplete)
    return lows.every((low, own) => highs.every((high, k) => k === own || high < low || lows[k] > highs[own]));
  return lows.some(
    (low, own) =>
      highs.every((high, k) => k === own || high <= low) || lows.every((other, k) => k === own || other >= highs[own]),
  );
}

export function signalNotes(curve: CrossValidation | null, { solver, penaltyFactor, offset }: TrainOptions): Note[] {
  // With a column forced in, the path does not start from the intercept alone.
  if (offset !== undefined || penaltyFactor.some(({ factor }) => factor === 0) || SOLVERS[solver].loss !== 'log-loss')
    return [];
  if (!curve || curve.foldsDone < curve.folds || curve.oneStandardErrorIndex > 0) return [];
  const message =
    curve.bestIndex === 0
      ? 'No column helps: in cross-validation nothing beats the intercept alone, which gives every row the same probability.'
      : 'No column clearly helps: in cross-validation the intercept alone is within one standard error of the best model.';
  return [{ code: 'no-signal', warning: true, message }];
}

/** Which features are real. `picks` is how many a subsample chose on average, once stability has been checked. */
export function selectionNotes(
  model: Pick<Model, 'weights' | 'means' | 'fit'>,
  { stableSet }: TrainOptions,
  picks?: number,
): Note[] {
  const { means, fit } = model;
  if (stableSet || fit.lambda * fit.l1Ratio === 0) return [];
  const refit = 'To fit only features that are likely to be real, use the stable set (Stability tab, or --stable-set).';
  if (picks !== undefined) {
    const message = `Of the features with a stability of ${100 * STABLE.cutOff}% or more, at most ${Math.ceil(falsePicks(picks, means.length))} are expected to be there by chance. ${refit}`;
    return falsePicks(picks, means.length) < picks ? [{ code: 'false-picks', message }] : [];
  }
  if (means.length <= fit.trainRows || weightedFeatures(model).length === 0) return [];
  return [
    {
      code: 'wide',
      message: `With more features than rows, many of those with a weight are there by chance. Check their stability (Stability tab, or --stability 100). ${refit}`,
    },
  ];
}
