import type { TrainOptions } from '../../options.js';
import { levelKey } from '../../table/cells.js';
import { levelLabel, levelsOf, type TextInput } from '../../table/input.js';
import { levelMatcher } from '../../table/levels.js';
import { isUnpenalized, type TermKind } from './kind.js';

export interface Levels {
  /** The index of the level that has no feature. */
  reference?: number;
  /** Where all have one, the level that odds ratios are measured against. The first unless given. */
  against?: number;
}

/** One indicator for each level of a text input. */
export const levels: TermKind<Levels> = {
  fields: (z) => ({ reference: z.int().min(0).optional(), against: z.int().min(0).optional() }),
  learn(input, { inputs, options }) {
    if (inputs[input].kind !== 'text' || inputs[input].levels.length === 0) return undefined;
    // Without a penalty all indicators together would repeat the intercept, and of two, one always says it all.
    // A level's sign or bound holds against the reference, which must then have no weight to undo it with.
    const isBounded = options.bound?.some(({ name }) => name.startsWith(`${inputs[input].name}=`));
    const hasReference = isUnpenalized(options) || inputs[input].levels.length === 2 || isBounded;
    const chosen = Math.max(chosenLevel(inputs[input], options), 0);
    return hasReference
      ? { inputs: [input], reference: chosen }
      : { inputs: [input], ...(chosen > 0 && { against: chosen }) };
  },
  size: (term, inputs) => levelsOf(inputs[term.inputs[0]]).length - (term.reference === undefined ? 0 : 1),
  expression: (term, at) => ({ op: 'is-level', input: term.inputs[0], level: levelAt(term, at) }),
  featureName(term, at, inputs) {
    const input = inputs[term.inputs[0]];
    return `${input.name}=${levelLabel(levelsOf(input)[levelAt(term, at)])}`;
  },
  baseline({ inputs: [input], reference, against = 0 }, inputs) {
    const level = levelLabel(levelsOf(inputs[input])[reference ?? against]);
    return reference === undefined ? { level, at: against } : { level };
  },
};

/** The index of the level that the options name as the input's reference: -1 if it has none such, and 0 if they name none. */
export function chosenLevel({ name, levels, matchCase = false }: TextInput, { reference }: TrainOptions): number {
  const given = reference?.findLast((each) => levelKey(each.name) === levelKey(name))?.level;
  if (given === undefined) return 0;
  const labelled = levels.map(levelLabel).indexOf(given);
  return labelled >= 0 ? labelled : levelMatcher(levels, matchCase)(given);
}

function levelAt({ reference = Infinity }: Levels, at: number): number {
  return at < reference ? at : at + 1;
}
