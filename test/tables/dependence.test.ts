import { expect, it } from 'vitest';
import { describeWithShared, sharedPath } from '../support/shared.js';
import { readPath } from '../support/train.js';
import { examine } from '../unit/preparation/support.js';

describeWithShared('groups and drift in public tables', () => {
  it.each([
    ['titanic.csv', 1, ['Ticket', 'Cabin'], undefined],
    ['spambase.csv', undefined, [], undefined],
    ['bank.csv', undefined, undefined, 'drift'],
    ...['telco.csv', 'adult.csv', 'iris.csv', 'sonar.csv'].map((name) => [name, undefined, undefined, undefined]),
    ['wine.csv', 0, undefined, undefined],
  ])('%s', async (name, target, names, cause) => {
    const found = examine(await readPath(sharedPath(`data/${name}`)), target);
    expect([found.names?.toSorted(), found.order?.cause]).toEqual([names?.toSorted(), cause]);
  });
});
