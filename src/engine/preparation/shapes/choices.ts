import { UsageError } from '../../errors.js';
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
