import { readFileSync } from 'node:fs';
import { serialize } from 'node:v8';

/** A panel's snapshot as it was written before snapshots had a format: with slices, and a model of version 1. */
export function unstampedSnapshot(head, modelPath) {
  const model = JSON.parse(readFileSync(modelPath, 'utf8'));
  const summary = { featureNames: { slicedList: 0, length: 1 }, featureScales: Float64Array.of(1) };
  const values = [
    head,
    { type: 'reset', fileName: 'old.csv', testFileName: null, options: head.options },
    { type: 'slice', list: 0, isFirst: true, items: ['x'] },
    { type: 'prepared', summary },
    { type: 'fit', fit: { index: 0, model, test: null } },
    { type: 'status', status: { state: 'done', seconds: 1 } },
  ];
  return Buffer.concat(
    values.map(serialize).flatMap((bytes) => [new Uint8Array(Uint32Array.of(bytes.length).buffer), bytes]),
  );
}
