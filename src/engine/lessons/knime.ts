// KNIME, "Understanding regularization for logistic regression".
import { median } from 'd3-array';
import type { ClassCurves } from '../evaluation/scores.js';
import { SagSolver } from '../solvers/sag/solver.js';
import { lambdaOfVariance } from '../strength.js';
import type { Table } from '../table/table.js';
import { PRIORS, type Prior } from './articles.js';
import { judge, type LessonRun } from './judge.js';
import { standInTable, Study } from './knime-data.js';
import type { ExperimentSettings } from './settings.js';

/** `strength` is lambda, against the mean log-loss. The weights belong to the standardized columns. */
export interface PriorRun extends LessonRun<Prior> {
  kappa: number;
  auc: number | null;
  roc: ClassCurves['roc'];
}

/** The first split, in full. */
export interface Experiment {
  /** The table is the made-up stand-in. */
  generated: boolean;
  positive: string;
  rows: { total: number; complete: number; train: number; test: number };
  /** The accuracy of always guessing the commoner class. */
  baseline: number;
  features: string[];
  runs: PriorRun[];
}

/** The test accuracies of one split. */
export type SplitAccuracies = Record<Prior, number>;

export type ExperimentEvent =
  { type: 'experiment'; experiment: Experiment } | { type: 'split'; accuracies: SplitAccuracies };

export interface ExperimentResult extends Experiment {
  settings: ExperimentSettings;
  splits: SplitAccuracies[];
  medians: SplitAccuracies;
}

/** Ample for the digits shown. With many columns that repeat each other, SAGA creeps over the last stretch. */
const STOPPING = { tolerance: 1e-4, epochs: 5000 };

/** Three priors by SAG, on a table like ad.data or else on the stand-in. */
export function runExperiment(
  settings: ExperimentSettings,
  ownTable?: Table,
  emit: (event: ExperimentEvent) => void = () => {},
): ExperimentResult {
  const table = ownTable ?? standInTable();
  const study = new Study(table);

  function runSplit(seed: number): Experiment {
    const { train, test, features } = study.split(seed);
    const runs = PRIORS.map((name): PriorRun => {
      const strength = name === 'uniform' ? 0 : lambdaOfVariance(name, settings.variance, train.labels.length);
      const solver = new SagSolver(train, { l1Ratio: Number(name === 'laplace') }, { seed, ...STOPPING });
      const solution = solver.solve(strength);
      const { scores, curves } = judge(test, solution);
      return {
        name,
        strength,
        trainAccuracy: judge(train, solution).scores.accuracy,
        testAccuracy: scores.accuracy,
        kappa: scores.kappa,
        auc: scores.auc,
        converged: solution.converged,
        weights: [...solution.intercepts, ...solution.weights],
        roc: curves[0].roc,
      };
    });
    const [trainRows, testRows] = [train.labels.length, test.labels.length];
    return {
      generated: !ownTable,
      positive: study.classes[1],
      rows: { total: table.rowCount, complete: trainRows + testRows, train: trainRows, test: testRows },
      baseline: test.labels.filter((label) => label === 0).length / testRows,
      features,
      runs,
    };
  }

  const experiment = runSplit(settings.seed);
  emit({ type: 'experiment', experiment });
  const splits = Array.from({ length: settings.splits }, (_, split) => {
    const { runs } = split === 0 ? experiment : runSplit(settings.seed + split);
    const accuracies = byPrior((prior) => runs[PRIORS.indexOf(prior)].testAccuracy);
    emit({ type: 'split', accuracies });
    return accuracies;
  });
  return { settings, ...experiment, splits, medians: byPrior((prior) => median(splits, (split) => split[prior])!) };
}

function byPrior(value: (prior: Prior) => number): SplitAccuracies {
  return { uniform: value('uniform'), gauss: value('gauss'), laplace: value('laplace') };
}
