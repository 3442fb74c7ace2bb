import type { Design } from '../features/design.js';
import { seededRandom } from '../random.js';
import { ColumnBuffer } from '../table/column-buffer.js';

/** Sets of features that are the same up to scale, offset and sign. Such features have equal random projections. */
export function findTwins(design: Design, sampled: Design): number[][] {
  // A few rows already tell most features apart.
  const suspects = twinsAmong(sampled, [...design.scales.keys()]).flat();
  return twinsAmong(
    design,
    suspects.sort((a, b) => a - b),
  );
}

function twinsAmong(design: Design, candidates: number[]): number[][] {
  const { rowCount, means, scales } = design;
  const buffer = new ColumnBuffer(rowCount);
  const random = seededRandom(0);
  const direction = new Float64Array(rowCount).map(() => random());
  const centre = direction.reduce((sum, value) => sum + value, 0) / rowCount;
  for (let row = 0; row < rowCount; row++) direction[row] -= centre;

  const byProjection = new Map<number, number[]>();
  for (const feature of candidates) {
    const [mean, scale] = [means[feature], scales[feature]];
    if (scale === 0) continue;
    const { values, rows } = design.read(feature, buffer);
    let sum = 0;
    if (rows) for (let at = 0; at < rows.length; at++) sum += values[at] * direction[rows[at]];
    else for (let row = 0; row < rowCount; row++) sum += (values[row] - mean) * direction[row];
    const key = Math.round((Math.abs(sum) / scale / Math.sqrt(rowCount)) * 1e11);
    if (!byProjection.get(key)?.push(feature)) byProjection.set(key, [feature]);
  }
  return [...byProjection.values()].filter((twins) => twins.length > 1);
}
