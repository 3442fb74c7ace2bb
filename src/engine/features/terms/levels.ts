import { levelLabel, levelsOf } from '../../table/input.js';
import { isUnpenalized, type TermKind } from './kind.js';

export interface Levels {
  /** The index of the level that has no feature. */
  reference?: number;
}

/** One indicator for each level of a text input. */
export const levels: TermKind<Levels> = {
  fields: (z) => ({ reference: z.int().min(0).optional() }),
  learn(input, { inputs, options }) {
    if (inputs[input].kind !== 'text' || inputs[input].levels.length === 0) return undefined;
    // Without a penalty all indicators together would repeat the intercept, and of two, one always says it all.
    const hasReference = isUnpenalized(options) || inputs[input].levels.length === 2;
    return hasReference ? { inputs: [input], reference: 0 } : { inputs: [input] };
  },
  size: (term, inputs) => levelsOf(inputs[term.inputs[0]]).length - (term.reference === undefined ? 0 : 1),
  expression: (term, at) => ({ op: 'is-level', input: term.inputs[0], level: levelAt(term, at) }),
  featureName(term, at, inputs) {
    const input = inputs[term.inputs[0]];
    return `${input.name}=${levelLabel(levelsOf(input)[levelAt(term, at)])}`;
  },
};

function levelAt({ reference = Infinity }: Levels, at: number): number {
  return at < reference ? at : at + 1;
}
