import type { Design } from '../features/design.js';
import { ColumnBuffer } from '../table/column-buffer.js';

const SAMPLE = 40;
/** A scale this many times the spread of the middle of a sample is worth a closer look. */
const SUSPICIOUS = 20;
/** The share of a feature's variance that its farthest value must have. */
const DOMINANT = 0.9;

export interface Extreme {
  feature: number;
  /** The first of the design's rows that holds the value. */
  place: number;
}

/** Values, such as 999999 for "unknown", that lie so far out that the rest of their column is scaled to nothing. */
export function findExtremes(design: Design, sampled: Design): Extreme[] {
  if (sampled.rowCount < SAMPLE / 2) return [];
  const [few, all] = [sampled, design].map(({ rowCount }) => new ColumnBuffer(rowCount));
  return [...design.scales].flatMap((scale, feature) => {
    const sample = scale > 0 ? sampled.read(feature, few) : undefined;
    if (!sample || sample.rows) return [];
    const { length } = sample.values.sort();
    const spread = sample.values[Math.floor(0.8 * length)] - sample.values[Math.floor(0.2 * length)];
    if (spread === 0 || scale < SUSPICIOUS * spread) return [];
    const mean = design.means[feature];
    const { values, rows } = design.read(feature, all);
    const value = values.reduce((far, other) => (Math.abs(other - mean) > Math.abs(far - mean) ? other : far));
    const at = values.indexOf(value);
    const squares = values.filter((other) => other === value).length * (value - mean) ** 2;
    return squares > DOMINANT * design.rowCount * scale ** 2 ? [{ feature, place: rows?.[at] ?? at }] : [];
  });
}

export function sampleRows(rows: Int32Array): Int32Array {
  const step = Math.ceil(rows.length / SAMPLE);
  return rows.filter((_, at) => at % step === 0);
}
