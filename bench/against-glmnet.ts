// Paths and cross-validation beside glmnet: the same matrix, lambdas and folds, on one thread.
import { foldRows } from '../src/engine/evaluation/split.js';
import { parseTrainOptions } from '../src/engine/options.js';
import { prepare } from '../src/engine/preparation/prepare.js';
import { meanLogLoss } from '../src/engine/solvers/objective.js';
import { ElasticNet } from '../src/engine/solvers/penalty.js';
import type { Problem } from '../src/engine/solvers/problem.js';
import type { PathPoint } from '../src/engine/training/events.js';
import { inlineExecutor } from '../src/engine/training/executor.js';
import { fromPathPoint } from '../src/engine/training/path-point.js';
import { Search } from '../src/engine/training/search.js';
import { runPeer, writeProblem } from './peers.js';
import type { BenchTable } from './tables.js';
import { figure, geometricMean, medianSeconds, printHeading, printRow } from './timing.js';

/** A time counts only if our objective is at most this far above the peer's, at every lambda. */
export const ALLOWED_EXCESS = 1e-6;

/** Worked out afresh in 64 bits, not taken from the solver. */
function objectiveOf(problem: Problem, l1Ratio: number, point: PathPoint): number {
  const coefficients = fromPathPoint(point, problem.design.scales.length);
  const penalty = new ElasticNet({ l1Ratio }, Int32Array.from(coefficients.weights.keys()));
  return meanLogLoss(problem, coefficients) + point.lambda * penalty.value(coefficients.weights);
}

export async function raceGlmnet(
  title: string,
  tables: BenchTable[],
  seed: number,
  l1Ratio: number,
  work: 'path' | 'cv',
): Promise<void> {
  printHeading(title, 'Table', 'Lambdas', 'glmnet (s)', 'Logit Lab (s)', 'Ratio', 'Worst excess');
  const ratios: number[] = [];
  for (const source of tables) {
    const table = await source.load(seed);
    const { inputs, recipe, split, training } = prepare(
      table,
      parseTrainOptions({ ...source.options, testFraction: 0, l1Ratio }),
    );
    const folds = work === 'cv' ? foldRows({ ...recipe, seed }, split.train, 10) : [];
    const folder = writeProblem(training.problem, split.train, folds, source.sparse ?? false);
    const peer = runPeer<{ seconds: number; lambdas: number[]; objectives: number[] }>(
      'glmnet.R',
      folder,
      l1Ratio,
      work,
    );

    let points: PathPoint[] = [];
    const seconds = await medianSeconds(async () => {
      const search = new Search(inputs, recipe, split.train);
      await search.run({ executor: inlineExecutor, onEvent: () => {} }, folds, peer.lambdas, 'log-loss');
      points = search.points;
    });
    const excess = Math.max(
      ...points.map((point, at) => objectiveOf(training.problem, l1Ratio, point) / peer.objectives[at] - 1),
    );
    const counts = excess <= ALLOWED_EXCESS;
    if (counts) ratios.push(peer.seconds / seconds);
    else process.exitCode = 1;
    const ratio = counts ? `${figure(peer.seconds / seconds)}x` : 'does not count';
    printRow(source.name, String(points.length), figure(peer.seconds), figure(seconds), ratio, excess.toExponential(0));
  }
  printRow('Geometric mean', '', '', '', `**${figure(geometricMean(ratios))}x**`, '');
}
