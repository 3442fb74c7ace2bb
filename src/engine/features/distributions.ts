// Where the training rows lie along a term's inputs, so that an effect can be drawn over its data.
import { bisectLeft, tickStep } from 'd3-array';
import { numbersAt } from '../table/cells.js';
import type { NumberColumn } from '../table/table.js';
import { Evaluator } from './evaluator.js';
import type { Distribution, Formula } from './features.js';
import type { RowSubset } from './row-subset.js';
import { sortedValues } from './shapes/knots.js';
import { kindOf } from './terms/index.js';
import type { Axis } from './terms/kind.js';

const ROWS = 4000;
const BINS = 24;
/** In a table of more terms, only curves and pairs get one. */
const MOST_TERMS = 500;

export function distributionsOf({ inputs, terms }: Formula, all: RowSubset): Distribution[] {
  const subset = all.sample(ROWS);
  const evaluator = new Evaluator(subset, inputs, subset.table.columns);
  const numbersOf = (input: number): Float64Array =>
    numbersAt(subset.table.columns[input] as NumberColumn, subset.rows);
  const placesOn = ({ input, values }: Axis): number[] =>
    inputs[input].kind === 'text'
      ? Array.from(evaluator.levels(input), (level) =>
          values.includes(level) ? values.indexOf(level) : values.length - 1,
        )
      : Array.from(numbersOf(input), (value) => (Number.isNaN(value) ? NaN : bisectLeft(values, value)));
  return terms.flatMap((term, at): Distribution | [] => {
    const axes = kindOf(term).whole?.(term, inputs).axes;
    if (axes?.length === 2) {
      const [[first, second], [height, width]] = [axes.map(placesOn), axes.map(({ values }) => values.length)];
      return {
        term: at,
        shares: sharesOf(
          first.map((place, row) => place * width + second[row]),
          height * width,
        ),
      };
    }
    const [input] = term.inputs;
    if (!axes && (term.kind !== 'number' || terms.length > MOST_TERMS || inputs[input].kind === 'boolean')) return [];
    const histogram = histogramOf(numbersOf(input), axes?.[0].values);
    return histogram ? { term: at, ...histogram } : [];
  });
}

/** It covers the knots, if given, or else all but the outer hundredths. */
function histogramOf(values: Float64Array, knots?: number[]): Omit<Distribution, 'term'> | undefined {
  const sorted = sortedValues(values);
  const tail = Math.ceil(sorted.length / 100);
  const [low, high] = knots ? [knots[0], knots.at(-1)!] : [sorted[tail], sorted[sorted.length - 1 - tail]];
  if (!(high > low)) return undefined;
  const step = Math.max(tickStep(low, high, BINS), sorted.every(Number.isInteger) ? 1 : 0);
  const first = Math.round(low / step);
  const count = Math.round(high / step) - first + 1;
  const bins = values.map((value) => Math.min(Math.max(Math.round(value / step) - first, 0), count - 1));
  return { from: Number((first * step).toPrecision(15)) + 0, step, shares: sharesOf(bins, count) };
}

/** NaN is in no bin. */
function sharesOf(bins: ArrayLike<number>, count: number): number[] {
  const counts = new Int32Array(count);
  for (let row = 0; row < bins.length; row++) if (bins[row] >= 0) counts[bins[row]]++;
  return Array.from(counts, (rows) => Number((rows / bins.length).toPrecision(2)));
}
