// A model holds no rows, so a refit script reads them from the data file and leaves out those that were held out.
// It then checks the count and the means of its training rows against the model's, and stops if they differ.
import { DataError } from '../errors.js';
import type { Model } from '../model/model.js';
import { perOutput } from '../model/weights.js';
import { factorsOf } from '../preparation/training-set.js';
import { seededRandom, shuffle } from '../random.js';
import { REFINEMENTS, refinementsOf } from '../refinements.js';
import { SOLVERS } from '../solvers/capabilities.js';
import { levelKey } from '../table/cells.js';
import { differInCase } from '../table/levels.js';
import { MISSING_LEVEL } from '../table/table.js';
import { dataFileOf, type DataFile } from './data-file.js';
import { Cell, Program, type Syntax } from './program.js';

/** What a script needs to rebuild the training rows, in any language. */
export interface Refit extends DataFile {
  /** The constant ones are left out. */
  features: { name: string; code: string; factor: number; mean: number; weights: number[] }[];
  /** The cells that the features read; and the ways to read the target and the row weights, to be tried in turn. */
  cells: Record<'INPUTS' | 'TARGET' | 'WEIGHTS', Cell[]>;
  /** A column's place in the file, from 0. */
  placeOf: (name: string) => number;
  /** The first class stands for every value but the positive one. */
  oneAgainstRest: boolean;
  /** Whether the penalty selects several features of one term together, and the classes of a feature. */
  groups: { levels: boolean; classes: boolean };
  /** Why no library would give the same fit. */
  caveats: string[];
}

export const MISMATCH =
  'These are not the rows that the model was trained on. The file has changed, or is laid out in a way that this ' +
  'script does not read: it takes delimited text that ends with its rows.';

export function refitOf(model: Model, syntax: Syntax): Refit {
  const { options, data, classes, fit, target } = model;
  const places = new Map([
    ...data.columns.map((name, place) => [levelKey(name), place] as const),
    ...data.columns.map((name, place) => [name, place] as const),
  ]);
  const placeOf = (name: string): number => places.get(name) ?? places.get(levelKey(name)) ?? -1;
  const program = new Program(model, syntax);
  const names = program.features.names();
  // Version 1 kept a factor's column as the user spelled it.
  const penaltyFactor = options.penaltyFactor.map(({ name, factor }) => ({
    name: names.includes(name) ? name : (data.columns[placeOf(name)] ?? name),
    factor,
  }));
  const factors = factorsOf(program.features, { ...options, penaltyFactor }, fit.l1Ratio);
  const varying = [...names.keys()].filter((feature) => model.scales[feature] > 0);
  // Without the held-out rows, a script finds the incomplete ones itself.
  if (data.heldOut === undefined) model.inputs.forEach((_, input) => program.cellOf(input));

  const decimal = options.decimal ?? (model.inputs.some((input) => 'decimal' in input) ? ',' : '.');
  const asValue = (name: string): Cell[] =>
    (['number', 'boolean'] as const).map((kind) => new Cell({ name, kind, decimal, wordsAreMissing: true }));
  const matchCase = differInCase(classes) || options.matchCase?.includes(target);
  const asLevel = new Cell({ name: target, kind: 'text', levels: [...classes, MISSING_LEVEL], matchCase });
  const grouped = options.grouped && fit.lambda * fit.l1Ratio > 0;
  return {
    ...dataFileOf(model),
    features: varying.map((feature) => ({
      name: names[feature],
      code: program.code(feature),
      factor: factors?.[feature] ?? 1,
      mean: model.means[feature],
      weights: perOutput(model, model.weights, feature),
    })),
    cells: {
      INPUTS: program.cells,
      TARGET: [asLevel, ...asValue(target)],
      WEIGHTS: options.weights === undefined ? [] : asValue(options.weights),
    },
    placeOf,
    oneAgainstRest: options.positive !== undefined && classes[0] === `not ${classes[1]}`,
    groups: {
      levels: grouped && new Set(varying.map((feature) => program.features.termOf[feature])).size < varying.length,
      classes: grouped && classes.length > 2,
    },
    caveats: [
      ...refinementsOf(options).map((name) => `Logit Lab's fit has ${REFINEMENTS[name]}, which this script lacks.`),
      ...(SOLVERS[options.solver].loss === 'squared error'
        ? ['The swarm minimized squared error, and this script minimizes log-loss.']
        : []),
      ...(fit.converged ? [] : ["Logit Lab's fit did not converge, so another solver will stop somewhere else."]),
    ],
  };
}

/** For a model from version 1: the share of each class that it held out, first come in this order of the labelled rows. */
export function version1Split({ data, options, notes, fit }: Model): { fraction: number; order: number[] } {
  if (data.testFile !== undefined || options.testFraction === 0) return { fraction: 0, order: [] };
  const unlabelled = notes
    .filter(({ code }) => code === 'missing-target' || code === 'zero-weight')
    .reduce((sum, { message }) => sum + Number.parseInt(message.replaceAll(',', '')), 0);
  if (!(data.rows - unlabelled >= fit.trainRows)) {
    throw new DataError('cannot-export', 'This model does not say which rows it was trained on. Train it again.');
  }
  const order = Array.from({ length: data.rows - unlabelled }, (_, place) => place);
  shuffle(order, seededRandom(options.seed, 1));
  return { fraction: options.testFraction, order };
}

/** Comment lines, for Python and R alike. */
export function caveatComments(caveats: string[]): string {
  return caveats.map((caveat) => `\n# NOT THE SAME MODEL: ${caveat}`).join('');
}
