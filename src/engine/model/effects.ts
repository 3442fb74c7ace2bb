// What each term adds to the log-odds, against the average training row.
import { Features, type Distribution, type FittedFormula, type Formula } from '../features/features.js';
import { kindOf } from '../features/terms/index.js';
import type { Axis } from '../features/terms/kind.js';
import { levelLabel, levelsOf, type NumberInput } from '../table/input.js';
import type { Model } from './model.js';
import { correlationsOf, featuresOnAxes } from './surface.js';

/** A broken line through `values` at `knots`. A curve is flat beyond its ends, and a straight line goes on. */
export interface LineEffect {
  kind: 'curve' | 'straight';
  input: NumberInput;
  knots: number[];
  values: number[];
  histogram?: Required<Omit<Distribution, 'term'>>;
}

/** Levels, or words, the strongest first. */
export interface BarsEffect {
  kind: 'levels' | 'words';
  labels: string[];
  values: number[];
}

/** `values` and `shares` have a list for each of the first column's labels. */
export interface GridEffect {
  kind: 'pair';
  labels: string[][];
  values: number[][];
  shares?: number[][];
}

export type Effect = {
  name: string;
  columns: string[];
  /** The standard deviation of the effect over the training rows. For words, as if they occurred independently. */
  size: number;
} & (LineEffect | BarsEffect | GridEffect);

/** One output's standardized weights, one for each feature. */
type Weights = ArrayLike<number>;

export class Effects {
  readonly features: Features;
  private readonly distributions: Map<number, Distribution>;
  private readonly correlations = new Map<number, number[][]>();

  constructor(private readonly formula: FittedFormula) {
    this.features = new Features(formula);
    this.distributions = new Map(formula.distributions?.map((distribution) => [distribution.term, distribution]));
  }

  /** The terms that have a weight, the largest effect first. */
  ranked(weights: Weights): number[] {
    const sizes = this.formula.terms.map((_, term) => this.sizeOf(term, weights));
    return [...sizes.keys()].filter((term) => sizes[term] > 0).sort((a, b) => sizes[b] - sizes[a]);
  }

  sizeOf(term: number, weights: Weights): number {
    const { means, scales, terms } = this.formula;
    const [first, end] = [this.features.starts[term], this.features.starts[term + 1]];
    let [variance, mean] = [0, 0];
    if (kindOf(terms[term]).whole) {
      this.correlationsOf(term).forEach((row, i) =>
        row.forEach((correlation, j) => (variance += correlation * weights[first + i] * weights[first + j])),
      );
    } else if (terms[term].kind === 'levels') {
      for (let at = first; at < end; at++) {
        const weight = weights[at] / scales[at] || 0;
        [variance, mean] = [variance + means[at] * weight ** 2, mean + means[at] * weight];
      }
    } else for (let at = first; at < end; at++) variance += weights[at] ** 2;
    return Math.sqrt(Math.max(variance - mean ** 2, 0));
  }

  effectOf(term: number, weights: Weights): Effect {
    const { inputs, terms } = this.formula;
    const columns = terms[term].inputs.map((input) => inputs[input].name);
    const name = termName(this.formula, term);
    return { name, columns, size: this.sizeOf(term, weights), ...this.shapeOf(term, weights) };
  }

  private shapeOf(at: number, weights: Weights): LineEffect | BarsEffect | GridEffect {
    const { inputs, terms, means, scales } = this.formula;
    const [term, first] = [terms[at], this.features.starts[at]];
    const own = Array.from(
      { length: this.features.starts[at + 1] - first },
      (_, j) => weights[first + j] / scales[first + j] || 0,
    );
    const average = own.reduce((sum, weight, j) => sum + weight * means[first + j], 0);
    const valuesOn = (axes: Axis[]): number[] => {
      const features = featuresOnAxes(this.features, at, axes);
      return Array.from(features[0], (_, point) =>
        own.reduce((sum, weight, j) => sum + weight * features[j][point], -average),
      );
    };
    const input = inputs[term.inputs[0]];
    const axes = kindOf(term).whole?.(term, inputs).axes;
    const { from, step, shares } = this.distributions.get(at) ?? {};

    if (axes?.length === 2) {
      const width = axes[1].values.length;
      const rowsOf = (list: number[]): number[][] =>
        axes[0].values.map((_, row) => list.slice(row * width, (row + 1) * width));
      return {
        kind: 'pair',
        labels: axes.map(({ labels }) => labels!),
        values: rowsOf(valuesOn(axes)),
        shares: shares && rowsOf(shares),
      };
    }
    if (term.kind === 'words') {
      const strongest = [...own.keys()]
        .filter((j) => own[j] !== 0)
        .sort((a, b) => Math.abs(weights[first + b]) - Math.abs(weights[first + a]));
      return { kind: 'words', labels: strongest.map((j) => term.words[j]), values: strongest.map((j) => own[j]) };
    }
    if (term.kind === 'levels') {
      const values = term.reference === undefined ? own : own.toSpliced(term.reference, 0, 0);
      return {
        kind: 'levels',
        labels: levelsOf(input).map(levelLabel),
        values: values.map((weight) => weight - average),
      };
    }
    if (term.kind === 'missing' || input.kind === 'boolean') {
      const labels = term.kind === 'missing' ? ['present', 'missing'] : ['false', 'true'];
      return { kind: 'levels', labels, values: [-average, own[0] - average] };
    }
    const histogram = step ? { from: from ?? 0, step, shares: shares! } : undefined;
    const ends = histogram ? binsOf(histogram) : [-2, 2].map((spread) => means[first] + spread * scales[first]);
    const knots = axes?.[0].values ?? [ends[0], ends.at(-1)!];
    const values = valuesOn([{ input: term.inputs[0], values: knots }]);
    return { kind: axes ? 'curve' : 'straight', input: input as NumberInput, knots, values, histogram };
  }

  /** Without a distribution, all knots or cells count alike. */
  private correlationsOf(at: number): number[][] {
    if (!this.correlations.has(at)) {
      const [term, distribution] = [this.formula.terms[at], this.distributions.get(at)];
      let { axes } = kindOf(term).whole!(term, this.formula.inputs);
      if (axes.length === 1 && distribution?.step) axes = [{ ...axes[0], values: binsOf(distribution) }];
      const features = featuresOnAxes(this.features, at, axes);
      const shares = Array.from(features[0] ?? [], (_, point) => distribution?.shares[point] ?? 1);
      this.correlations.set(at, correlationsOf(features, shares));
    }
    return this.correlations.get(at)!;
  }
}

export function termName({ inputs, terms }: Formula, term: number): string {
  return (
    terms[term].inputs.map((input) => inputs[input].name).join(' × ') +
    (terms[term].kind === 'missing' ? '=(missing)' : '')
  );
}

function binsOf({ from = 0, step = 1, shares }: Omit<Distribution, 'term'>): number[] {
  return shares.map((_, bin) => from + bin * step);
}

export function standardizedWeights({ weights, scales }: Model, output: number): number[] {
  return scales.map((scale, feature) => weights[output * scales.length + feature] * scale);
}

/** The effect of each term that has a weight, the largest first. With several classes, class after class. */
export function effectsOf(model: Model): (Effect & { class?: string })[] {
  const effects = new Effects(model);
  return model.intercepts.flatMap((_, output) => {
    const weights = standardizedWeights(model, output);
    const own = model.positive === null && { class: model.classes[output] };
    return effects.ranked(weights).map((term) => ({ ...own, ...effects.effectOf(term, weights) }));
  });
}
