// The wording that the Markdown report and the command line's summary share. All of it is plain text.
import { SCORE_TEXTS, SCORED_ON, scoredOn, scoreText, thresholdText } from '../evaluation/score-text.js';
import { SCORE_NAMES, type Scores } from '../evaluation/scores.js';
import { count, warningsFirst, type Note } from '../notes.js';
import { spellStrength } from '../strength.js';
import type { Model } from '../model/model.js';
import { nearOneText } from '../model/odds-ratios.js';
import { weightedFeatures } from '../model/weights.js';
import { leadingCoefficients, namedIntercepts, withReferences, type Coefficient } from './coefficients.js';

/** The first row is the header. The first `textColumns` columns hold text, and the rest numbers. */
export interface Grid {
  rows: string[][];
  textColumns: number;
}

type Cell<Row> = [title: string, text: (row: Row) => string | undefined];

const PRIORS = { uniform: 'uniform', gauss: 'Gauss', laplace: 'Laplace' };

export function figure(value: number): string {
  const rounded = Number(value.toPrecision(4));
  return rounded !== 0 && Math.abs(rounded) < 1e-4 ? rounded.toExponential() : String(rounded);
}

function percent(share: number): string {
  return `${(share * 100).toFixed(1)}%`;
}

export function noteLines(notes: readonly Note[]): string[] {
  return warningsFirst(notes).map(({ warning, message }) => `${warning ? 'Warning' : 'Note'}: ${message}`);
}

export function facts(model: Model): [string, string][] {
  const { target, positive, classes, fit, test, options } = model;
  const { crossValidation, lambda, l1Ratio, trainRows } = fit;
  const { c, summed, prior, variance } = spellStrength(lambda, l1Ratio, fit.totalWeight ?? trainRows);
  const asPrior = prior && variance ? `, ${PRIORS[prior]} prior of variance ${figure(variance)}` : '';
  const lines: [string, string | false | undefined][] = [
    ['Predicts', positive === null ? `${target} (${classes.join(', ')})` : `${target} = ${positive}`],
    [
      'Rows',
      `${count(trainRows, 'training row')}, ${options.refitAll && test && !model.data.testFile ? 'among them ' : ''}${count(test?.rows ?? 0, 'test row')}`,
    ],
    ['Penalty', penaltyName(model)],
    ['Shape', options.shape !== 'straight' && (options.shape === 'pairs' ? 'curves and pairs' : 'curves')],
    ['Strength', lambda > 0 && `lambda ${figure(lambda)} (summed ${figure(summed)}, C ${figure(c)}${asPrior})`],
    [
      'Cross-validation',
      crossValidation && `${options.score} ${scoreWithError(crossValidation)} over ${crossValidation.folds} folds`,
    ],
    ['Features', `${featuresUsed(model)} of ${model.means.length} have a weight`],
    ['Threshold', thresholdText(model)],
    ['Converged', !fit.converged && 'no'],
  ];
  return lines.filter((line): line is [string, string] => typeof line[1] === 'string');
}

export function scoreWithError({ score, standardError }: { score: number; standardError: number }): string {
  return `${figure(score)} ± ${figure(standardError)}`;
}

export function penaltyName({ fit: { lambda, l1Ratio, gamma = 1 }, options }: Model): string {
  if (lambda === 0) return options.penalty === 'firth' ? 'Firth' : 'none';
  const remarks = `${gamma < 1 ? `, relaxed with gamma ${gamma}` : ''}${options.standardize ? '' : ', unscaled'}`;
  if (l1Ratio === 0 || l1Ratio === 1) return (l1Ratio === 1 ? 'L1' : 'L2') + remarks;
  return `elastic net, L1 ratio ${figure(l1Ratio)}${remarks}`;
}

export function featuresUsed(model: Model): number {
  return weightedFeatures(model).length;
}

/** A line for each score, with its 95% interval, and a column for each title. */
export function scoreGrid(columns: [title: string, scores: Scores][]): Grid {
  const lines = SCORE_NAMES.map((name) => [
    SCORE_TEXTS[name].name,
    ...columns.map(([, scores]) => scoreText(scores, name) ?? ''),
  ]);
  const header = ['Score (95% interval)', ...columns.map(([title]) => title)];
  return { rows: [header, ...lines.filter((cells) => cells.slice(1).some(Boolean))], textColumns: header.length };
}

/** Null for a model that was not scored on any held-out rows. */
export function heldOutGrid(model: Model): Grid | null {
  const columns = scoredOn(model).map(([key, scores]): [string, Scores] => [SCORED_ON[key].title, scores]);
  return columns.length > 0 ? scoreGrid(columns) : null;
}

/** The intercepts, then at most `limit` non-zero weights, the largest first. */
export function weightGrid(model: Model, limit: number = Infinity): Grid {
  const optional = (value: number | undefined): string | undefined => (value === undefined ? value : figure(value));
  const ratio = (value: number): string => (Math.abs(value - 1) < 1e-3 ? nearOneText(value) : figure(value));
  const range = (interval: number[] | undefined): string | undefined => interval?.map(ratio).join(' to ');
  return grid<Partial<Coefficient>>(
    [
      ['Feature', (row) => row.name],
      ['Class', (row) => row.class],
    ],
    [
      ['Weight', (row) => optional(row.value)],
      ['Standardized', (row) => optional(row.standardized)],
      ['Std. error', (row) => optional(row.standardError)],
      ['Posterior SD', (row) => optional(row.posteriorSd)],
      ['P', (row) => optional(row.p)],
      ['Odds ratio', (row) => (row.oddsRatio === undefined ? undefined : ratio(row.oddsRatio))],
      [
        `Its 95% ${model.fit.uncertainty?.kind === 'posterior' ? 'posterior ' : ''}interval`,
        (row) => range(row.oddsRatioInterval),
      ],
      ['Against', (row) => (row.name === `${row.column}=${row.against}` ? '(reference)' : row.against)],
      [
        model.positive === null ? 'Stability in any class' : 'Stability',
        (row) => (row.stability === undefined ? undefined : percent(row.stability)),
      ],
    ],
    [...namedIntercepts(model), ...withReferences(leadingCoefficients(model).slice(0, limit))],
  );
}

/** Leaves out the columns that no row fills. */
function grid<Row>(texts: Cell<Row>[], numbers: Cell<Row>[], rows: Row[]): Grid {
  const filled = ([, text]: Cell<Row>): boolean => rows.some((row) => text(row) !== undefined);
  const cells = [...texts, ...numbers].filter(filled);
  return {
    rows: [cells.map(([title]) => title), ...rows.map((row) => cells.map(([, text]) => text(row) ?? ''))],
    textColumns: texts.filter(filled).length,
  };
}
