import { compactIfSparse } from '../table/sparsity.js';
import type { Design } from './design.js';
import { momentsOf } from './moments.js';

/** A design of complete numeric columns. */
export function designFromColumns(columns: Float64Array[]): Design {
  const rowCount = columns[0]?.length ?? 0;
  const stored = columns.map((values) => compactIfSparse(values.slice(), new Int32Array(rowCount)));
  const read: Design['read'] = (feature) => stored[feature];
  return { ...momentsOf(rowCount, columns.length, read), rowCount, read };
}
