// How a model was made, in sentences that a report's reader can check.
import { sum } from 'd3-array';
import type { Model } from '../model/model.js';
import { count, listNames } from '../notes.js';
import { figure, penaltyName } from './report.js';

const BLANKS = {
  mark: 'Any missing number was replaced by its training mean, and marked by an indicator where five or more were missing.',
  fill: 'Any missing number was replaced by its training mean.',
  drop: 'Any rows with a missing value were left out.',
};

export function methodText(model: Model): string {
  const { options } = model;
  const blanks =
    BLANKS[options.missing] + (options.missing === 'drop' ? '' : ' Any missing text was a level of its own.');
  return [eventsText(model), blanks, splitText(model), fitText(model), ...choiceTexts(model), uncertaintyText(model)]
    .filter(Boolean)
    .join(' ');
}

function eventsText({ data: { classRows, rows }, classes, target }: Model): string | undefined {
  if (!classRows) return undefined;
  const usable = sum(classRows.all);
  const counts = classes.map(
    (name, k) =>
      `"${name}" in ${classRows.all[k].toLocaleString('en-US')} (${classRows.train[k].toLocaleString('en-US')} of them trained on)`,
  );
  return `Of ${count(rows, 'row')}, ${usable === rows ? 'all' : usable.toLocaleString('en-US')} were used: "${target}" was ${counts.join(', and ')}.`;
}

function splitText({ data, options, test, nested, notes }: Model): string {
  const together = notes.some(({ code }) => code === 'groups') ? ', keeping rows that belong together on one side' : '';
  const way =
    options.time === undefined
      ? `at random within each class${together} (seed ${options.seed})`
      : `as the latest by ${listNames([options.time])}`;
  const split = !test
    ? 'No rows were held out for testing.'
    : data.testFile === undefined
      ? `For testing, ${count(test.rows, 'row')} were held out ${way}.`
      : `It was tested on ${count(test.rows, 'row')} of a separate file.`;
  const refit =
    options.refitAll && test && data.testFile === undefined ? ' The weights were then refitted on all rows.' : '';
  return split + (nested ? ' The leading scores are by nested cross-validation over all rows.' : '') + refit;
}

function fitText(model: Model): string {
  const { lambda, crossValidation } = model.fit;
  if (lambda === 0)
    return `The logistic regression was fitted ${model.options.penalty === 'firth' ? "with Firth's" : 'without a'} penalty.`;
  const choice = crossValidation
    ? `, where the ${crossValidation.folds}-fold cross-validated ${model.options.score} on the training rows was ${figure(crossValidation.score)}`
    : '';
  return `The logistic regression was fitted with the penalty ${penaltyName(model)} at lambda ${figure(lambda)}${choice}.`;
}

function choiceTexts({ options, terms }: Model): string[] {
  const { offset, sign = [], bound = [], weights, balanced, stableSet } = options;
  const bounded = [...new Set([...sign, ...bound].map(({ name }) => name))];
  const isShaped = terms.some(({ kind }) => kind === 'curve' || kind === 'pair');
  return [
    ...(weights === undefined ? [] : [`Rows were weighted by ${listNames([weights])}.`]),
    ...(balanced ? ['Each class had the same total weight in training.'] : []),
    ...(isShaped ? ['Curves or pairs were learned from the training rows.'] : []),
    ...(stableSet ? ['Its features were first chosen by stability selection on the training rows.'] : []),
    ...(offset === undefined ? [] : [`${listNames([offset])} was an offset, with a weight of 1.`]),
    ...(bounded.length > 0 ? [`Signs or bounds were set for ${listNames(bounded)}.`] : []),
  ];
}

function uncertaintyText({ fit: { uncertainty }, profiles }: Model): string {
  if (!uncertainty) return 'The odds ratios have no intervals.';
  if (uncertainty.kind === 'posterior')
    return 'The intervals of the odds ratios are posterior ones under the Gauss prior, by the Laplace approximation.';
  if (profiles)
    return 'The intervals and P-values of the odds ratios come from the profile of the penalized likelihood.';
  const robust = uncertainty.clusters
    ? `, with standard errors that are cluster-robust over ${count(uncertainty.clusters, 'group')}`
    : '';
  return `The intervals and P-values of the odds ratios are Wald's${robust}.`;
}
