import { UsageError } from '../../errors.js';
import type { Formula } from '../../features/features.js';
import { kindOf } from '../../features/terms/index.js';
import { listNames, type Note } from '../../notes.js';
import type { TrainOptions } from '../../options.js';
import type { Table } from '../../table/table.js';
import type { ColumnDecision } from '../../training/events.js';
import { findColumn } from '../target.js';
import { mayBend } from './learn.js';

type Choices = Required<Pick<TrainOptions, 'curve' | 'straight' | 'pair' | 'asWords'>>;

/** The options that name columns for a shape, under the columns' exact names. One that is no feature has no shape. */
export function shapeChoices(table: Table, options: TrainOptions, decisions: ColumnDecision[]): Choices {
  const features = (names: string[] = [], purpose: string): ColumnDecision[] =>
    names.map((name) => decisions[findColumn(table, name, purpose)]).filter(({ role }) => role === 'feature');
  const namesOf = (chosen: ColumnDecision[]): string[] => chosen.map(({ name }) => name);
  const [curved, straight] = [
    features(options.curve, 'to give a curve'),
    features(options.straight, 'to keep straight'),
  ];
  for (const column of curved) {
    if (!mayBend(column)) throw new UsageError(`"${column.name}" holds no numbers, so it cannot have a curve.`);
    if (straight.includes(column)) throw new UsageError(`"${column.name}" cannot be both curved and straight.`);
  }
  const pairs = (options.pair ?? []).map((names) => features(names, 'to pair')).filter(({ length }) => length === 2);
  for (const [first, second] of pairs) {
    if (first === second) throw new UsageError(`"${first.name}" cannot be paired with itself.`);
    if (first.words || second.words) throw new UsageError('A column that is read for its words cannot be in a pair.');
  }
  return {
    curve: namesOf(curved),
    straight: namesOf(straight),
    pair: pairs.map(([first, second]) => [first.name, second.name]),
    asWords: namesOf(decisions.filter(({ words }) => words)),
  };
}

/** Names the curves and pairs that were asked for, and that the model lacks. */
export function lackingShapeNotes(
  table: Table,
  { curve = [], pair = [] }: TrainOptions,
  { inputs, terms }: Formula,
): Note[] {
  const keyOf = (names: string[]): string => JSON.stringify(names.toSorted());
  const shapes = terms.filter((term) => kindOf(term).whole);
  const held = new Set(shapes.map((term) => keyOf(term.inputs.map((input) => inputs[input].name))));
  const lacking = [...curve.map((name) => [name]), ...pair]
    .map((names) => names.map((name) => table.columns[findColumn(table, name, 'to shape')].name))
    .filter((names) => !held.has(keyOf(names)));
  if (lacking.length === 0) return [];
  const message = `There is no curve or pair for ${listNames(lacking.map((names) => names.join(' × ')))}. Each needs columns that are features, with enough rows of several values.`;
  return [{ code: 'no-shape', warning: true, message }];
}
