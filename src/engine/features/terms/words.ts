import { median } from 'd3-array';
import type { TextColumn } from '../../table/table.js';
import { PHRASE } from '../expression.js';
import { MIN_LEVEL_ROWS } from '../pooling.js';
import { wordIndexOf } from '../word-index.js';
import type { Evidence, TermKind } from './kind.js';

const MOST_WORDS = 20_000;
const LONGEST_WORD = 40;
/** A word's prior spread is this plus the size of its log-count ratio, times its share of the rows to that power. */
const PRIOR = { base: 1.5, power: -0.17 };

/** One indicator for each word, pair of words or sign that a free text may hold. */
export const words: TermKind<{ words: string[] }> = {
  fields: (z) => ({ words: z.array(z.string().regex(PHRASE)) }),
  learn(input, evidence) {
    if (!evidence.options.asWords?.includes(evidence.inputs[input].name)) return undefined;
    const { texts, counted } = commonPhrases(input, evidence);
    return { inputs: [input], words: counted.map(({ word }) => word), factors: factorsOf(counted, texts) };
  },
  size: (term) => term.words.length,
  expression: (term, at) => ({ op: 'has-word', input: term.inputs[0], word: term.words[at] }),
  featureName: (term, at, inputs) => `"${term.words[at]}" in ${inputs[term.inputs[0]].name}`,
};

interface Counted {
  word: string;
  total: number;
  byClass: number[];
}

/** A wording that repeats counts once, so that one person's words are not common by being copied. */
function commonPhrases(input: number, { rows, labels, options }: Evidence): { texts: number; counted: Counted[] } {
  const column = rows.table.columns[input] as TextColumn;
  const { phrases } = wordIndexOf(column);
  const { numbers, starts } = phrases;
  const labelOf = new Map<number, number>();
  const seen = new Set<number>();
  for (const row of rows.rows) {
    const level = column.codes[row];
    if (seen.size < seen.add(phrases.wordings[level]).size) labelOf.set(level, labels[row]);
  }
  const totals = new Int32Array(phrases.count);
  for (const level of labelOf.keys()) for (let at = starts[level]; at < starts[level + 1]; at++) totals[numbers[at]]++;

  const common: (Counted & { phrase: number })[] = [];
  for (let phrase = 0; phrase < totals.length; phrase++) {
    const word = totals[phrase] >= (options.minLevelRows ?? MIN_LEVEL_ROWS) && phrases.spell(phrase);
    if (word && word.length <= LONGEST_WORD) common.push({ phrase, word, total: totals[phrase], byClass: [] });
  }
  const counted = common.sort((a, b) => b.total - a.total || (a.word < b.word ? -1 : 1)).slice(0, MOST_WORDS);
  const placeOf = totals.fill(-1);
  counted.forEach(({ phrase }, place) => (placeOf[phrase] = place));
  for (const [level, label] of labelOf) {
    for (let at = starts[level]; at < starts[level + 1]; at++) {
      if (placeOf[numbers[at]] < 0) continue;
      const { byClass } = counted[placeOf[numbers[at]]];
      byClass[label] = (byClass[label] ?? 0) + 1;
    }
  }
  return { texts: labelOf.size, counted };
}

/**
 * Scaled to unit variance, a rare word would hardly be penalized. These factors undo that, and ease the penalty of a
 * word that leans to one class (Wang and Manning, 2012).
 */
function factorsOf(counted: Counted[], texts: number): number[] {
  const totals: number[] = [];
  for (const { byClass } of counted) byClass.forEach((count, label) => (totals[label] = (totals[label] ?? 0) + count));
  const all = totals.reduce((sum, total) => sum + total, 0);
  const spreads = counted.map(({ total, byClass }) => {
    const lean = totals.reduce((most, ofClass, label) => {
      const own = byClass[label] ?? 0;
      const ratio = (own + 1) / (ofClass + counted.length) / ((total - own + 1) / (all - ofClass + counted.length));
      return Math.max(most, Math.abs(Math.log(ratio)));
    }, 0);
    return (PRIOR.base + lean) * (total / texts) ** PRIOR.power;
  });
  const usual = median(spreads)!;
  return counted.map(({ total }, at) => {
    const scale = Math.sqrt((total * (texts + 1 - total)) / texts ** 2);
    return Number((usual / (2 * spreads[at] * scale)).toPrecision(3));
  });
}
