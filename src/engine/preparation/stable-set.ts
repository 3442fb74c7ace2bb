// Stability selection (Meinshausen and Bühlmann, 2010), which bounds the number of false picks.
import { subsample, type Resampling } from '../evaluation/split.js';
import { NewtonSolver } from '../solvers/newton/solver.js';
import type { Penalty, Problem } from '../solvers/problem.js';
import { mostPicks, STABLE } from './stable-bound.js';

const STEP = { ratio: 0.93, most: 80 };

/** The features that enough halves of the rows choose among their first few. Those with no penalty are always kept. */
export function stableFeatures(
  resampling: Resampling,
  rows: Int32Array,
  problemOf: (rows: Int32Array) => Problem,
  penalty: Penalty,
): number[] {
  const { scales } = problemOf(rows).design;
  const isFree = (feature: number): boolean => penalty.factors?.[feature] === 0;
  const most = mostPicks(scales.filter((scale, feature) => scale > 0 && !isFree(feature)).length);
  const counts = new Int32Array(scales.length);
  for (let half = 0; half < STABLE.halves; half++) {
    const solver = new NewtonSolver(
      problemOf(subsample(resampling, rows, half)),
      { ...penalty, l1Ratio: 1, groups: undefined },
      'single',
    );
    const lambdas = Array.from({ length: STEP.most }, (_, step) => solver.lambdaMax * STEP.ratio ** (step + 1));
    let picked = new Set<number>();
    for (const { weights } of solver.path(lambdas)) {
      const more = new Set(picked);
      for (let at = 0; at < weights.length; at++)
        if (weights[at] !== 0 && !isFree(at % scales.length)) more.add(at % scales.length);
      if (more.size > most) break;
      picked = more;
    }
    for (const feature of picked) counts[feature]++;
  }
  return [...counts.keys()].filter((feature) => counts[feature] >= STABLE.cutOff * STABLE.halves || isFree(feature));
}
