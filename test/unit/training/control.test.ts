// Expected figures are from glmnet 5.0 (thresh 1e-16), R's glm and statsmodels' MNLogit, run on the samples.
import { describe, expect, it } from 'vitest';
import { featuresOf } from '../../../src/engine/model/weights.js';
import { summarizeFolds } from '../../../src/engine/evaluation/cross-validation.js';
import { parseTrainOptions } from '../../../src/engine/options.js';
import { prepare } from '../../../src/engine/preparation/prepare.js';
import { runTask } from '../../../src/engine/training/tasks.js';
import { generate } from '../../support/generate.js';
import { samplePath } from '../../support/shared.js';
import { casePath, readPath, relativeError, tableOf, train } from '../../support/train.js';

const cancer = readPath(samplePath('breast-cancer.csv'));
const penguins = readPath(samplePath('penguins.csv'));
const allRows = { testFraction: 0 };

describe('against glmnet', () => {
  const penaltyFactor = [
    { name: 'mean_smoothness', factor: 0 },
    { name: 'worst_radius', factor: 3 },
    { name: 'mean_area', factor: 0.5 },
  ];
  it.each([
    ['row weights, L1', { weights: 'mean_texture' }, 0.225004281517],
    ['row weights, elastic net', { weights: 'mean_texture', l1Ratio: 0.5 }, 0.186647423388],
    ['balanced classes', { balanced: true }, 0.229000566652],
    ['penalty factors, L1', { penaltyFactor }, 0.197624512393],
    ['penalty factors, elastic net', { penaltyFactor, l1Ratio: 0.5 }, 0.174663731741],
  ])('%s', async (_, options, objective) => {
    const { model } = await train(cancer, { ...allRows, lambda: 0.02, ...options });
    expect(relativeError(model.fit.objective, objective)).toBeLessThan(1e-8);
  });

  it.each([
    [1, 0.372508687464],
    [0.5, 0.332803099113],
  ])('grouped multinomial, L1 ratio %d', async (l1Ratio, objective) => {
    const options = { target: 'species', exclude: ['island', 'sex', 'year'], missing: 'drop', grouped: true };
    const { model } = await train(penguins, { ...allRows, ...options, l1Ratio, lambda: 0.05 });
    expect(relativeError(model.fit.objective, objective)).toBeLessThan(1e-8);
  });

  it('cross-validation on the same folds', async () => {
    const table = await cancer;
    const { inputs, recipe, split } = prepare(table, parseTrainOptions(allRows));
    const lambdas = [0.1, 0.03, 0.01];
    const folds = [0, 1, 2, 3, 4].map((fold) => {
      const [rows, heldOut] = [false, true].map((isHeld) => split.train.filter((row) => (row % 5 === fold) === isHeld));
      return runTask(inputs, { kind: 'fold', recipe, rows, heldOut, lambdas, score: 'log-loss' }, () => {});
    });
    const { meanScores, standardErrors } = summarizeFolds(folds, 5, lambdas, 'log-loss');
    [0.265261654034, 0.1478869627, 0.103898054327].forEach((mean, at) => expect(meanScores[at]).toBeCloseTo(mean, 4));
    [0.00490815545, 0.00552058116, 0.00916333484].forEach((error, at) =>
      expect(standardErrors[at]).toBeCloseTo(error, 4),
    );
  });
});

describe('uncertainty', () => {
  const unpenalized = { ...allRows, penalty: 'none', missing: 'drop' };

  it("matches R's glm with a text column", async () => {
    const { model, feature } = await train(penguins, {
      ...unpenalized,
      target: 'sex',
      positive: 'male',
      exclude: ['island', 'year', 'flipper_length_mm'],
    });
    expect(relativeError(model.fit.uncertainty.intercepts[0], 9.80345975636)).toBeLessThan(1e-6);
    for (const [name, weight, error] of [
      ['species=Chinstrap', -6.897693627506, 1.55816298546],
      ['species=Gentoo', -7.875212196047, 2.24892993858],
      ['bill_length_mm', 0.620082430227, 0.13074043144],
      ['body_mass_g', 0.005961671244, 0.00106025956],
    ]) {
      expect(relativeError(feature(name).weights[0], weight)).toBeLessThan(1e-6);
      expect(relativeError(feature(name).standardErrors[0], error)).toBeLessThan(1e-6);
    }
  });

  it('matches statsmodels with three classes', async () => {
    const exclude = ['species', 'sex', 'year', 'flipper_length_mm', 'bill_length_mm'];
    const { model, feature, events } = await train(penguins, { ...unpenalized, target: 'island', exclude });
    const { weights } = events.findLast(({ type }) => type === 'epoch').epoch;
    expect(weights[2] / feature('bill_depth_mm').scale).toBeCloseTo(0.69720510389, 5);
    for (const [ours, theirs] of [
      [model.intercepts, [-5.0250874358, -6.7149265055]],
      [model.fit.uncertainty.intercepts, [2.351312305, 2.8629060987]],
      [feature('bill_depth_mm').weights, [0.69720510389, 0.75978866891]],
      [feature('bill_depth_mm').standardErrors, [0.11505175806, 0.1514679232]],
    ]) {
      expect(ours[0]).toBe(0);
      theirs.forEach((expected, at) => expect(relativeError(ours[at + 1], expected)).toBeLessThan(1e-6));
    }
  });

  it('is the inverse curvature of the posterior under L2, and absent under L1', async () => {
    // In this table x is 0 or 1 with equal counts, so standardized it is -1 or 1, and both groups have one p(1 - p).
    const table = readPath(casePath('two-by-two.csv'));
    const { model, feature } = await train(table, { ...allRows, prior: 'gauss', variance: 0.1 });
    const p = 1 / (1 + Math.exp(-model.intercepts[0]));
    const precision = model.fit.trainRows * p * (1 - p) + 1 / 0.1;
    expect(model.fit.uncertainty.kind).toBe('posterior');
    expect(feature('exposed').standardErrors[0] * 0.5).toBeCloseTo(precision ** -0.5, 8);
    expect((await train(table, { lambda: 0.01 })).model.fit.uncertainty).toBeUndefined();
  });
});

describe('control', () => {
  it.each([{ lambda: 0.01 }, { penalty: 'none' }, { penalty: 'l2', lambda: 0.1, balanced: true }])(
    'a whole-number weight equals repeating the row: %j',
    async (options) => {
      const data = generate({ seed: 1, rows: 120, features: 4, sparseShare: 0.2 });
      data.columns[1][5] = NaN;
      const times = data.labels.map((_, row) => row % 4);
      const repeat = (values) => values.flatMap((value, row) => Array(times[row]).fill(value));
      const weighted = await train(tableOf(data, [{ name: 'w', values: times }]), {
        ...allRows,
        ...options,
        weights: 'w',
      });
      const repeated = await train(tableOf({ columns: data.columns.map(repeat), labels: repeat(data.labels) }), {
        ...allRows,
        independentRows: true,
        ...options,
      });
      const numbers = ({ model }) => [
        model.fit.objective,
        ...model.intercepts,
        ...featuresOf(model).flatMap((f) => [...f.weights, ...(f.standardErrors ?? [])]),
      ];
      expect(numbers(weighted)).toEqual(numbers(repeated).map((value) => expect.closeTo(value, 6)));
    },
  );

  it('keeps a forced column in the model along the whole path', async () => {
    const { run } = await train(cancer, { penaltyFactor: [{ name: 'mean_texture', factor: 0 }], lambdaCount: 20 });
    expect([...run.points[0].indices]).toEqual([1]);
    expect(run.points[1].indices.length).toBeGreaterThan(1);
    expect(run.points.every(({ indices }) => indices.includes(1))).toBe(true);
  });

  it("lets a text column's levels enter together", async () => {
    const { run } = await train(penguins, { target: 'sex', grouped: true, lambdaCount: 30 });
    const levels = [...run.summary.featureNames.keys()].filter((at) =>
      run.summary.featureNames[at].startsWith('species='),
    );
    const entered = run.points.map(({ indices }) => levels.filter((level) => indices.includes(level)).length);
    expect(new Set(entered)).toEqual(new Set([0, 3]));
  });

  it.each(['log-loss', 'auc', 'error'])('chooses the mix with the best %s', async (score) => {
    const { model, run, events } = await train(cancer, { l1Ratio: 'auto', score, lambdaCount: 20, folds: 5 });
    const { mixes } = run.crossValidation;
    expect(model.fit.crossValidation.score).toBeCloseTo(
      (score === 'auc' ? Math.max : Math.min)(...mixes.map((mix) => mix.score)),
      12,
    );
    const alone = await train(cancer, { l1Ratio: model.fit.l1Ratio, score, lambdaCount: 20, folds: 5 });
    expect(featuresOf(model)).toEqual(featuresOf(alone.model));
    expect(events.findLast(({ type }) => type === 'grid').l1Ratio).toBe(model.fit.l1Ratio);
  });

  it('puts the true features on top of the stability ranking', async () => {
    const data = generate({ seed: 2, rows: 300, features: 60, correlation: 0.2, signals: 4 });
    const { model } = await train(tableOf(data), { stability: 40, rule: '1se', lambdaCount: 30 });
    const ranked = featuresOf(model)
      .toSorted((a, b) => b.stability - a.stability)
      .map(({ name }) => name);
    expect(ranked.slice(0, 4).sort()).toEqual(['x0', 'x1', 'x2', 'x3']);
  });

  it('shows near copies standing in for each other', async () => {
    const data = generate({ seed: 3, rows: 400, features: 8, signals: 2 });
    const copy = { name: 'copy', values: data.columns[0].map((value, row) => value + 0.02 * data.columns[7][row]) };
    const { events } = await train(tableOf(data, [copy]), { stability: 60, lambda: 0.05 });
    const [{ features, either }] = events.findLast(({ type }) => type === 'stability').stability.standIns;
    expect(features.toSorted((a, b) => a - b)).toEqual([0, 8]);
    expect(either).toBe(1);
  });
});
