import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { explainRow } from '../../../src/engine/model/explain.js';
import { parseModel, serializeModel } from '../../../src/engine/model/file.js';
import { predict } from '../../../src/engine/model/predict.js';
import { Scorer } from '../../../src/engine/model/score.js';
import { seededRandom } from '../../../src/engine/random.js';
import { tableFromColumns } from '../../../src/engine/table/build.js';
import { readMatchingTable } from '../../../src/engine/table/read.js';
import { runTask } from '../../../src/engine/training/tasks.js';
import { predict as predictRows } from '../../../src/runner/rows.js';
import { generate } from '../../support/generate.js';
import { casePath, readPath, readText, tableOf, train } from '../../support/train.js';

const range = (length, make) => Array.from({ length }, (_, at) => make(at));
const tableFrom = (columns) => tableFromColumns(Object.entries(columns).map(([name, values]) => ({ name, values })));

/** The log-odds are `base + 2x`, with x uniform from -2 to 2. */
function logistic(rows, base, seed = 1) {
  const random = seededRandom(seed);
  const x = range(rows, () => 4 * random() - 2);
  return {
    x,
    noise: range(rows, random),
    y: x.map((value) => Number(random() < 1 / (1 + Math.exp(-base - 2 * value)))),
  };
}

describe('scores that would flatter', () => {
  it('repeated visits are tied by their identifier, which is no feature', async () => {
    const { model, note, run } = await train(readPath(casePath('visits.csv')));
    expect(note('groups')).toMatch(/"patient_id"/);
    expect(run.summary.formula.inputs.map(({ name }) => name)).not.toContain('patient_id');
    expect(model.nested.auc).toBeLessThan(0.65);
    const untied = await train(readPath(casePath('visits.csv')), { independentRows: true });
    expect([untied.note('groups'), untied.model.test.auc > 0.8]).toEqual([undefined, true]);
  });

  it('copies stay together, but equal rows of a coarse table are chance', async () => {
    expect((await train(readPath(casePath('oversampled.csv')))).model.nested.auc).toBeLessThan(0.65);
    expect((await train(readPath(casePath('two-by-two.csv')))).note('groups')).toBeUndefined();
  });

  it('an effect that reverses late shows on the latest fifth', async () => {
    const { model, note } = await train(readPath(casePath('drift.csv')));
    expect(model.latest.auc).toBeCloseTo(0.26, 1);
    expect(model.test.auc).toBeGreaterThan(0.6);
    expect(note('worse-later')).toMatch(/latest fifth/);
    const timed = await train(readPath(casePath('drift.csv')), { time: 'day' });
    expect([timed.model.test.auc, timed.model.latest]).toEqual([expect.closeTo(0.26, 1), undefined]);
  });

  it('a test file does not untie the folds, and its groups are told from those of training', async () => {
    const text = `patient_id,lab,y\n${range(200, (i) => `P${i >> 2},${Math.sin(i)},${(i >> 2) % 2}`).join('\n')}`;
    const testOn = (header, row) => ({
      readTest: (like) => readMatchingTable([Buffer.from(`${header}\n${range(40, row).join('\n')}`)], like),
    });
    const shared = await train(
      readText(text),
      {},
      testOn('patient_id,lab,y', (i) => `P${45 + (i >> 2)},${Math.cos(i)},${(i >> 2) % 2}`),
    );
    expect(shared.note('groups')).toMatch(/50 groups/);
    expect(shared.note('shared-groups')).toMatch(/^20 test rows have a "patient_id"/);
    const bare = await train(
      readText(text),
      {},
      testOn('lab,y', (i) => `${Math.cos(i)},${(i >> 2) % 2}`),
    );
    const width = ({ model }) => model.test.intervals.accuracy[1] - model.test.intervals.accuracy[0];
    expect(width(shared)).toBeGreaterThan(1.3 * width(bare));
  });

  it('balanced classes are scored on the real mix', async () => {
    const table = tableFrom(logistic(2000, -4));
    const { model, test } = await train(table, { target: 'y', balanced: true });
    const [[rejections, falseAlarms], [misses, hits]] = test.confusion;
    expect(test.confusion.flat().every(Number.isInteger)).toBe(true);
    expect(model.test.precision).toBe(hits / (hits + falseAlarms));
    expect(model.test.baseline).toBeCloseTo((rejections + falseAlarms) / 400, 12);
    expect(hits + misses).toBeLessThan(60);
  });

  it('the AUC of tiny folds is pooled, and never certain', async () => {
    const x = range(24, (i) => i + 0.5);
    const { model } = await train(tableFrom({ x, y: x.map((value) => Number(value > 12)) }), { score: 'auc' });
    expect(model.fit.crossValidation.standardError).toBeGreaterThan(0.01);
  });

  it('skewed weights are named, and widen the intervals', async () => {
    const data = logistic(400, 0);
    const width = ({ model }) => model.test.intervals.auc[1] - model.test.intervals.auc[0];
    const skewed = await train(tableFrom({ ...data, w: range(400, (i) => (i % 20 ? 1 : 500)) }), {
      target: 'y',
      weights: 'w',
    });
    expect(skewed.note('effective-rows')).toMatch(/320 training rows count as about [12]\d,/);
    expect(width(skewed)).toBeGreaterThan(2 * width(await train(tableFrom(data), { target: 'y' })));
  });
});

it('no group, and no later row, reaches a fit that is scored on it', async () => {
  const shapes = fc.record({
    seed: fc.nat(),
    size: fc.integer({ min: 2, max: 5 }),
    by: fc.constantFrom('group', 'time', 'both', 'found'),
  });
  await fc.assert(
    fc.asyncProperty(shapes, async ({ seed, size, by }) => {
      const random = seededRandom(seed);
      const group = range(240, (row) => Math.floor(row / size));
      const time = range(240, (row) => (by === 'found' ? 19_000 + row : Math.floor(row / 4 + 20 * random())));
      const [byGroup, byTime] = [by !== 'time', by === 'time' || by === 'both'];
      const table = tableFrom({ patient_id: group.map((id) => `P${id}`), day: time, ...logistic(240, 0, seed) });
      table.columns[1].kind = 'date';
      const pairs = [];
      const executor = {
        async run(inputs, task, emit) {
          await Promise.resolve();
          if (task.heldOut) pairs.push([task.rows, task.heldOut, task.recipe.times !== undefined]);
          if (task.termRows) pairs.push([task.rows, task.termRows.filter((row) => !task.rows.includes(row)), false]);
          return runTask(inputs, task, emit);
        },
      };
      const options = {
        target: 'y',
        seed: seed % 1000,
        folds: 3,
        lambdaCount: 4,
        nested: true,
        stability: 2,
        recall: 0.8,
        ...(by !== 'found' && {
          groupBy: byGroup ? 'patient_id' : undefined,
          independentRows: !byGroup,
          time: byTime ? 'day' : undefined,
        }),
      };
      const { run, model } = await train(table, options, {}, executor);
      const { split } = run.preparation;
      expect([Boolean(model.nested), Boolean(model.latest)]).toEqual([true, by === 'found']);
      for (const [learned, scored, isTimed] of [...pairs, [split.train, split.test, byTime]]) {
        const [rows, groups] = [new Set(learned), new Set(Array.from(learned, (row) => group[row]))];
        expect(scored.some((row) => rows.has(row) || (byGroup && groups.has(group[row])))).toBe(false);
        if (isTimed)
          expect(Math.max(...learned.map((row) => time[row]))).toBeLessThan(
            Math.min(...scored.map((row) => time[row])),
          );
      }
      expect(pairs.some(([, , isTimed]) => isTimed)).toBe(by !== 'group');
    }),
    { seed: 1, numRuns: 24 },
  );
});

describe('a small table', () => {
  const table = tableOf(generate({ seed: 2, rows: 150, features: 5 }));

  it('gets its first model before nested cross-validation scores every row', async () => {
    const { events, model } = await train(table);
    const fits = events.filter(({ type }) => type === 'fit').map(({ fit }) => fit.model);
    expect(fits.map(({ nested }) => nested?.rows)).toEqual([undefined, 150]);
    expect(fits[0].weights).toEqual(model.weights);
    expect((await train(table, { nested: false })).model.nested).toBeUndefined();
  });

  it('is one with fewer than 50 test rows of its rarest class', async () => {
    const withRarest = async (rarest, options) =>
      (
        await train(tableFrom({ x: range(1000, Math.sin), y: range(1000, (i) => Number((i * 7) % 1000 < rarest)) }), {
          lambda: 0.01,
          ...options,
        })
      ).model.nested;
    expect(await withRarest(245)).toBeDefined();
    expect(await withRarest(250)).toBeUndefined();
    expect(await withRarest(250, { nested: true })).toBeDefined();
  });

  it('scores 0.5 with no feature, not less', async () => {
    const { model } = await train(tableFrom(logistic(47, 0.5)), { target: 'y', lambda: 10 });
    expect(model.nested.auc).toBe(0.5);
  });

  it.each([{ lambda: 0.02 }, { c: 0.5 }])(
    'can be refitted on all rows at %j, and keeps its scores',
    async (strength) => {
      const { run, job, ...fit } = await train(table, { ...strength, refitAll: true });
      const { model } = await run.finish(fit, job);
      const whole = (await train(table, { ...strength, testFraction: 0 })).model;
      expect([model.weights, model.fit.lambda, model.fit.trainRows, model.data.heldOut]).toEqual([
        whole.weights,
        whole.fit.lambda,
        150,
        '0'.repeat(38),
      ]);
      expect([model.test, model.nested]).toEqual([fit.model.test, fit.model.nested]);
      expect([fit.model.options.refitAll, model.options.refitAll]).toEqual([false, true]);
    },
  );
});

describe('the threshold', () => {
  const data = logistic(1500, -4.5);
  const table = tableFrom(data);

  it('comes from costs, is saved, and is obeyed', async () => {
    const trained = await train(table, { target: 'y', costRatio: 9 });
    const model = parseModel(serializeModel(trained.model));
    expect(model.threshold).toBe(0.1);
    const row = { x: '1.5', noise: '0.5' };
    const [{ prediction, probability }] = await predictRows(model, [row]);
    expect([prediction, probability > 0.1 && probability < 0.5]).toEqual(['1', true]);
    expect(explainRow(model, new Map(Object.entries(row))).predicted).toBe(1);
    let output = '';
    for await (const piece of predict(model, [Buffer.from('x,noise\n1.5,0.5\n')])) output += piece;
    expect(output).toContain(`1.5,0.5,1,${probability}`);
    expect(model.test.recall).toBeGreaterThan(0.6);
    expect((await train(tableFrom(logistic(1500, -6)), { target: 'y', nested: false })).note('no-positives')).toMatch(
      /--cost-ratio/,
    );
  });

  it('allows for balanced classes', async () => {
    const { model, run } = await train(table, { target: 'y', costRatio: 9, balanced: true });
    const [negatives, positives] = run.preparation.training.classTotals;
    // Undoing the balance multiplies the odds by positives / negatives.
    expect((model.threshold / (1 - model.threshold)) * (positives / negatives)).toBeCloseTo(1 / 9, 12);
  });

  it('for a recall holds on new rows, and owes nothing to the test rows', async () => {
    const { model, run, job, index } = await train(table, { target: 'y', recall: 0.8, nested: false });
    const fresh = logistic(40_000, -4.5, 99);
    let [found, positives] = [0, 0];
    for (let seed = 1; seed <= 10; seed++) {
      const other = (await train(tableFrom(logistic(1500, -4.5, seed)), { target: 'y', recall: 0.8, nested: false }))
        .model;
      const { probabilities } = new Scorer(other).score(tableFrom(fresh));
      found += fresh.y.filter((label, row) => label && probabilities[2 * row + 1] >= other.threshold).length;
      positives += fresh.y.filter(Boolean).length;
    }
    expect(found / positives).toBeCloseTo(0.8, 1);
    const tested = new Set(run.preparation.split.test);
    const spoiled = tableFrom({ ...data, x: data.x.map((value, row) => (tested.has(row) ? -value : value)) });
    expect((await train(spoiled, { target: 'y', recall: 0.8, nested: false })).model.threshold).toBe(model.threshold);
    expect((await run.fitAt(index, job, { threshold: 0.3 })).model).toMatchObject({
      threshold: 0.3,
      options: { recall: undefined },
    });
  });

  it('is set in one way, and only for two classes', async () => {
    await expect(train(table, { threshold: 0.2, recall: 0.5 })).rejects.toThrow(/one way only/);
    await expect(
      train(tableOf(generate({ seed: 1, rows: 60, features: 2, classCount: 3 })), { threshold: 0.2 }),
    ).rejects.toThrow(/two classes/);
  });
});

it('a comparison tells a real difference from noise', async () => {
  const { run, job } = await train(tableOf(generate({ seed: 4, rows: 300, features: 150 })), {
    nested: false,
    testFraction: 0.4,
  });
  const [none, l1, l2] = await run.compare(job, () => {});
  expect([none, l1, l2].map(({ differences }) => differences.map(({ against }) => against))).toEqual([
    [],
    ['none'],
    ['none', 'l1'],
  ]);
  expect(l1.differences[0].logLoss).toMatchObject({
    beyondNoise: true,
    difference: expect.closeTo(l1.fit.model.test.logLoss - none.fit.model.test.logLoss, 9),
  });
  const easy = await train(tableFrom(logistic(300, 0)), { target: 'y', nested: false });
  expect((await easy.run.compare(easy.job, () => {}))[2].differences[1].auc.beyondNoise).toBe(false);
});
