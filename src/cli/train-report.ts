import { coefficientsOf, leadingCoefficients } from '../engine/export/coefficients.js';
import {
  facts,
  featuresUsed,
  figure,
  noteLines,
  scoreGrid,
  scoreWithError,
  weightGrid,
} from '../engine/export/report.js';
import type { Model } from '../engine/model/model.js';
import { count } from '../engine/notes.js';
import type { Comparison, CrossValidation, Fit } from '../engine/training/events.js';
import { gridLines } from './terminal.js';

const WEIGHTS_SHOWN = 25;
const NO_TEST_ROWS =
  'No rows were held out, so there are no test scores. For those, raise --test-fraction or give --test.';

export interface Outcome {
  fit: Fit;
  crossValidation: CrossValidation | null;
  comparisons?: Comparison[];
  seconds: { read: number; fit: number };
}

export function outcomeJson({ fit, crossValidation, comparisons, seconds }: Outcome): object {
  const { target, classes, positive, data } = fit.model;
  return {
    target,
    classes,
    positive,
    rows: { total: data.rows, train: fit.model.fit.trainRows, test: fit.model.test?.rows ?? 0 },
    ...fitJson(fit),
    crossValidation: crossValidation ? { ...crossValidation, foldsDone: undefined } : undefined,
    comparisons: comparisons?.map(({ penalty, fit }) => ({ penalty, ...fitJson(fit) })),
    seconds,
  };
}

function fitJson({ model, test }: Fit): object {
  const { lambda, l1Ratio, converged, objective } = model.fit;
  const perClass = <Item>(items: Item[]): Item | Item[] => (model.classes.length === 2 ? items[0] : items);
  const spreads = model.fit.uncertainty && perClass(model.fit.uncertainty.intercepts);
  return {
    lambda,
    l1Ratio,
    converged,
    objective,
    intercept: perClass(model.intercepts),
    [model.fit.uncertainty?.kind === 'posterior' ? 'interceptPosteriorSd' : 'interceptStandardError']: spreads,
    coefficients: coefficientsOf(model),
    notes: model.notes,
    test: test && { ...test.scores, confusion: test.confusion },
  };
}

export function outcomeLines({ fit: { model }, comparisons, seconds }: Outcome): string[] {
  const time = ['Time', `${seconds.read.toFixed(2)} s to read, ${seconds.fit.toFixed(2)} s to fit`];
  const sections = [
    noteLines(model.notes),
    gridLines({ rows: [...facts(model), time], textColumns: 2 }),
    model.test ? ['On the test rows:', ...gridLines(scoreGrid([model.test]))] : [],
    weightLines(model),
    comparisons ? comparisonLines(comparisons) : [],
  ];
  return sections
    .filter((lines) => lines.length > 0)
    .flatMap((lines) => ['', ...lines])
    .slice(1);
}

function weightLines(model: Model): string[] {
  const hidden = leadingCoefficients(model).length - WEIGHTS_SHOWN;
  const more = hidden > 0 ? [`and ${count(hidden, 'smaller weight')}; --json lists them all`] : [];
  return [...gridLines(weightGrid(model, WEIGHTS_SHOWN)), ...more];
}

function comparisonLines(comparisons: Comparison[]): string[] {
  const models = comparisons.map(({ fit }) => fit.model);
  const tests = models.flatMap(({ test }) => test ?? []);
  const scores = tests.length > 0 ? scoreGrid(tests).rows : crossValidationCells(models);
  const rows = [
    ['Penalty', 'Lambda', 'Features'],
    ...models.map((model, index) => [
      comparisons[index].penalty + (model.fit.converged ? '' : ' (not converged)'),
      figure(model.fit.lambda),
      String(featuresUsed(model)),
    ]),
  ].map((row, index) => [...row, ...(scores[index] ?? [])]);
  const lines = ['On the same split:', ...gridLines({ rows, textColumns: 1 })];
  return tests.length > 0 ? lines : [...lines, NO_TEST_ROWS];
}

/** A column with its title, or nothing where every strength was given. */
function crossValidationCells(models: Model[]): string[][] {
  if (!models.some(({ fit }) => fit.crossValidation)) return [];
  const cells = models.map(({ fit }) => [fit.crossValidation ? scoreWithError(fit.crossValidation) : '']);
  return [[`Cross-validated ${models[0].options.score}`], ...cells];
}
