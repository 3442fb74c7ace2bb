import { expect, it } from 'vitest';
import { decodeModel, encodeModel } from '../../../src/shared/encoded.js';
import { handModel } from '../../support/hand-model.js';

const model = handModel([
  ['Größe 📏', 2],
  ['unused', 0],
]);

it('gives a model back whole, and counts its features', () => {
  const encoded = structuredClone(encodeModel(model));
  expect(decodeModel(encoded)).toEqual(model);
  expect(encoded.summary).toMatchObject({ used: 1, features: 2 });
});

it('takes the paths from beside the JSON, even where one was removed', () => {
  const encoded = encodeModel({ ...model, data: { ...model.data, file: 'a.csv', testFile: 'b.csv' } });
  const { data } = decodeModel({ ...encoded, data: { file: '/here/a.csv', testFile: undefined } });
  expect(data).toEqual({ ...model.data, file: '/here/a.csv', testFile: undefined });
});
