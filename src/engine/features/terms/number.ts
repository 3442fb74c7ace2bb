import type { TermKind } from './kind.js';

/** A number, a boolean or a date as it is. */
export const number: TermKind<object> = {
  fields: () => ({}),
  learn: (input, { inputs }) => (inputs[input].kind === 'text' ? undefined : { inputs: [input] }),
  size: () => 1,
  expression: (term) => ({ op: 'number', input: term.inputs[0] }),
  featureName: (term, _at, inputs) => inputs[term.inputs[0]].name,
};
