// Learns curves and pairs from the residuals of pilot fits. It sees one training set's rows, and no others.
import type { Formula } from '../../features/features.js';
import type { RowSubset } from '../../features/row-subset.js';
import type { Term } from '../../features/terms/index.js';
import { isUnpenalized } from '../../features/terms/kind.js';
import type { TrainOptions } from '../../options.js';
import { storedCells } from '../../table/cells.js';
import type { Input } from '../../table/input.js';
import type { Weighting } from '../row-weights.js';
import { inPieces, learnCurves } from './curves.js';
import { learnPairs } from './pairs.js';
import { leading, Pilot } from './pilot.js';

/** The search reads about this many cells, but at least and at most this many rows. */
const SAMPLE = { cells: 5e6, fewestRows: 5000, mostRows: 100_000 };
/** The most features that shapes may add, and the most cells that those may take in a design. */
const BUDGET = { features: 600, cells: 5e7 };
/** Of more columns, only the most important are tried. */
const MOST_TRIED = { curves: 1000, pairs: 64, pairsTimesRows: 4e7 };

export function mayBend({ kind }: Pick<Input, 'kind'>): boolean {
  return kind !== 'text' && kind !== 'boolean';
}

/** The options name their columns exactly. */
export function learnShapes(straight: Formula, all: RowSubset, recipe: Weighting & { options: TrainOptions }): Term[] {
  const { shape, curve = [], pair = [], straight: plain = [], asWords = [], bound = [], offset } = recipe.options;
  if (shape === 'straight' && curve.length + pair.length === 0) return [];
  const { inputs } = straight;
  const indexOf = (name: string): number => inputs.findIndex((input) => input.name === name);
  const free = [...inputs.keys()].filter((input) => ![...plain, ...asWords, offset].includes(inputs[input].name));
  const affordable = Math.floor((SAMPLE.cells * all.table.rowCount) / storedCells(all.table));
  const rows = all.sample(Math.min(Math.max(affordable, SAMPLE.fewestRows), SAMPLE.mostRows));
  const pilot = new Pilot(straight, rows, recipe);
  const budget = Math.floor(Math.min(BUDGET.features, BUDGET.cells / all.rows.length));

  const numbers = shape === 'straight' ? [] : free.filter((input) => mayBend(inputs[input]));
  const tried = leading(numbers, MOST_TRIED.curves, () => pilot.fit([]).importance);
  const share = shape === 'pairs' ? 2 / 3 : 1;
  const isBounded = (input: number): boolean => bound.some(({ name }) => name === inputs[input].name);
  const curves = learnCurves(
    pilot,
    tried,
    curve.filter((name) => name !== offset).map(indexOf),
    share * budget,
    !isUnpenalized(recipe.options),
  ).map((term) => (isBounded(term.inputs[0]) ? inPieces(term) : term));
  if (shape !== 'pairs' && pair.length === 0) return curves;

  const { residuals, importance } = pilot.fit(curves);
  const most = Math.min(MOST_TRIED.pairs, Math.sqrt((2 * MOST_TRIED.pairsTimesRows) / rows.rows.length));
  const paired = leading(shape === 'pairs' ? free.filter((input) => !isBounded(input)) : [], most, () => importance);
  const required = pair.map((names) => names.map(indexOf));
  return [...curves, ...learnPairs(pilot, residuals, paired, required, budget / 3)];
}
