import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { foldRows, splitRows } from '../../../src/engine/evaluation/split.js';
import { parseTrainOptions } from '../../../src/engine/options.js';
import { prepare } from '../../../src/engine/preparation/prepare.js';
import { runTask } from '../../../src/engine/training/tasks.js';
import { generate } from '../../support/generate.js';
import { tableOf, train } from '../../support/train.js';

/** A table with missing numbers and a text column. The features of `spoiled` rows are replaced by nonsense. */
function messyTable(data, spoiled = []) {
  const isSpoiled = new Set(spoiled);
  const columns = data.columns.map((column, j) =>
    column.map((value, row) =>
      isSpoiled.has(row) ? (row % 3 ? 1e6 * (data.labels[row] + j) : NaN) : row % 17 === j ? NaN : value,
    ),
  );
  const values = data.labels.map((_, row) =>
    isSpoiled.has(row) ? `new ${row}` : data.columns[0][row] > 0 ? 'high' : 'low',
  );
  return tableOf({ ...data, columns }, [{ name: 'band', values }]);
}

const datasets = fc
  .record({ seed: fc.nat(), classCount: fc.constantFrom(2, 3) })
  .map((shape) => generate({ ...shape, rows: 150, features: 6, sparseShare: 0.3 }));

describe('held-out rows', () => {
  it('change nothing in the model when they are test rows', async () => {
    await fc.assert(
      fc.asyncProperty(datasets, fc.constantFrom('l1', 'l2'), fc.boolean(), async (data, penalty, balanced) => {
        const options = { target: 'y', penalty, balanced, lambdaCount: 20, folds: 4 };
        const { test } = splitRows({ labels: Int32Array.from(data.labels), classCount: data.classCount, seed: 1 }, 0.2);
        const [clean, spoiled] = [await train(messyTable(data), options), await train(messyTable(data, test), options)];
        const learned = ({ model: { test: _scores, nested: _nested, notes: _notes, ...model }, run }) => [
          model,
          run.crossValidation,
        ];
        expect(learned(spoiled)).toEqual(learned(clean));
        expect(spoiled.model.test.logLoss).not.toBe(clean.model.test.logLoss);
      }),
      { seed: 1, numRuns: 10 },
    );
  });

  it("change nothing in a fold's fit", () => {
    fc.assert(
      fc.property(datasets, (data) => {
        const { recipe, split } = prepare(messyTable(data), parseTrainOptions({ target: 'y', balanced: true }));
        const [{ train: rows, test: heldOut }] = foldRows(recipe, split.train, 5);
        const task = { kind: 'fold', recipe, rows, heldOut, lambdas: [0.1, 0.03, 0.01], score: 'log-loss' };
        const [clean, spoiled] = [[], heldOut].map((spoil) => {
          const table = messyTable(data, spoil);
          return runTask({ ...table, columns: table.columns.slice(0, -1) }, task, () => {});
        });
        expect(spoiled.last).toEqual(clean.last);
        expect(spoiled.scores).not.toEqual(clean.scores);
      }),
      { seed: 2, numRuns: 10 },
    );
  });

  it('give the same model in whatever order the tasks finish', async () => {
    const table = messyTable(generate({ seed: 3, rows: 200, features: 8 }));
    let delay = 40;
    const backwards = {
      run: (...args) =>
        new Promise((resolve) => setTimeout(() => resolve(runTask(...args)), Math.max(0, (delay -= 2)))),
    };
    const options = { target: 'y', stability: 6 };
    expect((await train(table, options, {}, backwards)).model).toEqual((await train(table, options)).model);
  });
});
