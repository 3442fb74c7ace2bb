// The parts of a model that come from one exact fit.
import type { FittedFormula } from '../features/features.js';
import type { Model } from '../model/model.js';
import type { Note } from '../notes.js';
import type { TrainingSet } from '../preparation/training-set.js';
import { SOLVERS } from '../solvers/capabilities.js';
import { fixSharedPart, toOwnUnits } from '../solvers/objective.js';
import type { Table } from '../table/table.js';
import type { PathPoint } from './events.js';
import { type Job, submit } from './executor.js';
import { convergenceNotes } from './fit-notes.js';
import { intervalNotes, obstacleToIntervals } from './intervals.js';
import type { Results } from './tasks.js';

export type Fitted = Pick<
  Model,
  keyof FittedFormula | 'intercepts' | 'weights' | 'standardErrors' | 'ratioErrors' | 'profiles' | 'fit' | 'notes'
>;

/** Converges tightly at one strength. `inputs` is the table that the training set was made from. */
export async function fitExactly(
  job: Job,
  inputs: Table,
  training: TrainingSet,
  {
    lambda,
    l1Ratio,
    gamma,
    start,
    withEpochs = false,
  }: { lambda: number; l1Ratio: number; gamma?: number; start?: PathPoint; withEpochs?: boolean },
): Promise<{ fitted: Fitted; solution: Results['exact']['solution'] }> {
  const { rows, lineage, problem, encoding } = training;
  const recipe = { ...training.recipe, l1Ratio, gamma };
  const { options } = recipe;
  // Only the optimum of a smooth likelihood or posterior has a curvature.
  const hasCurvature = SOLVERS[options.solver].givesIntervals && lambda * l1Ratio === 0;
  const obstacle = obstacleToIntervals(training, lambda);
  const task = {
    kind: 'exact',
    recipe,
    rows,
    ...lineage,
    start,
    lambda,
    withEpochs,
    withDeviations: hasCurvature && !obstacle,
  } as const;
  const { solution, deviations, profiles } = await submit(
    job,
    inputs,
    task,
    (event) => event.type === 'epoch' && job.onEvent(event),
  );

  const own = toOwnUnits(encoding.moments, solution);
  fixSharedPart(own, lambda > 0);
  const { objective, converged } = solution;
  const notes: Note[] = [
    ...convergenceNotes(problem, encoding.features, solution, options),
    ...(converged && hasCurvature ? intervalNotes(training, deviations, obstacle) : []),
  ];
  const fitted: Fitted = {
    ...encoding.fitted,
    intercepts: [...own.intercepts],
    weights: [...own.weights],
    standardErrors: listed(deviations?.weights),
    profiles,
    ratioErrors: listed(deviations?.contrasts),
    fit: {
      lambda,
      l1Ratio,
      gamma,
      objective,
      converged,
      trainRows: rows.length,
      totalWeight: recipe.givenWeights && training.observations,
      uncertainty: deviations && {
        kind: lambda === 0 ? 'standard-error' : 'posterior',
        intercepts: [...deviations.intercepts].map((deviation) => deviation || 0),
        clusters: deviations.clusters,
      },
    },
    notes,
  };
  return { fitted, solution };
}

function listed(errors: Float64Array | undefined): (number | null)[] | undefined {
  return errors && Array.from(errors, (error) => (Number.isFinite(error) ? error : null));
}
