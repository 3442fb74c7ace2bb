// One lambda from a cold start, beside the fastest of scikit-learn's L1 solvers.
import { parseTrainOptions } from '../src/engine/options.js';
import { prepare } from '../src/engine/preparation/prepare.js';
import { NewtonSolver } from '../src/engine/solvers/newton/solver.js';
import { type Results, runTask } from '../src/engine/training/tasks.js';
import { ALLOWED_EXCESS } from './against-glmnet.js';
import { runPeer, writeProblem } from './peers.js';
import type { BenchTable } from './tables.js';
import { figure, medianSeconds, printHeading, printRow } from './timing.js';

const SHARE_OF_LAMBDA_MAX = 0.05;
const PATIENCE_SECONDS = 20;

export async function raceScikitLearn(tables: BenchTable[], seed: number): Promise<void> {
  printHeading('One lambda, L1', 'Table', 'Fastest solver', 'scikit-learn (s)', 'Logit Lab (s)', 'Ratio');
  for (const source of tables) {
    const table = await source.load(seed);
    const { inputs, recipe, split, training } = prepare(
      table,
      parseTrainOptions({ ...source.options, testFraction: 0 }),
    );
    const lambda = SHARE_OF_LAMBDA_MAX * new NewtonSolver(training.problem, training.penalty).lambdaMax;
    const task = {
      kind: 'exact',
      recipe,
      rows: split.train,
      lambda,
      withEpochs: false,
      withDeviations: false,
    } as const;
    let objective = 0;
    const seconds = await medianSeconds(
      () => ({ objective } = (runTask(inputs, task, () => {}) as Results['exact']).solution),
    );
    const folder = writeProblem(training.problem, split.train, [], false);
    const goal = objective * (1 + ALLOWED_EXCESS);
    const peer = runPeer<{ solver: string | null; seconds: number }>(
      'scikit-learn.py',
      folder,
      lambda,
      goal,
      PATIENCE_SECONDS,
    );
    if (peer.solver === null) printRow(source.name, 'none got there', '', figure(seconds), '');
    else
      printRow(source.name, peer.solver, figure(peer.seconds), figure(seconds), `${figure(peer.seconds / seconds)}x`);
  }
}
