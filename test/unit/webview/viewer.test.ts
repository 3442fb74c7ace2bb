import { expect, test } from 'vitest';
import { coefficientsOfModel, describeCoefficient } from '../../../src/shared/coefficients.js';
import { caveatsOf, pairedWeights } from '../../../webview/viewer/alignment.js';
import { fieldsOf } from '../../../webview/viewer/inputs.js';
import { CHURN, handModel } from '../../support/hand-model.js';
import { readText, train } from '../../support/train.js';

test('the form lists the weighted columns by influence, and starts from the most common level', () => {
  const inputs = fieldsOf(handModel(CHURN));
  expect(inputs.map(({ input }) => input.name)).toEqual(['tenure', 'monthly_fee', 'plan', 'name', 'x']);
  expect(inputs[2].usual).toBe('none');
});

test('two models are matched by feature name', () => {
  const first = handModel(Object.entries({ a: 1, b: 2 }));
  const second = handModel(Object.entries({ b: 2.5, c: -3 }), { classes: ['yes', 'no'], positive: 'no' });
  expect(pairedWeights([first, second].map((model) => ({ model, output: 0 })))).toMatchObject([
    { name: 'c', first: NaN, second: -3, change: -3 },
    { name: 'a', first: 1, second: NaN, change: -1 },
    { name: 'b', first: 2, second: 2.5, change: 0.5 },
  ]);
  expect(caveatsOf([first, first])).toEqual([]);
  expect(caveatsOf([first, second]).join()).toMatch(/opposite/);
});

test('an unpenalized fit of three classes names its reference class', async () => {
  // With x the classes come 1:2:3, and without it 1:1:1.
  const rows = '0,a 0,b 0,c 1,a 1,b 1,b 1,c 1,c 1,c '.repeat(4).replaceAll(' ', '\n');
  const { model } = await train(readText(`x,y\n${rows}`), { target: 'y', penalty: 'none', testFraction: 0 });
  const [a, , c] = [0, 1, 2].map((output) => coefficientsOfModel(model, output));
  expect(describeCoefficient(a.rows[0], a)).toMatch(/^a is the reference class/);
  expect(describeCoefficient(c.rows[0], c)).toContain('odds of y = c, against a, by 3.00');
});
