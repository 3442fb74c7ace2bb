import { count } from '../notes.js';
import { outputCount } from '../solvers/problem.js';
import { casedKey } from '../table/levels.js';
import type { Model } from './model.js';

/** The ways in which the parts of a well-typed model disagree with each other. */
export function* inconsistencies(model: Model): Generator<string> {
  const { classes, positive, intercepts, columns, features, fit } = model;
  const outputs = outputCount(classes.length);
  function* checkLength(what: string, list: number[] | undefined): Generator<string> {
    if (list && list.length !== outputs) yield `${what} should hold ${count(outputs, 'number')}, not ${list.length}`;
  }

  yield* repeats('class', classes);
  if (classes.length === 2 && positive !== classes[1]) yield 'positive should be the last of the two classes';
  if (classes.length > 2 && positive !== null) yield 'positive should be null with more than two classes';
  yield* checkLength('intercepts', intercepts);
  yield* checkLength('fit.uncertainty.intercepts', fit.uncertainty?.intercepts);
  yield* repeats(
    'column',
    columns.map((column) => column.name),
  );

  // For each column, what no feature has read yet: its levels, or its one number.
  const unread = new Map<string, Set<string | undefined>>();
  for (const column of columns) {
    if (column.kind === 'text') yield* repeats(`level of "${column.name}"`, column.levels.map(casedKey));
    unread.set(column.name, new Set(column.kind === 'text' ? column.levels : [undefined]));
  }
  for (const { name, column, level, weights, standardErrors } of features) {
    yield* checkLength(`the weights of "${name}"`, weights);
    yield* checkLength(`the standard errors of "${name}"`, standardErrors);
    const parts = unread.get(column);
    if (!parts) yield `the feature "${name}" reads "${column}", which is not among the columns`;
    else if (!parts.delete(level))
      yield `the feature "${name}" repeats another, or does not match the levels of "${column}"`;
  }
}

function* repeats(what: string, names: string[]): Generator<string> {
  const seen = new Set<string>();
  for (const name of names) {
    if (seen.has(name)) yield `the ${what} "${name}" is listed twice`;
    seen.add(name);
  }
}
