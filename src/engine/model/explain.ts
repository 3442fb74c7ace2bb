import { readGivenRows } from '../table/given-rows.js';
import { levelLabel, levelsOf, type NumberInput } from '../table/input.js';
import { levelMatcher } from '../table/levels.js';
import { MISSING_LEVEL, type Column } from '../table/table.js';
import type { Predictor } from './model.js';
import { predictedClass, Scorer } from './score.js';
import { perOutput } from './weights.js';

/** What one term adds to a row's log-odds, against the average training row. */
export interface Reason {
  /** It names the row's level, or its strongest words. */
  name: string;
  columns: string[];
  shares: number[];
}

export interface Explanation {
  /** For each class. */
  probabilities: number[];
  /** The index of the predicted class. */
  predicted: number;
  /** One for two classes, else one for each class; so too `baseline` and every list of shares. */
  logOdds: number[];
  /** The log-odds of the average training row. With all the shares, they add up to `logOdds`. */
  baseline: number[];
  /** The terms with a weight, largest share first. */
  reasons: Reason[];
  /** What the cells of number columns were read as. */
  numbers: [column: string, value: number][];
  /** Columns with a weight whose cell was missing, or a new level. */
  missing: string[];
  unseen: string[];
}

export type TextRow = ReadonlyMap<string, string>;

const WORDS_NAMED = 3;

/**
 * Scores one row, given as text by column name, and says why. It throws where `predict` would refuse the row.
 * `neighbours` are other rows of its file.
 */
export function explainRow(model: Predictor, row: TextRow, neighbours: TextRow[] = []): Explanation {
  const scorer = new Scorer(model);
  const { inputs, features } = scorer;
  const table = readGivenRows(inputs, 1, ({ name }) => [row, ...neighbours].map((cells) => cells.get(name)));
  const baseline = [...model.intercepts];
  const terms = new Map<number, { shares: number[]; present: { at: number; shares: number[] }[] }>();
  const { probabilities, logOdds, unseen } = scorer.score(table, undefined, (feature, { values: [value = 0] }) => {
    const [weights, mean, term] = [
      perOutput(model, model.weights, feature),
      model.means[feature],
      features.termOf[feature],
    ];
    const own = terms.get(term) ?? { shares: weights.map(() => 0), present: [] };
    weights.forEach((weight, k) => {
      baseline[k] += weight * mean;
      own.shares[k] += weight * (value - mean);
    });
    if (value === 1) own.present.push({ at: feature - features.starts[term], shares: weights });
    terms.set(term, own);
  });

  const columnOf = new Map(table.columns.map((column) => [column.name, column]));
  const reasons = Array.from(terms, ([at, { shares, present }]): Reason => {
    const term = model.terms[at];
    const columns = term.inputs.map((input) => model.inputs[input].name);
    let name = columns.join(' × ');
    if (term.kind === 'missing') name = `${present.length > 0 ? '' : 'not '}${name}=(missing)`;
    if (term.kind === 'words' && present.length > 0) {
      const strongest = present.sort(largestFirst).slice(0, WORDS_NAMED);
      name = `${strongest.map((word) => `"${term.words[word.at]}"`).join(', ')} in ${name}`;
    }
    const level = term.kind === 'levels' ? levelIn(model.inputs[term.inputs[0]], columnOf.get(name)!) : undefined;
    return { name: level === undefined ? name : `${name}=${levelLabel(level)}`, columns, shares };
  });
  const missing = table.columns.filter((column, at) =>
    column.kind === 'text'
      ? levelIn(inputs[at], column) === MISSING_LEVEL
      : [NaN, ...((inputs[at] as NumberInput).missingCodes ?? [])].includes(column.values[0]),
  );
  return {
    probabilities: [...probabilities],
    predicted: predictedClass(probabilities, 0, model.classes.length, model.threshold),
    logOdds: [...logOdds],
    baseline,
    reasons: reasons.sort(largestFirst),
    numbers: table.columns.flatMap((column) => (column.kind === 'number' ? [[column.name, column.values[0]]] : [])),
    missing: missing.map(({ name }) => name),
    unseen: [...unseen.keys()],
  };
}

function levelIn(input: Predictor['inputs'][number], column: Column): string | undefined {
  if (input.kind !== 'text' || column.kind !== 'text') return undefined;
  return levelsOf(input)[levelMatcher(input.levels, input.matchCase ?? false, input.pooled)(column.levels[0])];
}

function largestFirst(first: { shares: number[] }, second: { shares: number[] }): number {
  return Math.max(...second.shares.map(Math.abs)) - Math.max(...first.shares.map(Math.abs));
}
