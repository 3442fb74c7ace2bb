// Signs, bounds and the offset, from the options' names to bounds on standardized weights.
import { DataError, UsageError } from '../errors.js';
import type { Features } from '../features/features.js';
import type { TrainOptions } from '../options.js';
import type { Bounds } from '../solvers/problem.js';
import { missingRows } from '../table/cells.js';
import type { Table } from '../table/table.js';
import type { ColumnDecision } from '../training/events.js';
import { findColumn } from './target.js';

/** Signs become bounds, and columns get their exact names. A level, as in `plan=pro`, keeps the name that it was given. */
export function constraintChoices(
  table: Table,
  { sign = [], bound = [], offset }: TrainOptions,
  decisions: ColumnDecision[],
  rows: Int32Array,
): Pick<TrainOptions, 'bound' | 'offset'> {
  const signs = sign.map(({ name, sign: own }) => ({ name, ...(own === '+' ? { low: 0 } : { high: 0 }) }));
  const named = [...bound, ...signs].flatMap((each) => {
    const isLevel =
      decisions.some(({ name }) => each.name.startsWith(`${name}=`)) &&
      !decisions.some(({ name }) => name === each.name);
    if (isLevel) return each;
    const { name, kind, role } = decisions[findColumn(table, each.name, 'to give a sign or a bound')];
    if (role === 'target' || role === 'weights')
      throw new UsageError(`"${name}" holds the ${role}, so it has no weight to bound.`);
    if (kind === 'text' && role === 'feature')
      throw new UsageError(
        `"${name}" has a weight for each level. Give the sign or the bound to one, as in "${name}=LEVEL".`,
      );
    return role === 'feature' ? { ...each, name } : [];
  });
  if (offset === undefined) return { bound: named };
  const index = findColumn(table, offset, 'to take the offset from');
  const { name, kind, role } = decisions[index];
  if (role !== 'feature')
    throw new UsageError(`"${name}" cannot be the offset: it is ${role === 'left-out' ? 'left out' : `the ${role}`}.`);
  if (kind !== 'number') throw new UsageError(`The offset must be numbers, which "${name}" does not hold.`);
  const [blank] = missingRows(table.columns[index], rows);
  if (blank !== undefined)
    throw new DataError('bad-offset', `The offset "${name}" is missing in data row ${blank + 1}.`);
  return { bound: named, offset: name };
}

export function checkBoundedNames({ bound = [] }: TrainOptions, features: Features, names: string[]): void {
  const lacking = bound.find(
    ({ name }) => !names.includes(name) && !features.formula.inputs.some((input) => input.name === name),
  );
  if (lacking)
    throw new UsageError(
      `There is no feature "${lacking.name}" to give a sign or a bound. A reference level has none.`,
    );
}

/** The feature of the offset, or -1. */
export function offsetFeature(features: Features, { offset }: TrainOptions): number {
  if (offset === undefined) return -1;
  return features.starts[
    features.formula.terms.findIndex(({ inputs: [input] }) => features.formula.inputs[input].name === offset)
  ];
}

/** A column's bounds hold for its number, or for each piece of its curve. */
export function boundsOf(features: Features, scales: Float64Array, options: TrainOptions): Bounds | undefined {
  const { bound = [] } = options;
  const offset = offsetFeature(features, options);
  if (bound.length === 0 && offset < 0) return undefined;
  const [lower, upper] = [-Infinity, Infinity].map((end) => new Float64Array(features.count).fill(end));
  features.names().forEach((name, feature) => {
    const column = features.term(feature).kind === 'curve' ? features.input(feature).name : name;
    for (const { low = -Infinity, high = Infinity } of bound.filter(
      (each) => each.name === column && scales[feature] > 0,
    )) {
      lower[feature] = Math.max(lower[feature], low * scales[feature]);
      upper[feature] = Math.min(upper[feature], high * scales[feature]);
    }
  });
  if (offset >= 0) lower[offset] = upper[offset] = scales[offset];
  return { lower, upper };
}
