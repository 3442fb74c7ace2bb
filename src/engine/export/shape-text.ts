// Curves and pairs in plain text, for the report and the terminal.
import { effectsOf, type Effect } from '../model/effects.js';
import type { Model } from '../model/model.js';
import { kindOf } from '../features/terms/index.js';
import { valueLabel } from '../table/input.js';
import type { Grid } from './report.js';

export const SHAPES_EXPLAINED =
  'Curves and pairs add these log-odds, against the average row. A curve is straight between its knots, and flat beyond them.';

/** The model's curves and pairs, the largest first. */
export function shapesOf(model: Model): ReturnType<typeof effectsOf> {
  if (!model.terms.some((term) => kindOf(term).whole)) return [];
  return effectsOf(model).filter(({ kind }) => kind === 'curve' || kind === 'pair');
}

export function shapeTitle({ name, class: label }: ReturnType<typeof effectsOf>[number]): string {
  return label === undefined ? name : `${name}, for ${label}`;
}

/** A curve's knots, or a pair's cells, with their log-odds. */
export function shapeGrid(effect: Effect): Grid {
  if (effect.kind === 'pair') {
    const [[down, across], { values, shares }] = [effect.labels, effect];
    const rows = down.map((label, row) => [
      label,
      ...values[row].map((value, at) => (shares?.[row][at] === 0 ? '' : signed(value))),
    ]);
    return { rows: [[effect.columns.join(' \\ '), ...across], ...rows], textColumns: 1 };
  }
  const knots = 'knots' in effect ? effect.knots.map((knot) => valueLabel(effect.input, knot)) : effect.labels;
  return {
    rows: [[effect.name, 'Log-odds'], ...knots.map((knot, at) => [knot, signed(effect.values[at])])],
    textColumns: 0,
  };
}

/** One line, which the grid of a pair would not fit in. */
export function shapeLine(effect: Effect): string {
  const [[, ...across], ...rows] = shapeGrid(effect).rows;
  if (effect.kind !== 'pair') return rows.map(([knot, value]) => `${value} at ${knot}`).join(', ');
  const cells = rows.flatMap(([label, ...values]) =>
    values.flatMap((value, at) => (value ? { value, text: `${value} at ${label} and ${across[at]}` } : [])),
  );
  const ordered = cells.sort((a, b) => Number(a.value) - Number(b.value));
  return `from ${ordered[0].text}, up to ${ordered.at(-1)!.text}`;
}

function signed(value: number): string {
  return value <= -0.005 ? value.toFixed(2) : `+${Math.abs(value).toFixed(2)}`;
}
