import { csvLine } from '../table/write.js';
import type { Model } from '../model/model.js';
import { coefficientsOf, namedIntercepts, withReferences, type Coefficient } from './coefficients.js';

const COLUMNS: [string, (row: Partial<Coefficient>) => string | number | undefined][] = [
  ['name', (row) => row.name],
  ['class', (row) => row.class],
  ['weight', (row) => row.value],
  ['standardized_weight', (row) => row.standardized],
  ['odds_ratio', (row) => row.oddsRatio],
  ['odds_ratio_lower_95', (row) => row.oddsRatioInterval?.[0]],
  ['odds_ratio_upper_95', (row) => row.oddsRatioInterval?.[1]],
  ['odds_ratio_against', (row) => row.against],
  ['standard_error', (row) => row.standardError],
  ['z', (row) => row.z],
  ['p', (row) => row.p],
  ['posterior_sd', (row) => row.posteriorSd],
  ['weight_lower_95', (row) => (row.interval ?? row.posteriorInterval)?.[0]],
  ['weight_upper_95', (row) => (row.interval ?? row.posteriorInterval)?.[1]],
  ['stability', (row) => row.stability],
];

/** The intercepts and every weight, with the columns that this fit has. */
export function coefficientsCsv(model: Model): string {
  const rows = [...namedIntercepts(model), ...withReferences(coefficientsOf(model))];
  const columns = COLUMNS.filter(([, cell]) => rows.some((row) => cell(row) !== undefined));
  const lines = [columns.map(([title]) => title), ...rows.map((row) => columns.map(([, cell]) => cell(row) ?? ''))];
  return lines.map((cells) => `${csvLine(cells)}\n`).join('');
}
