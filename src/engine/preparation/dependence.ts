import { UsageError } from '../errors.js';
import type { Resampling } from '../evaluation/split.js';
import type { Note } from '../notes.js';
import type { TrainOptions } from '../options.js';
import type { Table } from '../table/table.js';
import { scoredColumns } from './column-roles.js';
import { findGroups, groupByColumn } from './groups.js';
import { findColumn } from './target.js';
import { readTimes } from './time-order.js';

/** How the rows depend on each other. It must be known before the split, so it is judged from all of them. */
export interface Dependence extends Pick<Resampling, 'groups' | 'times'> {
  /** The identifiers that tie rows together. */
  groupColumns: number[];
  notes: Note[];
}

/** `reserved` are the target, which comes first, and the row weights. */
export function dependenceOf(table: Table, labels: Int32Array, options: TrainOptions, reserved: number[]): Dependence {
  const [groupIndex, timeIndex] = [
    [options.groupBy, 'to group by'],
    [options.time, 'to take times from'],
  ].map(([name, role]) => {
    const index = name === undefined ? undefined : findColumn(table, name, role!);
    if (index === reserved[0]) throw new UsageError(`"${name}" is the target. Choose another column ${role}.`);
    return index;
  });
  const times = timeIndex === undefined ? undefined : readTimes(table, labels, timeIndex);
  const excluded = new Set(options.exclude.map((name) => findColumn(table, name, 'to leave out')));
  // The time is among the features, since rows that differ in it are no copies.
  const skipped = new Set([...reserved, ...excluded, ...scoredColumns(table)]);
  const features = [...table.columns.keys()].filter((index) => !skipped.has(index));
  const grouping =
    groupIndex !== undefined
      ? groupByColumn(table, labels, groupIndex)
      : options.independentRows
        ? undefined
        : findGroups(
            table,
            labels,
            features,
            [...excluded].filter((index) => !reserved.includes(index)),
          );

  const notes = grouping ? [grouping.note] : [];
  if (timeIndex !== undefined) {
    const both = grouping
      ? ' A group that lasts across a cut gives either its earlier rows to the fit or its later rows to the test.'
      : '';
    const message = `Rows are held out by "${table.columns[timeIndex].name}": every fit is scored on later rows than it learned from.${both}`;
    notes.push({ code: 'time', message });
  }
  return { groups: grouping?.groups, times, groupColumns: grouping?.columns ?? [], notes };
}
