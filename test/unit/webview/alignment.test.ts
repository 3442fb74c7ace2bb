import { expect, it } from 'vitest';
import { alignWeights } from '../../../src/shared/weights.js';
import { handModel } from '../../support/hand-model.js';

it('lines up by name the weights of a model that lacks the reference level', () => {
  const models = [
    handModel([
      ['port', { Q: 5, S: 10 }],
      ['age', 6],
    ]),
    handModel([
      ['port', { C: 20, Q: 25, S: 30 }],
      ['age', 14],
    ]),
  ];
  const { names, weights } = alignWeights(
    models.map((model) => ({ model, output: 0 })),
    ['port=C', 'port=Q'],
  );
  expect(names).toEqual(['port=C', 'port=Q', 'port=S', 'age']);
  expect(weights).toEqual([
    [NaN, 2, 4, 6],
    [8, 10, 12, 14],
  ]);
});
