import type { ModelColumn } from '../model/model.js';
import { levelKey } from '../table/cells.js';
import { MISSING_LEVEL, type TextColumn } from '../table/table.js';
import type { Design } from './design.js';
import { momentsOf } from './moments.js';
import type { RowSubset } from './row-subset.js';

export interface Feature {
  name: string;
  column: string;
  level?: string;
  mean: number;
  scale: number;
}

/** How columns become features, as learned from some rows. */
export interface Encoding {
  rows: Int32Array;
  columns: ModelColumn[];
  features: Feature[];
  /** For each feature: its column in the table, the code of its level, and the number of missing values. */
  sources: { column: number; code: number; missing: number }[];
}

export interface EncodingRules {
  columns: readonly number[];
  /** Gives the first level no feature, as a fit without a penalty needs. A column of two levels never has both. */
  dropsFirstLevel: boolean;
}

/** Levels come from `levelRows`, so that subsamples of those rows can share one list of features. */
export function learnEncoding(
  subset: RowSubset,
  { columns, dropsFirstLevel }: EncodingRules,
  rowWeights?: Float64Array,
  levelRows: RowSubset = subset,
): Encoding {
  const encoding: Encoding = { rows: subset.rows, columns: [], features: [], sources: [] };
  const rowCount = subset.rows.length;
  for (const index of columns) {
    const column = subset.table.columns[index];
    const { name } = column;
    if (column.kind !== 'text') {
      const {
        means: [mean],
        scales: [scale],
        missing: [missing],
      } = momentsOf(rowCount, 1, (_, buffer) => subset.numbers(column, buffer), rowWeights);
      const { kind, unit } = column;
      encoding.columns.push(unit ? { name, kind, fill: mean, unit } : { name, kind, fill: mean });
      encoding.features.push({ name, column: name, mean, scale });
      encoding.sources.push({ column: index, code: -1, missing });
      continue;
    }
    const codes = sortedCodes(column, levelRows.levelCounts(column));
    encoding.columns.push({ name, kind: 'text', levels: codes.map((code) => column.levels[code]) });
    for (const code of codes.slice(dropsFirstLevel || codes.length === 2 ? 1 : 0)) {
      const level = column.levels[code];
      const {
        means: [mean],
        scales: [scale],
      } = momentsOf(rowCount, 1, (_, buffer) => subset.indicator(column, code, buffer), rowWeights);
      const featureName = `${name}=${level === MISSING_LEVEL ? '(missing)' : level}`;
      encoding.features.push({ name: featureName, column: name, level, mean, scale });
      encoding.sources.push({ column: index, code, missing: 0 });
    }
  }
  return encoding;
}

/** The codes that occur, in the alphabetical order of their levels, with the missing level last. */
function sortedCodes({ levels }: TextColumn, counts: Int32Array): number[] {
  const keys = levels.map((level, code) => (counts[code] > 0 && level !== MISSING_LEVEL ? levelKey(level) : '\uffff'));
  return [...levels.keys()].filter((code) => counts[code] > 0).sort((a, b) => (keys[a] < keys[b] ? -1 : 1));
}

export function encodedDesign(subset: RowSubset, { rows, features, sources }: Encoding): Design {
  return {
    rowCount: subset.rows.length,
    means: Float64Array.from(features, ({ mean }) => mean),
    scales: Float64Array.from(features, ({ scale }) => scale),
    read(feature, buffer) {
      const { column: index, code, missing } = sources[feature];
      const column = subset.table.columns[index];
      if (column.kind === 'text') return subset.indicator(column, code, buffer);
      const read = subset.numbers(column, buffer);
      if (missing === 0 && subset.rows === rows) return read;
      const { values } = read;
      for (let at = 0; at < values.length; at++) if (Number.isNaN(values[at])) values[at] = features[feature].mean;
      return read;
    },
  };
}
