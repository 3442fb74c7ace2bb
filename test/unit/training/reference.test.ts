import { readFileSync } from 'node:fs';
import { it } from 'vitest';
import { expectParity } from '../../support/parity.js';
import { samplePath } from '../../support/shared.js';

it("glmnet's converged fits of the breast cancer sample", async () => {
  const reference = JSON.parse(
    readFileSync(new URL('../../fixtures/glmnet-breast-cancer.json', import.meta.url), 'utf8'),
  );
  await expectParity(reference, samplePath('breast-cancer.csv'));
});
