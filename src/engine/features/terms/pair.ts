import { levelLabel, valueLabel, type Input } from '../../table/input.js';
import type { Expression } from '../expression.js';
import type { Axis, TermKind } from './kind.js';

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
      if (input.kind === 'boolean') return `${input.name}=${holds}`;
      return `${input.name}${holds ? '>' : '≤'}${valueLabel(input, at)}`;
    });
    return sides.join(' and ');
  },
  whole: (term, inputs) => ({
    name: term.inputs.map((input) => inputs[input].name).join(' × '),
    axes: term.inputs.map((input, side) => {
      const places = [...new Set(term.boxes.map((box) => box[side][0]))].sort((a, b) => a - b);
      return { input, ...axisOf(inputs[input], places) };
    }),
  }),
};

function axisOf(input: Input, places: number[]): Omit<Axis, 'input'> {
  if (input.kind === 'text') {
    const others = [...input.levels.keys()].filter((level) => !places.includes(level));
    const values = [...places, ...others.slice(0, 1)];
    const labels = values.map((level) => levelLabel(input.levels[level]));
    return { values, labels: others.length > 1 ? labels.with(-1, 'all others') : labels };
  }
  const values = [...places, Number.MAX_VALUE];
  if (input.kind === 'boolean') return { values, labels: ['false', 'true'] };
  const cuts = places.map((cut) => valueLabel(input, cut));
  const ranges = cuts.map((cut, at) => (at === 0 ? `≤ ${cut}` : `${cuts[at - 1]} to ${cut}`));
  return { values, labels: [...ranges, `> ${cuts.at(-1)}`] };
}
