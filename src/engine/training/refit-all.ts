import { maskOf } from '../model/row-mask.js';
import { count, warningsFirst, type Note } from '../notes.js';
import type { Preparation } from '../preparation/prepare.js';
import { TrainingSet } from '../preparation/training-set.js';
import type { Table } from '../table/table.js';
import type { Fit } from './events.js';
import { fitExactly } from './exact-fit.js';
import type { Job } from './executor.js';
import { fixedLambda } from './tuning.js';

/** These are about the weights that the refit replaces. */
const OUTDATED = new Set([
  'separation',
  'not-converged',
  'swarm',
  'no-intervals',
  'collinear',
  'cluster-robust',
  'unseen-levels',
]);

/** Fits all usable rows at the strength of `fit`, whose threshold and held-out scores stay. */
export async function refitOnAllRows(job: Job, fit: Fit, preparation: Preparation, inputs: Table): Promise<Fit> {
  const { recipe, rows, split, featureNames } = preparation;
  const model = { ...fit.model, options: { ...fit.model.options, refitAll: true } };
  if (rows.length === split.train.length) return { ...fit, model };

  const training = new TrainingSet(inputs, recipe, rows);
  training.encoding.guardPercentages();
  const lambda = fixedLambda(recipe, rows) ?? model.fit.lambda;
  const { fitted } = await fitExactly(job, inputs, training, {
    lambda,
    l1Ratio: model.fit.l1Ratio,
    gamma: model.fit.gamma,
  });
  const shares = new Map(model.stability?.map((share, feature) => [featureNames[feature], share]));
  const { classRows } = model.data;
  const note: Note = {
    code: 'refit-all',
    message: `The weights are refitted on all ${count(rows.length, 'row')}. The scores are those of the fit to ${count(split.train.length, 'row')}, on rows that it did not see.`,
  };
  return {
    ...fit,
    model: {
      ...model,
      ...fitted,
      stability: model.stability && training.encoding.features.names().map((name) => shares.get(name) ?? null),
      fit: { ...fitted.fit, crossValidation: model.fit.crossValidation },
      data: {
        ...model.data,
        classRows: classRows && { all: classRows.all, train: classRows.all },
        heldOut: maskOf(model.data.rows, rows),
      },
      notes: warningsFirst([note, ...fitted.notes, ...model.notes.filter(({ code }) => !OUTDATED.has(code))]),
    },
  };
}
