// James McCaffrey, "L1 and L2 Regularization for Machine Learning", MSDN Magazine, February 2015.
import { designFromColumns } from '../features/columns.js';
import { DataError } from '../errors.js';
import { SWARM_STRENGTHS } from '../solvers/capabilities.js';
import { NewtonSolver } from '../solvers/newton/solver.js';
import type { Epoch, Problem, Solution } from '../solvers/problem.js';
import { SwarmSolver } from '../solvers/swarm/solver.js';
import { dotnetRandom } from './dotnet-random.js';
import { judge, type LessonRun } from './judge.js';
import { demoData, type DemoRow } from './mccaffrey-data.js';
import type { DemoSettings } from './settings.js';

export type DemoPenalty = 'l1' | 'l2';
export type SwarmRunName = 'none' | DemoPenalty;
export type DemoRun = LessonRun<SwarmRunName | 'exact'>;

/** One candidate of a search, with the squared error that it leaves on the training rows. */
export interface Trial {
  penalty: DemoPenalty;
  strength: number;
  error: number;
}

export type DemoEvent =
  { type: 'epoch'; name: SwarmRunName; epoch: Epoch } | { type: 'trial'; trial: Trial } | { type: 'run'; run: DemoRun };

export interface DemoResult {
  settings: DemoSettings;
  /** The intercept comes first. */
  trueWeights: number[];
  trials: Trial[];
  runs: DemoRun[];
}

/** The article's three trainings and two searches, in its order, and then the exact unpenalized fit. */
export function runDemo(settings: DemoSettings, emit: (event: DemoEvent) => void = () => {}): DemoResult {
  const data = demoData(settings);
  if (new Set(data.train.map(({ label }) => label)).size < 2) {
    throw new DataError('one-class', 'With this much noise, every training row has the same class. Lower the noise.');
  }
  const [train, test] = [data.train, data.test].map(unscaledProblem);
  const result: DemoResult = { settings, trueWeights: data.trueWeights, trials: [], runs: [] };

  const swarm = (penalty: SwarmRunName, order: () => number): SwarmSolver =>
    new SwarmSolver(
      train,
      { l1Ratio: Number(penalty === 'l1') },
      { seed: settings.seed, penalizeIntercepts: true, generators: () => [dotnetRandom(settings.seed), order] },
    );

  function search(penalty: DemoPenalty): number {
    const solver = swarm(penalty, dotnetRandom(0));
    for (const strength of SWARM_STRENGTHS) {
      const trial = { penalty, strength, error: solver.solve(strength).error };
      result.trials.push(trial);
      emit({ type: 'trial', trial });
    }
    return bestTrial(result.trials, penalty).strength;
  }

  function report(name: DemoRun['name'], solution: Solution): void {
    const run = {
      name,
      strength: solution.lambda,
      trainAccuracy: judge(train, solution).scores.accuracy,
      testAccuracy: judge(test, solution).scores.accuracy,
      weights: [...solution.intercepts, ...solution.weights],
      converged: solution.converged,
    };
    result.runs.push(run);
    emit({ type: 'run', run });
  }

  const sharedOrder = dotnetRandom(0);
  for (const name of ['none', 'l1', 'l2'] as const) {
    const strength = name === 'none' ? 0 : search(name);
    const onEpoch = (epoch: Epoch): void => emit({ type: 'epoch', name, epoch });
    report(name, swarm(name, sharedOrder).solve(strength, onEpoch));
  }
  report('exact', new NewtonSolver(train, { l1Ratio: 0 }).solve(0));
  return result;
}

/** The first with the lowest error. */
function bestTrial(trials: Trial[], penalty: DemoPenalty): Trial {
  return trials
    .filter((trial) => trial.penalty === penalty)
    .reduce((best, trial) => (trial.error < best.error ? trial : best));
}

function unscaledProblem(rows: DemoRow[]): Problem {
  const columns = rows[0].values.map((_, j) => Float64Array.from(rows, ({ values }) => values[j]));
  const design = designFromColumns(columns);
  design.means.fill(0);
  design.scales.fill(1);
  return { design, labels: Int32Array.from(rows, ({ label }) => label), classCount: 2 };
}
