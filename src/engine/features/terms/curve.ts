import type { TermKind } from './kind.js';

/** A broken line. Each feature follows the number over one span and is flat outside it, as hinges and ramps are. */
export const curve: TermKind<{ spans: [low: number, high: number][] }> = {
  fields: (z) => ({ spans: z.array(z.tuple([z.number(), z.number()])) }),
  size: ({ spans }) => spans.length,
  expression({ inputs: [input], spans }, at) {
    const [low, high] = spans[at];
    return { op: 'clamp', of: { op: 'number', input }, low, high };
  },
  featureName: (term, at, inputs) => `${inputs[term.inputs[0]].name} from ${term.spans[at].join(' to ')}`,
};
