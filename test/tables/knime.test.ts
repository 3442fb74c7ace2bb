import { expect, test } from 'vitest';
import { runExperiment } from '../../src/engine/lessons/knime.js';
import { defaultsOf, EXPERIMENT_RANGES } from '../../src/engine/lessons/settings.js';
import { describeWithShared, sharedPath } from '../support/shared.js';
import { readPath } from '../support/train.js';

const defaults = defaultsOf(EXPERIMENT_RANGES);

describeWithShared('Internet Advertisements', () => {
  test('over 20 balanced splits, both priors reach 93% and beat the uniform one clearly', async () => {
    const table = await readPath(sharedPath('data/ad.data'));
    const { medians, splits, rows, generated, positive } = runExperiment({ ...defaults, splits: 20 }, table);
    expect({ rows, generated, positive }).toEqual({
      rows: { total: 3279, complete: 2359, train: 120, test: 2239 },
      generated: false,
      positive: 'ad.',
    });
    expect(splits).toHaveLength(20);
    for (const median of [medians.gauss, medians.laplace]) {
      expect(median).toBeGreaterThanOrEqual(0.93);
      expect(median).toBeGreaterThan(medians.uniform + 0.03);
    }
  });
});
