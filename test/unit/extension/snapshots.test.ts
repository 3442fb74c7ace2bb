import { buffer } from 'node:stream/consumers';
import { expect, it } from 'vitest';
import { parseTrainOptions } from '../../../src/engine/options.js';
import { framesOf, snapshotOf } from '../../../src/extension/training/snapshot-format.js';
import { toJson } from '../../../src/shared/encoded.js';
import { unstampedSnapshot } from '../../support/unstamped-snapshot.js';

const options = parseTrainOptions({ target: 'y', penalty: 'l2', folds: 4 });
const head = { uri: 'file:///a.csv', testUri: 'file:///b.csv', options, stamp: '1:2' };

it('gives back what was written', async () => {
  const updates = [
    { type: 'table', overview: toJson({ rowCount: 3 }) },
    { type: 'point', index: 0, point: { indices: Int32Array.of(1, 5), values: Float32Array.of(0.5, -2) } },
  ];
  expect(snapshotOf(await buffer(framesOf({ ...head, updates })))).toEqual({ ...head, updates });
});

it('keeps only the files and options of an older format, and fills in options that it lacks', () => {
  const { seed: _, ...fewer } = options;
  const model = new URL('../model-file/version-1.logit.json', import.meta.url);
  expect(snapshotOf(unstampedSnapshot({ ...head, options: fewer }, model))).toEqual({ ...head, updates: [] });
});
