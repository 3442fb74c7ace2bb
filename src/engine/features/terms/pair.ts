import { levelLabel } from '../../table/input.js';
import type { Expression } from '../expression.js';
import type { TermKind } from './kind.js';

/** A number lies above the cut `at`, or a text is the level with that index; or else the opposite. */
type Side = [at: number, holds: boolean];

/** Two inputs together. Each feature marks a box: the rows that are on a given side in both. */
export const pair: TermKind<{ boxes: [Side, Side][] }> = {
  fields(z) {
    const side = z.tuple([z.number(), z.boolean()]);
    return { boxes: z.array(z.tuple([side, side])) };
  },
  size: ({ boxes }) => boxes.length,
  expression(term, box, inputs) {
    const [of, by] = term.boxes[box].map(([at, holds], side): Expression => {
      const [input, relation] = [term.inputs[side], holds ? '>' : '<='] as const;
      return inputs[input]?.kind === 'text'
        ? { op: 'compare', of: { op: 'is-level', input, level: at }, relation, to: 0 }
        : { op: 'compare', of: { op: 'number', input }, relation, to: at };
    });
    return { op: 'product', of, by };
  },
  featureName(term, box, inputs) {
    const sides = term.boxes[box].map(([at, holds], side) => {
      const input = inputs[term.inputs[side]];
      if (input.kind === 'text') return `${input.name}${holds ? '=' : '≠'}${levelLabel(input.levels[at])}`;
      return `${input.name}${holds ? '>' : '≤'}${at}`;
    });
    return sides.join(' and ');
  },
};
