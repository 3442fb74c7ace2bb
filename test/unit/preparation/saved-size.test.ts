import { expect, test, vi } from 'vitest';
import { serializeModel } from '../../../src/engine/model/file.js';
import { tableFromColumns } from '../../../src/engine/table/build.js';
import { train } from '../../support/train.js';

vi.mock('../../../src/engine/table/limits.js', async (original) => ({
  LIMITS: { ...(await original()).LIMITS, modelBytes: 1e6 },
}));

/** Ten levels of this many characters, each of which takes three bytes. */
function trainOn(characters, executor) {
  const rows = [...Array(200).keys()];
  const table = tableFromColumns([
    { name: 'kind', values: rows.map((row) => `${'語'.repeat(characters)}${row % 10}`) },
    { name: 'y', values: rows.map((row) => row % 3) },
  ]);
  return train(table, { target: 'y', lambda: 0.1, include: ['kind'], independentRows: true }, {}, executor);
}

test('a model too large to save is refused before any task runs', async () => {
  await expect(trainOn(34_000, null)).rejects.toMatchObject({ code: 'model-too-large' });
});

test('one just within the limit is fitted and saved', async () => {
  const { model } = await trainOn(32_000);
  expect(Buffer.byteLength(serializeModel(model))).toBeGreaterThan(960_000);
});
