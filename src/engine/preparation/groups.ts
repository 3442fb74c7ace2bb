import { DataError } from '../errors.js';
import { labelledRows } from '../evaluation/split.js';
import { count, listNames, type Note } from '../notes.js';
import type { Table } from '../table/table.js';
import { namesRows } from './column-names.js';
import { findCopies } from './copies.js';
import { cellsAt, firstEqual, type RowSets, setSizes } from './equal-rows.js';
import { evidentIdentifier, FEWEST_SUBJECTS, findSuspects, holdsValues, rowsByIdentifier } from './identifiers.js';
import { Likeness } from './likeness.js';

/** Rows that belong together. */
export interface Grouping {
  /** For each row of the table, the first row of its group. In shared memory. */
  groups: Int32Array;
  /** The groups among the rows that have a class, lone rows included. */
  groupCount: number;
  /** The identifiers that tie the rows. Empty where only copies do. */
  columns: number[];
  note: Note;
}

/** What the first tie must leave, and what each further one must. */
const LIMITS = {
  first: { fewestGroups: FEWEST_SUBJECTS, mostShare: 0.8 },
  further: { fewestGroups: 10, mostShare: 0.25 },
};
const KEPT = 'stay together in the test split and in every fold';
const WAYS_OUT = 'To change that, use the Data tab, --group-by or --independent-rows.';

/**
 * Finds repeating identifiers and copied rows. Copies are equal in the `features`. A column that the user `excluded`
 * may still be an identifier.
 */
export function findGroups(
  table: Table,
  labels: Int32Array,
  features: readonly number[],
  excluded: readonly number[] = [],
): Grouping | undefined {
  const rows = labelledRows(labels);
  const ties = new Ties(table.rowCount, rows);
  const [columns, crossing]: number[][] = [[], []];
  const suspects = findSuspects(table, features.concat(excluded));

  const evident = suspects
    .flatMap((suspect) => evidentIdentifier(table, suspect, rows) ?? [])
    .sort((a, b) => Number(b.isSubject) - Number(a.isSubject) || b.levels - a.levels);
  for (const identifier of evident) (ties.join(identifier) ? columns : crossing).push(identifier.index);

  let likeness = new Likeness(table, labels, features, rows);
  // Copies may differ in their row numbers and identifiers.
  const naming = suspects.filter(({ index }) => columns.includes(index) || likeness.isUnique(index));
  const ignored = new Set(naming.map(({ index }) => index));
  const copies = findCopies(
    table,
    features.filter((index) => !ignored.has(index)),
    rows,
  );
  const groupsBefore = ties.groupCount;
  const areCopiesTied = copies && ties.join(copies) && ties.groupCount < groupsBefore;

  // One row stands for each group so far, or whatever is constant within a patient would pass for an identifier.
  const amongGroups = (): Likeness => new Likeness(table, labels, features, ties.firstRows());
  if (ties.groupCount < rows.length) likeness = amongGroups();
  for (const { index, kind } of suspects) {
    const column = table.columns[index];
    if ((kind && !namesRows(kind)) || columns.includes(index) || crossing.includes(index)) continue;
    if (holdsValues(column) || !likeness.ties(index) || !ties.join(rowsByIdentifier(column, rows))) continue;
    columns.push(index);
    likeness = amongGroups();
  }
  if (ties.groupCount === rows.length) return undefined;

  const names = (indices: number[]): string => listNames(indices.map((index) => table.columns[index].name));
  const repeats = areCopiesTied ? copies.firsts.filter((first, at) => first !== at).length : 0;
  const sentences = [
    columns.length > 0 && identifierSentence(names(columns), columns.length),
    repeats > 0 &&
      `${count(repeats, 'row repeats', 'rows repeat')} an earlier one, more than chance explains. Copies ${KEPT}.`,
    ties.summary(),
    crossing.length > 0 && `Grouping by ${names(crossing)} as well would put too many rows in one group.`,
    WAYS_OUT,
  ];
  return ties.grouping(columns, sentences.filter(Boolean).join(' '));
}

/** The groups of a column that the user names. Rows where it is blank are each alone. */
export function groupByColumn(table: Table, labels: Int32Array, index: number): Grouping {
  const column = table.columns[index];
  const rows = labelledRows(labels);
  const cells = cellsAt(column, rows);
  const ties = new Ties(table.rowCount, rows);
  ties.join({ rows, firsts: firstEqual(cells) }, { fewestGroups: 0, mostShare: 1 });
  const blanks = cells.filter(Number.isNaN).length;
  if (ties.groupCount < 2 || blanks === rows.length) {
    const cause = blanks > 0 ? 'is empty' : 'has the same value in every row';
    throw new DataError('one-group', `"${column.name}" ${cause}, so it cannot group the rows. Choose another column.`);
  }
  const alone = blanks > 0 ? ` ${count(blanks, 'row')} with no value ${blanks === 1 ? 'is' : 'are each'} alone.` : '';
  return ties.grouping([index], `${identifierSentence(listNames([column.name]), 1)} ${ties.summary()}${alone}`);
}

function identifierSentence(names: string, columns: number): string {
  return `Rows ${columns === 1 ? 'with the same' : 'that share any of'} ${names} ${KEPT}.`;
}

/** Joins sets of rows into groups, by union-find. */
class Ties {
  groupCount: number;
  private largest = 1;
  /** Absent while every row is alone. */
  private groups?: Int32Array;

  constructor(
    private readonly rowCount: number,
    private readonly rows: Int32Array,
  ) {
    this.groupCount = rows.length;
  }

  /** Returns false, and changes nothing, if that would leave too few groups or a giant one. */
  join({ rows, firsts }: RowSets, limits = this.groups ? LIMITS.further : LIMITS.first): boolean {
    const parents = new Int32Array(new SharedArrayBuffer(4 * this.rowCount));
    for (let row = 0; row < parents.length; row++) parents[row] = this.groups?.[row] ?? row;
    const root = (row: number): number => {
      while (parents[row] !== row) row = parents[row] = parents[parents[row]];
      return row;
    };
    let { groupCount } = this;
    for (let at = 0; at < rows.length; at++) {
      const a = root(rows[at]);
      const b = root(rows[firsts[at]]);
      if (a === b) continue;
      parents[Math.max(a, b)] = Math.min(a, b);
      groupCount--;
    }
    for (let row = 0; row < parents.length; row++) parents[row] = parents[parents[row]];
    const largest = setSizes(parents).reduce((most, size) => Math.max(most, size));
    if (groupCount < Math.min(limits.fewestGroups, this.groupCount)) return false;
    if (largest > Math.max(limits.mostShare * this.rows.length, this.groups ? 1.5 * this.largest : 1)) return false;
    [this.groups, this.groupCount, this.largest] = [parents, groupCount, largest];
    return true;
  }

  firstRows(): Int32Array {
    return this.rows.filter((row) => this.groups![row] === row);
  }

  summary(): string {
    return `The ${count(this.rows.length, 'row')} form ${count(this.groupCount, 'group')}, the largest of ${count(this.largest, 'row')}.`;
  }

  grouping(columns: number[], message: string): Grouping {
    return { groups: this.groups!, groupCount: this.groupCount, columns, note: { code: 'groups', message } };
  }
}
