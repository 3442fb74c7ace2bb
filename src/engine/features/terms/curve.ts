import { valueLabel, type NumberInput } from '../../table/input.js';
import type { TermKind } from './kind.js';

/** A broken line. Each feature follows the number over one span and is flat outside it, as hinges and ramps are. */
export const curve: TermKind<{ spans: [low: number, high: number][] }> = {
  fields: (z) => ({ spans: z.array(z.tuple([z.number(), z.number()])) }),
  size: ({ spans }) => spans.length,
  expression({ inputs: [input], spans }, at) {
    const [low, high] = spans[at];
    return { op: 'clamp', of: { op: 'number', input }, low, high };
  },
  featureName({ inputs: [input], spans }, at, inputs) {
    const ends = spans[at].map((end) => valueLabel(inputs[input] as NumberInput, end));
    return `${inputs[input].name} from ${ends.join(' to ')}`;
  },
  whole: ({ inputs: [input], spans }, inputs) => ({
    name: `${inputs[input].name} (curve)`,
    axes: [{ input, values: [...new Set(spans.flat())].sort((a, b) => a - b) }],
  }),
};
