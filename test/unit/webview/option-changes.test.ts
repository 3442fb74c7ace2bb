import fc from 'fast-check';
import { expect, test } from 'vitest';
import { parseTrainOptions } from '../../../src/engine/options.js';
import * as changes from '../../../webview/panel/option-changes.js';

const edits = [
  ...['l1', 'l2', 'elastic-net', 'none'].map((penalty) => () => changes.withPenalty(penalty)),
  ...['newton', 'sag', 'swarm'].map((solver) => () => changes.withSolver(solver)),
  ...['lambda', 'c'].map(
    (spelling) => (options) => options.penalty !== 'none' && changes.withStrength(options, spelling, 2),
  ),
  (options) => changes.hasPrior(options.penalty) && changes.withStrength(options, 'variance', 2),
  (options) => options.penalty === 'elastic-net' && changes.withAutomaticRatio(true),
  (options) => options.solver === 'newton' && { grouped: true },
];

test('no sequence of choices in the form gives options that conflict', () => {
  const property = fc.property(fc.array(fc.constantFrom(...edits)), (sequence) => {
    let options = parseTrainOptions({ prior: 'gauss', variance: 1 });
    for (const edit of sequence) {
      options = { ...options, ...edit(options) };
      expect(parseTrainOptions(options)).toEqual(options);
    }
  });
  fc.assert(property, { seed: 1, numRuns: 300 });
});

test('a new target leaves its other roles, and forgets the positive class and columns that are gone', () => {
  const options = parseTrainOptions({
    positive: 'Yes',
    exclude: ['a', 'b', 'gone'],
    weights: 'a',
    penaltyFactor: [{ name: 'a', factor: 0 }],
  });
  expect({ ...options, ...changes.withTarget(options, 'a', [{ name: 'a' }, { name: 'b' }]) }).toEqual(
    parseTrainOptions({ target: 'a', exclude: ['b'] }),
  );
});

test('a column is read in one way at a time', () => {
  const options = parseTrainOptions({ asText: ['a', 'b'] });
  expect(changes.withKind(options, 'a', 'asNumber')).toEqual({ asText: ['b'], asNumber: ['a'] });
  expect(changes.withKind(options, 'b', 'matchCase')).toEqual({ asText: ['a'], asNumber: [], matchCase: ['b'] });
  expect(changes.withKind(options, 'a', null)).toEqual({ asText: ['b'], asNumber: [] });
});
