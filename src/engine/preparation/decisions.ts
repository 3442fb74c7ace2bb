import { DataError, UsageError } from '../errors.js';
import type { Features } from '../features/features.js';
import type { RowSubset } from '../features/row-subset.js';
import { chosenLevel } from '../features/terms/levels.js';
import { listNames } from '../notes.js';
import type { TrainOptions } from '../options.js';
import { missingRows } from '../table/cells.js';
import { levelLabel, type Input } from '../table/input.js';
import { holdsPersonalDetails, isPersonalDetail, isPersonalText } from '../table/personal.js';
import type { Table, TextColumn } from '../table/table.js';
import type { ColumnDecision } from '../training/events.js';
import { scoredColumns, uselessKind } from './column-roles.js';
import { LeakFinder } from './leaks.js';
import { findColumn } from './target.js';
import type { TrainingSet } from './training-set.js';

/** What each column is used for. */
export function decideRoles(
  subset: RowSubset,
  options: TrainOptions,
  { targetIndex, weightsIndex, groupColumns }: { targetIndex: number; weightsIndex: number; groupColumns: number[] },
): ColumnDecision[] {
  const { table, rows } = subset;
  const excluded = new Set(options.exclude.map((name) => findColumn(table, name, 'to leave out')));
  const included = new Set(options.include.map((name) => findColumn(table, name, 'to include')));
  if (options.offset !== undefined) included.add(findColumn(table, options.offset, 'to take the offset from'));
  const scored = scoredColumns(table);
  const worded = new Set(options.asWords?.map((name) => findColumn(table, name, 'to read as words')));
  for (const { name, kind } of [...worded].map((index) => table.columns[index]))
    if (kind !== 'text') throw new UsageError(`"${name}" holds no text, so it has no words.`);
  const given = new Set(options.penaltyFactor.map(({ name }) => name));
  const decisions = table.columns.map((column, index): ColumnDecision => {
    // A literal, since a spread object takes three times the memory, and there may be a million.
    const decide = (role: ColumnDecision['role'], reason?: ColumnDecision['reason']): ColumnDecision => {
      const { name, kind } = column;
      return reason ? { name, kind, missing: 0, role, reason } : { name, kind, missing: 0, role };
    };
    if (index === targetIndex) return decide('target');
    if (index === weightsIndex) return decide('weights');
    const isAskedFor = !excluded.has(index) && (included.has(index) || worded.has(index) || given.has(column.name));
    if (groupColumns.includes(index) && !isAskedFor) return decide('left-out', 'group');
    if (excluded.has(index)) return decide('left-out', 'excluded');
    // A lone column of numbers is what the user means to fit, even if it counts up as doses or years do.
    const isWanted = isAskedFor || (table.columns.length === 2 && column.kind !== 'text');
    const isEmpty = options.missing === 'drop' && missingRows(column, subset.rows).length === rows.length;
    const reason = isEmpty
      ? 'empty'
      : isWanted
        ? undefined
        : scored.includes(index)
          ? 'scored'
          : uselessKind(column, subset);
    return decide(reason ? 'left-out' : 'feature', reason);
  });
  // Free text is used unasked where there is nothing else.
  if (!decisions.some(({ role }) => role === 'feature')) {
    decisions.forEach(({ name, kind, role, reason }, index) => {
      if (role !== 'left-out' || reason === 'excluded' || uselessKind(table.columns[index], subset) !== 'free-text')
        return;
      decisions[index] = { name, kind, missing: 0, role: 'feature' };
      worded.add(index);
    });
  }
  for (const index of worded) if (decisions[index].role === 'feature') decisions[index].words = true;
  if (!decisions.some(({ role }) => role === 'feature')) {
    const leftOut = decisions.filter(({ role }) => role === 'left-out').map(({ name }) => name);
    const cause =
      leftOut.length === 0 ? 'The file has no other column' : `Every other column (${listNames(leftOut)}) is left out`;
    const cure =
      groupColumns.length > 0
        ? ' To use one that groups the rows, treat them as independent (Data tab, or --independent-rows).'
        : '';
    throw new DataError(
      'no-features',
      `There is nothing to predict "${table.columns[targetIndex].name}" from. ${cause}.${cure}`,
    );
  }
  return decisions;
}

/** Adds what the training rows show. A constant stays in the recipe, with a weight of zero. */
export function inspectColumns(
  subset: RowSubset,
  { encoding, problem }: TrainingSet,
  decisions: ColumnDecision[],
): void {
  const { formula, features, moments } = encoding;
  const varies = new Uint8Array(decisions.length);
  moments.scales.forEach((scale, feature) => {
    const [input, partner] = features.term(feature).inputs;
    if (partner !== undefined) return;
    if (features.term(feature).kind === 'curve') decisions[input].curved = true;
    decisions[input].missing = Math.max(decisions[input].missing, moments.missing[feature]);
    if (scale > 0) varies[input] = 1;
    if (features.term(feature).kind === 'missing') decisions[input].marked = true;
  });
  const leaks = new LeakFinder(subset, problem.labels, problem.classCount);
  formula.inputs.forEach((input, at) => {
    const [decision, column] = [decisions[at], subset.table.columns[at]];
    if (decision.words && varies[at] && isPersonalText(input)) decision.exposes = true;
    if (input.kind === 'text' && !decision.words) {
      decision.levels = input.levels.length;
      const pooled = (column as TextColumn).levels.length - input.levels.length + Number(input.pooled ?? false);
      if (pooled > 0) decision.pooled = pooled;
      if (holdsPersonalDetails(input) || input.levels.some(isPersonalDetail)) decision.exposes = true;
      decision.missing = missingRows(column, subset.rows).length;
    }
    if (!varies[at]) {
      decision.role = 'left-out';
      decision.reason = decision.words
        ? 'rare-words'
        : decision.missing === subset.rows.length
          ? 'empty'
          : decision.pooled && decision.levels === 1
            ? 'rare-levels'
            : 'constant';
    } else if (!decision.words && leaks.isLeak(column)) decision.leak = true;
  });
}

/** The factors under the exact names of their features or columns. */
export function penaltyFactors(
  table: Table,
  features: Features,
  names: string[],
  { penaltyFactor, grouped }: TrainOptions,
  decisions: ColumnDecision[],
): TrainOptions['penaltyFactor'] {
  return penaltyFactor.map(({ name, factor }) => {
    const owner = names.includes(name) && features.input(names.indexOf(name)).name;
    if (grouped && owner && owner !== name) {
      throw new UsageError(`With grouped selection a penalty factor belongs to all of "${owner}", not to one level.`);
    }
    if (owner) return { name, factor };
    const { name: column, role } = decisions[findColumn(table, name, 'to give a penalty factor')];
    if (role === 'target' || role === 'weights') {
      throw new UsageError(`"${column}" holds the ${role}, so it has no penalty to multiply.`);
    }
    return { name: column, factor };
  });
}

/** A fold may lack a reference level, but the training rows must hold it. A column that is no feature has none. */
export function checkReferences(table: Table, inputs: Input[], options: TrainOptions): void {
  for (const { name, level } of options.reference ?? []) {
    const column = table.columns[findColumn(table, name, 'to give a reference level')];
    const input = inputs.find((each) => each.name === column.name);
    if (input && input.kind !== 'text')
      throw new UsageError(
        `"${column.name}" has no levels. To give it some, read it as text (Data tab, or --as-text).`,
      );
    if (input && input.levels.length > 0 && chosenLevel(input, options) < 0)
      throw new UsageError(
        `"${column.name}" has no level "${level}" in the training rows. It has ${listNames(input.levels.map(levelLabel))}.`,
      );
  }
}
