import type { Design } from '../design/design.js';
import { expand } from '../table/sparsity.js';
import { count, listNames, type Note } from '../notes.js';
import type { TrainOptions } from '../options.js';
import type { Problem, Solution } from '../solvers/problem.js';
import type { CrossValidation } from './events.js';

/** Below this mean log-loss every training row is on its own side. */
const PERFECT_LOSS = 1e-6;
const SEPARATORS_TRIED = 200;

export function convergenceNotes(problem: Problem, solution: Solution, { solver }: TrainOptions): Note[] {
  if (solution.converged) return [];
  if (solution.divergence) {
    const { names, alone } = separators(problem, solution.divergence);
    const subject = `${listNames(names)} ${names.length === 1 ? 'separates' : alone ? 'each separate' : 'together separate'}`;
    const extent = solution.loss < PERFECT_LOSS ? 'the classes completely' : 'the classes in some of the rows';
    const message = `Not converged: ${subject} ${extent}, so without a penalty the weights grow without limit, and have no standard errors. Any penalty gives a finite fit.`;
    return [{ code: 'separation', warning: true, message }];
  }
  const cause =
    solver === 'newton'
      ? `the optimality conditions still fail after ${count(solution.iterations, 'step')}, probably because some columns nearly repeat others. A stronger penalty will help.`
      : `${solver === 'sag' ? 'SAG' : 'the swarm'} had not settled after ${count(solution.iterations, 'epoch')}. Allow more epochs, or use the Newton solver.`;
  return [{ code: 'not-converged', warning: true, message: `Not converged: ${cause}` }];
}

/** The features that separate on their own or, failing that, the leaders of the direction that does. */
function separators(
  { design, labels, classCount }: Problem,
  divergence: Float64Array,
): { names: string[]; alone: boolean } {
  const { features } = design;
  const speeds = new Float64Array(features.length);
  divergence.forEach((speed, index) => (speeds[index % features.length] += Math.abs(speed)));
  const ranked = [...features.keys()].sort((a, b) => speeds[b] - speeds[a]);
  const moving = ranked.filter((feature) => speeds[feature] > 1e-3 * speeds[ranked[0]]);
  const alone = moving
    .slice(0, SEPARATORS_TRIED)
    .filter((feature) => separatesAlone(design, feature, labels, classCount));
  return {
    names: (alone.length > 0 ? alone : moving).map((feature) => features[feature].name),
    alone: alone.length > 0,
  };
}

/** Whether some class lies wholly to one side of the others, ties aside. */
function separatesAlone(design: Design, feature: number, labels: Int32Array, classCount: number): boolean {
  const lows = Array.from({ length: classCount }, () => Infinity);
  const highs = lows.map(() => -Infinity);
  expand(design.read(feature), new Float64Array(labels.length)).forEach((value, row) => {
    lows[labels[row]] = Math.min(lows[labels[row]], value);
    highs[labels[row]] = Math.max(highs[labels[row]], value);
  });
  return lows.some(
    (low, own) =>
      highs.every((high, k) => k === own || high <= low) || lows.every((other, k) => k === own || other >= highs[own]),
  );
}

export function signalNotes(curve: CrossValidation | null, { solver }: TrainOptions): Note[] {
  if (!curve || curve.foldsDone < curve.folds || curve.oneStandardErrorIndex > 0 || solver === 'swarm') return [];
  const message =
    curve.bestIndex === 0
      ? 'No column helps: in cross-validation nothing beats the intercept alone, which gives every row the same probability.'
      : 'No column clearly helps: in cross-validation the intercept alone is within one standard error of the best model.';
  return [{ code: 'no-signal', warning: true, message }];
}
