import { createReadStream, readdirSync, readFileSync } from 'node:fs';
import { expect, it } from 'vitest';
import { readMatchingTable } from '../../src/engine/table/read.js';
import { expectParity } from '../support/parity.js';
import { describeWithShared, sharedPath } from '../support/shared.js';
import { readPath, train } from '../support/train.js';

describeWithShared("glmnet's converged fits", () => {
  for (const reference of JSON.parse(readFileSync(sharedPath('reference/glmnet.json'), 'utf8'))) {
    it(reference.file, () => expectParity(reference, sharedPath(reference.file)));
  }
});

describeWithShared('public tables', () => {
  const targets = { 'titanic.csv': 'Survived', 'mushrooms.csv': 'column1', 'wine.csv': 'column1' };
  it.each(readdirSync(sharedPath('data')).filter((name) => /\.(csv|data|libsvm)$/.test(name)))(
    '%s trains with defaults',
    async (name) => {
      const { model, run } = await train(readPath(sharedPath(`data/${name}`)), { target: targets[name] });
      expect(model.fit.converged && run.points.every(({ converged }) => converged)).toBe(true);
      expect(model.test.auc).toBeGreaterThan(0.55);
    },
  );

  it('tests adult.csv on adult-test.csv, whose labels end in a full stop', async () => {
    const readTest = (like) => readMatchingTable(createReadStream(sharedPath('data/adult-test.csv')), like);
    const { model, note } = await train(readPath(sharedPath('data/adult.csv')), { lambda: 0.001 }, { readTest });
    expect([model.fit.trainRows, model.test.rows]).toEqual([32_561, 16_281]);
    expect(model.test.baseline).toBeCloseTo(12_435 / 16_281, 12);
    expect(model.test.accuracy).toBeGreaterThan(0.84);
    expect(note('test-labels')).toMatch(/full stop/);
  });
});
