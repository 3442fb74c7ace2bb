import { readFileSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { parseModel } from '../../../src/engine/model/file.js';
import { predict as predictStream } from '../../../src/engine/model/predict.js';
import { featuresOf } from '../../../src/engine/model/weights.js';
import { predict } from '../../../src/index.js';
import { casePath, readPath, train } from '../../support/train.js';

const fitCase = (name, options = {}) => train(readPath(casePath(name)), { testFraction: 0, ...options });
const none = { penalty: 'none' };
const logit = (p) => Math.log(p / (1 - p));

async function predictCase(model, name) {
  let output = '';
  for await (const piece of predictStream(model, [readFileSync(casePath(name))])) output += piece;
  const [, ...lines] = output.trim().split('\n');
  return lines.map((line) => Number(line.split(',').at(-1)));
}

describe('an unknown level', () => {
  it("takes the column's average effect, as does a blank that training did not see", async () => {
    const { model } = await fitCase('two-levels.csv', none);
    const expected = [0.9, 0.1, 0.5, 0.5].map((probability) => expect.closeTo(probability, 6));
    expect(await predictCase(model, 'two-levels-new.csv')).toEqual(expected);
  });

  it('does so in a model of version 1', async () => {
    const model = parseModel(readFileSync(new URL('../model-file/version-1.logit.json', import.meta.url), 'utf8'));
    const { column } = featuresOf(model).find(({ level, weights }) => level && weights[0] !== 0);
    const own = featuresOf(model).filter((feature) => feature.column === column);
    const blanks = Object.fromEntries(model.inputs.map(({ name }) => [name, '']));
    const rows = ['never seen', own[0].level].map((level) => ({ ...blanks, [column]: level }));
    const [unknown, known] = (await predict(model, rows)).map(({ probability }) => logit(probability));
    const average = own.reduce((sum, { weights, mean }) => sum + weights[0] * mean, 0);
    expect(unknown - known).toBeCloseTo(average - own[0].weights[0], 9);
  });
});
