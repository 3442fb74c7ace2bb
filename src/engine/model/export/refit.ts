// A model holds no rows, so a refit script draws the split again, as random.ts and evaluation/split.ts do.
// It then checks the count and the means of its training rows against the model's, and stops if they differ.
import { DataError } from '../../errors.js';
import { SOLVERS } from '../../solvers/capabilities.js';
import { levelKey } from '../../table/cells.js';
import { casedKey, keyAmong } from '../../table/levels.js';
import { MISSING_LEVEL } from '../../table/table.js';
import type { Model, ModelColumn, ModelFeature } from '../model.js';
import { missingKeysAmong } from './terms.js';

export interface RefitFeature extends ModelFeature {
  /** The column's place in the file, from 0. */
  position: number;
  kind: ModelColumn['kind'];
  /** The level keys for which a text column's feature is 1. */
  keys: string[];
  factor: number;
}

/** What a script needs to rebuild the training rows, in any language. Positions count from 0. */
export interface Refit {
  file: string;
  delimiters: string[];
  target: number;
  classKeys: string[];
  /** The first class stands for every value but the positive one. */
  oneAgainstRest: boolean;
  weights: number | null;
  testFraction: number;
  /** The constant ones are left out. */
  features: RefitFeature[];
  /** A row is dropped where one of these is missing. `missing` are the keys that say so in a text column. */
  required: { position: number; kind: ModelColumn['kind']; missing: string[] }[];
  /** Whether the penalty selects several levels of one column together, and the classes of a feature. */
  groups: { levels: boolean; classes: boolean };
  /** Why no library would give the same fit. */
  caveats: string[];
}

export const MISMATCH =
  'These are not the rows that the model was trained on. The file has changed, or is spelled in a way that this ' +
  'script does not read: it takes delimited text, with plain numbers and ISO dates.';

export function refitOf(model: Model): Refit {
  const { options, data, classes, fit } = model;
  checkCaseless(model);
  const positions = new Map([
    ...data.columns.map((name, position) => [levelKey(name), position] as const),
    ...data.columns.map((name, position) => [name, position] as const),
  ]);
  const positionOf = (name: string): number => positions.get(name) ?? positions.get(levelKey(name)) ?? -1;
  const factors = new Map(
    options.penaltyFactor.map(({ name, factor }) => [data.columns[positionOf(name)] ?? name, factor]),
  );
  const columns = new Map(model.columns.map((column) => [column.name, column]));
  const keysOf = (column: ModelColumn, level: string = MISSING_LEVEL): string[] =>
    column.kind !== 'text' ? [] : level === MISSING_LEVEL ? missingKeysAmong(column.levels) : [levelKey(level)];

  const features = model.features
    .filter(({ scale }) => scale > 0)
    .map((feature): RefitFeature => {
      const column = columns.get(feature.column)!;
      const factor = factors.get(feature.name) ?? factors.get(column.name) ?? 1;
      return {
        ...feature,
        position: positionOf(column.name),
        kind: column.kind,
        keys: keysOf(column, feature.level),
        factor,
      };
    });
  const grouped = options.grouped && fit.lambda * fit.l1Ratio > 0;
  return {
    file: data.file ?? 'data.csv',
    delimiters: options.delimiter ? [options.delimiter] : [',', ';', '\t', '|', ' '],
    target: positionOf(model.target),
    classKeys: classes.map(levelKey),
    oneAgainstRest: options.positive !== undefined && classes[0] === `not ${classes[1]}`,
    weights: options.weights === undefined ? null : positionOf(options.weights),
    testFraction: data.testFile === undefined ? options.testFraction : 0,
    features,
    required: (options.missing === 'drop' ? model.columns : []).map((column) => ({
      position: positionOf(column.name),
      kind: column.kind,
      missing: keysOf(column),
    })),
    groups: {
      levels: grouped && new Set(features.map(({ column }) => column)).size < features.length,
      classes: grouped && classes.length > 2,
    },
    caveats: [
      ...(SOLVERS[options.solver].loss === 'squared error'
        ? ['The swarm minimized squared error, and this script minimizes log-loss.']
        : []),
      ...(fit.converged ? [] : ["Logit Lab's fit did not converge, so another solver will stop somewhere else."]),
    ],
  };
}

function checkCaseless({ target, classes, columns }: Model): void {
  const texts = [{ name: target, levels: classes }, ...columns.filter((column) => column.kind === 'text')];
  const cased = texts.find(({ levels }) => keyAmong(levels) === casedKey);
  if (!cased) return;
  throw new DataError(
    'cannot-export',
    `A refit script ignores letter case, so it cannot tell the levels of "${cased.name}" apart. Rename them and train again.`,
  );
}

/** Comment lines, for Python and R alike. */
export function caveatComments(caveats: string[]): string {
  return caveats.map((caveat) => `\n# NOT THE SAME MODEL: ${caveat}`).join('');
}
