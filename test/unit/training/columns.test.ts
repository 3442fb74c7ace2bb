import { readFileSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { parseModel } from '../../../src/engine/model/file.js';
import { predict as predictStream } from '../../../src/engine/model/predict.js';
import { featuresOf } from '../../../src/engine/model/weights.js';
import { Scorer } from '../../../src/engine/model/score.js';
import { numbersAt } from '../../../src/engine/table/cells.js';
import { predict } from '../../../src/index.js';
import { casePath, readPath, readText, train } from '../../support/train.js';

const fitCase = (name, options = {}) => train(readPath(casePath(name)), { testFraction: 0, ...options });
const none = { penalty: 'none' };
const logit = (p) => Math.log(p / (1 - p));

async function predictCase(model, name) {
  let output = '';
  for await (const piece of predictStream(model, [readFileSync(casePath(name))])) output += piece;
  const [, ...lines] = output.trim().split('\n');
  return lines.map((line) => Number(line.split(',').at(-1)));
}

/** A table whose cells are functions of the row's number. */
function madeUp(rowCount, columns) {
  const rows = Array.from({ length: rowCount }, (_, i) => Object.values(columns).map((cell) => cell(i)));
  return readText([Object.keys(columns), ...rows].join('\n'));
}
const fitMadeUp = (rowCount, columns, options = {}) =>
  train(madeUp(rowCount, { ...columns, y: columns.y ?? ((i) => Number(i % 7 < 3)) }), {
    target: 'y',
    independentRows: true,
    lambda: 0.01,
    testFraction: 0,
    ...options,
  });
const namesOf = (model) => featuresOf(model).map(({ name }) => name);

/** The share of pairs that the model orders rightly, over all rows of a case. */
async function aucOn(name, model) {
  const table = await readPath(casePath(name));
  const { logOdds } = new Scorer(model).score(table);
  const [low, high] = [0, 1].map((label) => [...logOdds].filter((_, row) => label === labelAt(table, row)));
  const wins = high.reduce((sum, a) => low.reduce((inner, b) => inner + (Math.sign(a - b) + 1) / 2, sum), 0);
  return wins / low.length / high.length;
}
const labelAt = ({ columns }, row) => numbersAt(columns.at(-1), Int32Array.of(row))[0];

describe("a number's blanks", () => {
  it('are a feature of their own', async () => {
    const { weight, note } = await fitCase('telling-blanks.csv', none);
    expect(weight('lactate=(missing)')).toBeCloseTo(4.154725, 5);
    expect(weight('lactate')).toBeCloseTo(-0.215692, 5);
    expect(note('missing-filled')).toMatch(/"lactate=\(missing\)".*--missing fill/);
    const { model } = await train(readPath(casePath('telling-blanks.csv')));
    expect(await aucOn('telling-blanks.csv', model)).toBeGreaterThan(0.86);
    expect(await aucOn('telling-blanks.csv', (await fitCase('telling-blanks.csv', none)).model)).toBeCloseTo(0.88, 2);
  });

  it('are only filled on request', async () => {
    const { weight } = await fitCase('blanks.csv', none);
    expect([weight('score'), weight('score=(missing)')]).toEqual([0.200759, 0.389208].map((w) => expect.closeTo(w, 5)));
    expect(namesOf((await fitCase('blanks.csv', { ...none, missing: 'fill' })).model)).toEqual(['score', 'other']);
  });

  it('need five rows, and share a feature with a column that is blank in the same rows', async () => {
    const blankIf = (test, step) => (i) => (test(i) ? '' : (i * step) % 23);
    const columns = {
      few: blankIf((i) => i < 4, 3),
      a: blankIf((i) => i % 5 === 0, 5),
      b: blankIf((i) => i % 5 === 0, 7),
      c: blankIf((i) => i % 6 === 1, 11),
      t: (i) => (i % 6 === 1 ? '' : 'uv'[(i >> 2) % 2]),
    };
    const { model, note } = await fitMadeUp(200, columns, { lambda: 0 });
    expect(namesOf(model)).toEqual(['few', 'a', 'a=(missing)', 'b', 'c', 't=v', 't=(missing)']);
    expect(note('collinear')).toBeUndefined();
  });

  it('do not spoil a fit without a penalty by being of one class by chance', async () => {
    const fit = (rows, lambda) => fitMadeUp(400, { x: (i) => (i % 7 === 5 && i < 7 * rows ? '' : i % 11) }, { lambda });
    expect((await fit(6, 0)).model.fit.converged).toBe(true);
    expect(namesOf((await fit(6, 0.01)).model)).toContain('x=(missing)');
    expect((await fit(40, 0)).note('separation')).toContain('x=(missing)');
  });
});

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
