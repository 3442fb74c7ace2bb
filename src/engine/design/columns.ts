import type { Design } from './design.js';
import { momentsOf } from './moments.js';
import { compactIfSparse } from '../table/sparsity.js';

/** A design of complete numeric columns. */
export function designFromColumns(names: string[], columns: Float64Array[]): Design {
  const rowCount = columns[0]?.length ?? 0;
  const stored = columns.map((values) => compactIfSparse(values.slice(), new Int32Array(rowCount)));
  const features = names.map((name, index) => {
    const { mean, scale } = momentsOf(stored[index], rowCount);
    return { name, column: name, mean, scale };
  });
  return { rowCount, features, read: (feature) => stored[feature] };
}
