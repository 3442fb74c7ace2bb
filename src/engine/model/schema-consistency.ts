import { leavesOf } from '../features/expression.js';
import { Features } from '../features/features.js';
import { kindOf } from '../features/terms/index.js';
import { count } from '../notes.js';
import { outputCount } from '../solvers/problem.js';
import { looseKey } from '../table/cells.js';
import { levelsOf } from '../table/input.js';
import { casedKey } from '../table/levels.js';
import { OTHER_LEVEL } from '../table/table.js';
import type { Model } from './model.js';

/** The ways in which the parts of a well-typed model disagree with each other. Only the first can be trusted. */
export function* inconsistencies(model: Model): Generator<string> {
  const { classes, positive, inputs, terms } = model;
  yield* repeats('class', classes);
  if (classes.length === 2 && positive !== classes[1]) yield 'positive should be the last of the two classes';
  if (classes.length > 2 && positive !== null) yield 'positive should be null with more than two classes';
  yield* repeats(
    'input',
    inputs.map(({ name }) => name),
  );
  for (const input of inputs) {
    if (input.kind !== 'text') continue;
    yield* repeats(`level of "${input.name}"`, input.levels.map(input.matchCase ? casedKey : looseKey));
    if (input.pooled && !input.levels.includes(OTHER_LEVEL)) yield `"${input.name}" lacks the level ${OTHER_LEVEL}`;
  }

  let size = 0;
  for (const [at, term] of terms.entries()) {
    const exists = term.inputs.every((input) => input < inputs.length);
    if (!exists || kindOf(term).size(term, inputs) < 0) yield `term ${at} does not fit its inputs`;
    else if (term.kind === 'levels' && (term.against ?? 0) > kindOf(term).size(term, inputs))
      yield `term ${at} does not fit its inputs`;
    size += kindOf(term).size(term, inputs);
  }
  const outputs = outputCount(classes.length);
  const lengths = {
    intercepts: outputs,
    weights: outputs * size,
    means: size,
    scales: size,
    standardErrors: outputs * size,
    ratioErrors: outputs * size,
    profiles: size + 1,
    stability: size,
  };
  for (const [key, length] of Object.entries(lengths))
    yield* checkLength(key, model[key as keyof typeof lengths], length);
  yield* checkLength('fit.uncertainty.intercepts', model.fit.uncertainty?.intercepts, outputs);

  const features = new Features(model);
  for (let feature = 0; feature < size; feature++) {
    for (const leaf of leavesOf(features.expression(feature))) {
      const input = inputs[leaf.input];
      const fits = input && (input.kind === 'text') === (leaf.op === 'is-level' || leaf.op === 'has-word');
      if (fits && (leaf.op !== 'is-level' || leaf.level in levelsOf(input))) continue;
      yield `term ${features.termOf[feature]} does not fit its inputs`;
    }
  }
}

function* checkLength(what: string, list: unknown[] | undefined, length: number): Generator<string> {
  if (list && list.length !== length) yield `${what} should hold ${count(length, 'number')}, not ${list.length}`;
}

function* repeats(what: string, names: string[]): Generator<string> {
  const seen = new Set<string>();
  for (const name of names) {
    if (seen.has(name)) yield `the ${what} "${name}" is listed twice`;
    seen.add(name);
  }
}
