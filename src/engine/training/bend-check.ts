// After a fit, looks in its residuals for the straight columns whose effect bends.
import { RowSubset } from '../features/row-subset.js';
import { BendSearch } from '../features/shapes/bends.js';
import { eventsOf, residualsOf } from '../features/shapes/residuals.js';
import type { Predictor } from '../model/model.js';
import { Scorer } from '../model/score.js';
import { listNames, TRY_CURVES, type Note } from '../notes.js';
import type { Preparation } from '../preparation/prepare.js';
import { weightsOf } from '../preparation/row-weights.js';
import { mayBend } from '../preparation/shapes/learn.js';
import { numbersAt } from '../table/cells.js';
import type { NumberColumn } from '../table/table.js';

/** It reads about this many cells, so of a wide table only the first columns. */
const SAMPLE = { cells: 400_000, fewestRows: 1000, mostRows: 10_000 };
/** Few knots keep it quick. */
const MOST_EVENTS = 200;
/** Chi-squared beyond what the best of all spans reaches by chance. About one table in a hundred gets a false note. */
const MARGIN = 6;
/** Whole numbers with no more values than this may be codes. */
const MOST_CODES = 20;

export function bendNotes(model: Predictor, { inputs: table, recipe, training }: Preparation): Note[] {
  const { shape, straight = [] } = recipe.options;
  if (shape !== 'straight') return [];
  const numbers = model.terms
    .flatMap(({ kind, inputs: [input] }) => (kind === 'number' ? [table.columns[input] as NumberColumn] : []))
    .filter((column) => mayBend(column) && !straight.includes(column.name));
  if (numbers.length === 0) return [];
  const wanted = Math.min(Math.max(Math.floor(SAMPLE.cells / numbers.length), SAMPLE.fewestRows), SAMPLE.mostRows);
  const { rows } = new RowSubset(table, training.rows).sample(wanted);
  const columns = numbers.slice(0, SAMPLE.cells / Math.max(rows.length, SAMPLE.fewestRows / 2));
  const labels = rows.map((row) => recipe.labels[row]);
  const outcomes = { labels, classCount: recipe.classCount, rowWeights: weightsOf(recipe, rows, training.classTotals) };
  const residuals = residualsOf(outcomes, new Scorer(model).score(table, rows).probabilities);
  // Rows that belong together are less evidence than their number says.
  const clustering = recipe.groups ? rows.length / new Set(rows.map((row) => recipe.groups![row])).size : 1;
  const events = Math.min(eventsOf(labels), MOST_EVENTS);

  const bent = columns.flatMap((column) => {
    const values = numbersAt(column, rows);
    const search = new BendSearch(values, events);
    const [bend] = search.mayBend ? search.bends(residuals, []) : [];
    const strength = (bend?.strength ?? 0) / clustering;
    if (strength <= MARGIN + 2 * Math.log(search.knots.length * columns.length) || !bend) return [];
    const distinct = [...new Set(values)].filter((value) => !Number.isNaN(value));
    return {
      name: column.name,
      strength,
      mayBeCode: distinct.length <= MOST_CODES && distinct.every(Number.isInteger),
    };
  });
  if (bent.length === 0) return [];
  const namesOf = (chosen: typeof bent): string => listNames(chosen.map(({ name }) => name));
  const codes = bent.sort((a, b) => b.strength - a.strength).filter(({ mayBeCode }) => mayBeCode);
  const message =
    `${namesOf(bent)} ${bent.length === 1 ? 'has a curved effect' : 'have curved effects'}, which a straight weight misses.${TRY_CURVES}` +
    (codes.length > 0
      ? ` If the whole numbers in ${namesOf(codes)} are codes, read them as text (Data tab, or --as-text).`
      : '');
  return [{ code: 'bends', message }];
}
