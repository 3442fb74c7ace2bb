// A model whose every figure can be worked out on paper.
import { parseTrainOptions } from '../../src/engine/options.js';

export const HOSTILE = [
  '<img src=x onerror=alert(1)>',
  '[click](command:workbench.action.quit)',
  'https://example.invalid www.example.invalid',
  '$(bug) **bold** `code` &amp;',
  'a "quoted" back\\slash \\| bar',
  'two\nlines',
  '__proto__',
];

/** Each column is `[name, weight]`, with mean 0 and SD 1, or `[name, { level: weight }]`, with the reference level "none". */
export function handModel(specs, { file = 'data.csv', ...rest } = {}) {
  const isNumber = ([, weight]) => typeof weight === 'number';
  const inputs = specs.map((spec) =>
    isNumber(spec)
      ? { name: spec[0], kind: 'number' }
      : { name: spec[0], kind: 'text', levels: ['none', ...Object.keys(spec[1])] },
  );
  const terms = specs.map((spec, input) =>
    isNumber(spec) ? { kind: 'number', inputs: [input] } : { kind: 'levels', inputs: [input], reference: 0 },
  );
  const each = (ofNumber, ofLevel) =>
    specs.flatMap((spec) => (isNumber(spec) ? ofNumber(spec[1]) : Object.values(spec[1]).map(ofLevel)));
  return {
    format: 'logitlab-model',
    version: 2,
    target: 'churned',
    classes: ['no', 'yes'],
    positive: 'yes',
    intercepts: [0],
    inputs,
    terms,
    weights: each(Number, Number),
    means: each(
      () => 0,
      () => 0.2,
    ),
    scales: each(
      () => 1,
      () => 0.4,
    ),
    fit: { lambda: 0.01, l1Ratio: 1, objective: 0.5, converged: true, trainRows: 100 },
    test: null,
    options: parseTrainOptions({ target: 'churned' }),
    data: { file, rows: 100, header: true, columns: [...specs.map(([name]) => name), 'churned'] },
    notes: [],
    ...rest,
  };
}

/** By standardized weight: tenure, monthly_fee, plan=gold, name, x. */
export const CHURN = [
  ['monthly_fee', Math.LN2],
  ['tenure', -Math.log(3)],
  ['shoe size', 0],
  ['plan', { gold: 1, 'two\nlines': 0 }],
  ['name', 0.2],
  ['x', 0.1],
];
