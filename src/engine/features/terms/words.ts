import type { TermKind } from './kind.js';

/** One indicator for each word, or run of words, that a free text may hold. */
export const words: TermKind<{ words: string[] }> = {
  fields: (z) => ({ words: z.array(z.string().min(1)) }),
  size: (term) => term.words.length,
  expression: (term, at) => ({ op: 'has-word', input: term.inputs[0], word: term.words[at] }),
  featureName: (term, at, inputs) => `${inputs[term.inputs[0]].name} has "${term.words[at]}"`,
};
