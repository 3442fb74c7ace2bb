import fc from 'fast-check';
import { expect, it } from 'vitest';
import { joinSlices, sliceMessage } from '../../../src/shared/slicing.js';

const messageOf = (names, features) => ({
  type: 'events',
  events: [{ names: Array.from({ length: names }, (_, at) => `x${at}`), scales: Float64Array.of(1, 2) }],
  model: { features: Array.from({ length: features }, (_, at) => ({ weights: [at] })), test: null },
});

it('puts a sliced message together again', () => {
  fc.assert(
    fc.property(fc.nat(7000), fc.nat(7000), (names, features) => {
      const received = [];
      const parts = sliceMessage(messageOf(names, features));
      parts.map((part) => structuredClone(part)).forEach(joinSlices((message) => received.push(message)));
      expect(received).toEqual([messageOf(names, features)]);
      expect(Math.max(...parts.map((part) => JSON.stringify(part).length))).toBeLessThan(60_000);
    }),
    { seed: 1, numRuns: 15 },
  );
});

it('drops a message whose beginning was missed, and takes the next', () => {
  const received = [];
  const parts = sliceMessage(messageOf(5000, 5000));
  [...parts.slice(1), ...parts].forEach(joinSlices((message) => received.push(message)));
  expect(received).toEqual([messageOf(5000, 5000)]);
});
