import { warningsFirst, type Note } from '../notes.js';
import type { TrainOptions } from '../options.js';
import type { Preparation } from '../preparation/prepare.js';
import type { Table } from '../table/table.js';
import type { RunSummary } from './events.js';

/** What a run says of itself before it fits anything. */
export function summaryOf(table: Table, preparation: Preparation, options: TrainOptions, more: Note[]): RunSummary {
  const { targetName, target, split, decisions, groupColumns, recipe, training, featureNames } = preparation;
  const notes = [...table.notes, ...preparation.notes, ...more];
  if (split.test.length === 0 && recipe.options.testFraction > 0) {
    const message = `There are too few ${recipe.groups ? 'groups' : 'rows'} to hold any out, so there are no test scores.`;
    notes.push({ code: 'no-test-rows', message });
  }
  return {
    options,
    layout: table.layout,
    target: targetName,
    classes: target.classes,
    positive: target.classes.length === 2 ? target.classes[1] : null,
    rows: { total: table.rowCount, train: split.train.length, test: split.test.length },
    observations: training.observations,
    groups: recipe.groups && { columns: groupColumns.map((index) => table.columns[index].name) },
    columns: decisions,
    featureNames,
    formula: training.encoding.fitted,
    notes: warningsFirst(notes),
  };
}
