import { type FoldScores, scorePath } from '../evaluation/cross-validation.js';
import type { FoldPredictions } from '../evaluation/pooling.js';
import { probabilitiesOf } from '../model/score.js';
import { offsetFeature } from '../preparation/constraints.js';
import { type Lineage, type Recipe, TrainingSet } from '../preparation/training-set.js';
import { classTotals } from '../preparation/row-weights.js';
import type { Precision } from '../kernels/workspace.js';
import { SOLVERS } from '../solvers/capabilities.js';
import { Firth, type Profile } from '../solvers/newton/firth.js';
import { relaxed } from '../solvers/newton/relax.js';
import { NewtonSolver } from '../solvers/newton/solver.js';
import { classShares, fixSharedPart, marginsOf } from '../solvers/objective.js';
import type { Epoch, Solution, Solver } from '../solvers/problem.js';
import { solveInRowSpace, suitsRowSpace } from '../solvers/newton/row-space.js';
import { SagSolver } from '../solvers/sag/solver.js';
import { SwarmSolver } from '../solvers/swarm/solver.js';
import { standardDeviations, type Deviations } from '../solvers/newton/uncertainty.js';
import type { Table } from '../table/table.js';
import type { CrossValidation, PathPoint } from './events.js';
import { type Grid, lambdaGrid } from './grid.js';
import { fromPathPoint, toPathPoint } from './path-point.js';

/** A piece of work for one thread. Its result depends on nothing but the table and the task. */
export type Task = { recipe: Recipe; rows: Int32Array; start?: PathPoint } & Lineage &
  (
    | { kind: 'path'; lambdas: Grid }
    | { kind: 'fold'; lambdas: number[]; heldOut: Int32Array; score: CrossValidation['score']; isPooled?: boolean }
    | { kind: 'predict'; lambda: number; heldOut: Int32Array }
    | { kind: 'subsample'; lambdas: number[] }
    | { kind: 'exact'; lambda: number; withEpochs: boolean; withDeviations: boolean }
  );

export interface Results {
  path: null;
  fold: FoldScores & { last: PathPoint };
  predict: FoldPredictions;
  /** The indices of the weights that are not zero, at each lambda. */
  subsample: Int32Array[];
  exact: { solution: Solution; deviations?: Deviations; profiles?: (Profile | null)[] };
}

export type TaskResult = Results[Task['kind']];
export type TaskEvent =
  { type: 'grid'; lambdas: number[] } | { type: 'point'; point: PathPoint } | { type: 'epoch'; epoch: Epoch };

export function runTask(table: Table, task: Task, emit: (event: TaskEvent) => void): TaskResult {
  const training = new TrainingSet(table, task.recipe, task.rows, task);
  if (task.kind === 'exact') return fitExactly(training, task, emit);
  if (task.kind === 'path') return fitPath(training, task, emit);
  if (task.kind === 'predict') return predictHeldOut(training, task);
  const points = Array.from(solvePath(training, task, task.lambdas), toPathPoint);
  if (task.kind === 'subsample') return points.map(({ indices }) => indices);
  const trainShares = classShares(training.problem);
  const predictions: FoldPredictions[] | undefined = task.isPooled ? [] : undefined;
  const keep = (probabilities: Float64Array): unknown => predictions?.push({ probabilities, trainShares });
  const scores = scorePath(training.problemOf(task.heldOut), points, task.score, keep);
  const weight = scores.some(Number.isNaN)
    ? 0
    : classTotals(task.recipe, task.heldOut).reduce((sum, total) => sum + total, 0);
  return { scores, weight, predictions, last: points[points.length - 1] };
}

function predictHeldOut(training: TrainingSet, task: Task & { kind: 'predict' }): FoldPredictions {
  // Single precision is ample for scores, unless nothing keeps the weights small.
  const [solution] =
    task.lambda > 0 ? solvePath(training, task, [task.lambda]) : [solverFor(training, task, 'double').solve(0)];
  const margins = marginsOf(training.problemOf(task.heldOut).design, solution);
  return {
    probabilities: probabilitiesOf(margins, solution.intercepts.length),
    trainShares: classShares(training.problem),
  };
}

function fitPath(training: TrainingSet, task: Task & { kind: 'path' }, emit: (event: TaskEvent) => void): null {
  const { problem, penalty } = training;
  let solver: Solver | undefined;
  let { lambdas } = task;
  if (!Array.isArray(lambdas)) {
    const newton = new NewtonSolver(problem, penalty, 'single');
    const { rowCount, scales } = problem.design;
    lambdas = lambdaGrid(newton.lambdaMax, penalty, lambdas.count, rowCount < (training.stable ?? scales).length);
    solver = newton;
  }
  emit({ type: 'grid', lambdas });
  for (const solution of solvePath(training, task, lambdas, solver))
    emit({ type: 'point', point: toPathPoint(solution) });
  return null;
}

function* solvePath(training: TrainingSet, task: Task, lambdas: number[], solver?: Solver): Generator<Solution> {
  const { gamma = 1 } = task.recipe;
  const path = penalizedPath(training, task, lambdas, solver);
  if (gamma === 1 || task.kind === 'subsample') return yield* path;
  // A refit ends the path's solver, so the path comes first.
  const solutions = Array.from(path, (solution) => ({ ...solution, weights: solution.weights.slice() }));
  const blends = [...relaxed(training.problem, training.penalty, solutions, gamma, 'single')];
  const losses = task.kind === 'path' ? scorePath(training.problem, blends.map(toPathPoint), 'log-loss') : [];
  yield* blends.map((blend, at) => ({ ...blend, loss: losses[at] ?? blend.loss }));
}

function* penalizedPath(training: TrainingSet, task: Task, lambdas: number[], solver?: Solver): Generator<Solution> {
  const { problem, penalty } = training;
  if (SOLVERS[task.recipe.options.solver].loss === 'log-loss' && suitsRowSpace(problem, penalty))
    return yield* solveInRowSpace(problem, lambdas);
  solver ??= solverFor(training, task, 'single');
  if (solver.path) return yield* solver.path(lambdas);
  for (const lambda of lambdas) yield solver.solve(lambda);
}

function fitExactly(
  training: TrainingSet,
  task: Task & { kind: 'exact' },
  emit: (event: TaskEvent) => void,
): Results['exact'] {
  const report = (epoch: Epoch): void => {
    fixSharedPart(epoch, task.lambda > 0);
    emit({ type: 'epoch', epoch });
  };
  const [{ problem, penalty }, { gamma = 1 }] = [training, task.recipe];
  const solver = solverFor(training, task, 'double');
  let solution = solver.solve(task.lambda, task.withEpochs ? report : undefined);
  if (gamma < 1) [solution] = relaxed(problem, penalty, [solution], gamma, 'double');
  fixSharedPart(solution, task.lambda > 0);
  const { loss, detectsSeparation } = SOLVERS[task.recipe.options.solver];
  if (loss === 'log-loss' && !detectsSeparation && (task.lambda === 0 || penalty.factors?.includes(0))) {
    // Under separation the gradient fades as at an optimum. Only Newton's steps tell the two apart.
    const { divergence } = new NewtonSolver(problem, penalty).solve(task.lambda);
    if (divergence) return { solution: { ...solution, converged: false, divergence } };
  }
  if (!task.withDeviations || !solution.converged) return { solution };
  const [{ features }, { groups }] = [training.encoding, task.recipe];
  const offset = offsetFeature(features, task.recipe.options);
  const isFree = (feature: number): boolean => problem.design.scales[feature] > 0 && feature !== offset;
  // Before the deviations, which end the solver's workspace.
  const profiles =
    solver instanceof Firth
      ? [...features.map((feature) => (isFree(feature) ? solver.profile(feature) : null)), solver.profile()]
      : undefined;
  const sampling = {
    observations: training.observations,
    // A posterior has no sandwich.
    clusters: task.lambda === 0 ? groups && task.rows.map((row) => groups[row]) : undefined,
    baselines: features.map((feature) => features.baseline(feature)?.feature),
  };
  return { solution, profiles, deviations: standardDeviations(problem, penalty, solution, sampling) };
}

function solverFor(
  { problem, penalty, observations }: TrainingSet,
  { recipe, start }: Task,
  precision: Precision,
): Solver {
  if (recipe.options.penalty === 'firth') return new Firth(problem, penalty, observations);
  const solver: Solver = {
    newton: () => new NewtonSolver(problem, penalty, precision),
    sag: () => new SagSolver(problem, penalty, recipe.options),
    swarm: () => new SwarmSolver(problem, penalty, recipe.options),
  }[precision === 'double' || SOLVERS[recipe.options.solver].fitsPaths ? recipe.options.solver : 'newton']();
  // Separation shows on the way to infinity, and a path may already have gone too far for that.
  const maySeparate = precision === 'double' && penalty.factors?.includes(0);
  if (start && !maySeparate) solver.startFrom?.(fromPathPoint(start, problem.design.scales.length));
  return solver;
}
