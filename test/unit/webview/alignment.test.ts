import { expect, it } from 'vitest';
import { alignWeights } from '../../../src/shared/weights.js';

const modelOf = (weights) => ({
  features: Object.entries(weights).map(([name, weight]) => ({ name, weights: [weight], scale: 2 })),
});

it('lines up by name the weights of a model that lacks the reference level', () => {
  const models = [
    modelOf({ 'port=Q': 1, 'port=S': 2, age: 3 }),
    modelOf({ 'port=C': 4, 'port=Q': 5, 'port=S': 6, age: 7 }),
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
