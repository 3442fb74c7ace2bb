import { group } from 'd3-array';
import { differenceText, scoredOn } from '../engine/evaluation/score-text.js';
import type { Scores } from '../engine/evaluation/scores.js';
import { coefficientsOf, leadingCoefficients } from '../engine/export/coefficients.js';
import {
  facts,
  featuresUsed,
  figure,
  heldOutGrid,
  noteLines,
  scoreGrid,
  scoreWithError,
  weightGrid,
} from '../engine/export/report.js';
import { shapeLine, shapesOf, SHAPES_EXPLAINED, shapeTitle } from '../engine/export/shape-text.js';
import type { Model } from '../engine/model/model.js';
import { count } from '../engine/notes.js';
import type { Comparison, CrossValidation, Fit } from '../engine/training/events.js';
import { gridLines } from './terminal.js';

const WEIGHTS_SHOWN = 25;
const SHAPES_SHOWN = 10;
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
    comparisons: comparisons?.map(({ by, penalty, shape, fit, differences }) => ({
      by,
      penalty,
      shape,
      ...fitJson(fit),
      differences,
    })),
    seconds,
  };
}

function fitJson(fit: Fit): object {
  const { model } = fit;
  const { lambda, l1Ratio, gamma, converged, objective } = model.fit;
  const perClass = <Item>(items: Item[]): Item | Item[] => (model.classes.length === 2 ? items[0] : items);
  const spreads = model.fit.uncertainty && perClass(model.fit.uncertainty.intercepts);
  return {
    lambda,
    l1Ratio,
    gamma,
    converged,
    objective,
    intercept: perClass(model.intercepts),
    [model.fit.uncertainty?.kind === 'posterior' ? 'interceptPosteriorSd' : 'interceptStandardError']: spreads,
    coefficients: coefficientsOf(model),
    shapes: shapesOf(model),
    notes: model.notes,
    threshold: model.threshold,
    test: null,
    ...Object.fromEntries(scoredOn(fit).map(([key, { scores, confusion }]) => [key, { ...scores, confusion }])),
  };
}

export function outcomeLines({ fit: { model }, comparisons, seconds }: Outcome): string[] {
  const time = ['Time', `${seconds.read.toFixed(2)} s to read, ${seconds.fit.toFixed(2)} s to fit`];
  const scores = heldOutGrid(model);
  const sections = [
    noteLines(model.notes),
    gridLines({ rows: [...facts(model), time], textColumns: 2 }),
    scores ? gridLines(scores) : [],
    weightLines(model),
    shapeLines(model),
    ...Array.from(group(comparisons ?? [], ({ by }) => by).values(), comparisonLines),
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

function shapeLines(model: Model): string[] {
  const shapes = shapesOf(model);
  if (shapes.length === 0) return [];
  const rows = shapes.slice(0, SHAPES_SHOWN).map((effect) => [shapeTitle(effect), shapeLine(effect)]);
  const more = shapes.length > SHAPES_SHOWN ? [`and ${shapes.length - SHAPES_SHOWN} more; --json lists them all`] : [];
  return [SHAPES_EXPLAINED, ...gridLines({ rows, textColumns: 2 }), ...more];
}

function comparisonLines(comparisons: Comparison[]): string[] {
  const [{ by }] = comparisons;
  const models = comparisons.map(({ fit }) => fit.model);
  const line = (title: string, cellOf: (model: Model) => string): string[] => [title, ...models.map(cellOf)];
  const tested = models.flatMap(({ test }): [string, Scores][] => (test ? [['', test]] : []));
  const rows = [
    [
      by === 'shape' ? 'Shape' : 'Penalty',
      ...comparisons.map((each) => each[by] + (each.fit.model.fit.converged ? '' : ' (not converged)')),
    ],
    line('Lambda', ({ fit }) => figure(fit.lambda)),
    line('Features', (model) => String(featuresUsed(model))),
    line(`Cross-validated ${models[0].options.score}`, ({ fit }) =>
      fit.crossValidation ? scoreWithError(fit.crossValidation) : '',
    ),
    ...scoreGrid(tested).rows.slice(1),
  ].filter((cells) => cells.slice(1).some(Boolean));
  const verdicts = comparisons.flatMap((each) =>
    each.differences.map((difference) => differenceText(each[by], difference.against, difference)),
  );
  return [
    'On the same split:',
    ...gridLines({ rows, textColumns: rows[0].length }),
    ...(tested.length > 0 ? verdicts : [NO_TEST_ROWS]),
  ];
}
