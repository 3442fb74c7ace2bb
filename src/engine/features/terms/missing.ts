import type { TermKind } from './kind.js';

/** Marks the rows in which a number is missing. */
export const missing: TermKind<object> = {
  fields: () => ({}),
  size: () => 1,
  expression: (term) => ({ op: 'is-missing', input: term.inputs[0] }),
  featureName: (term, _at, inputs) => `${inputs[term.inputs[0]].name}=(missing)`,
};
