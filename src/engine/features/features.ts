import type { Input, NumberInput } from '../table/input.js';
import { freeName } from '../table/names.js';
import type { Expression } from './expression.js';
import { kindOf, type Term } from './terms/index.js';

/** How cells become features. */
export interface Formula {
  inputs: Input[];
  terms: Term[];
}

/** Where the training rows lie along a term's inputs. */
export interface Distribution {
  term: number;
  /** Of one input: bin i is centred on `from + i * step`, and the outer bins hold the tails. */
  from?: number;
  step?: number;
  /** The rows' share in each bin, or in each cell of a pair's axes, the second running fastest. */
  shares: number[];
}

/** A formula, and what the training rows showed of its features. */
export interface FittedFormula extends Formula {
  /** A mean stands in where its feature is missing. */
  means: number[];
  /** Population SDs. A weight times its scale is the standardized weight. */
  scales: number[];
  distributions?: Distribution[];
}

/** What one unit of a feature is. An indicator is 1 where something holds, else 0. */
export type FeatureKind = NumberInput['kind'] | 'indicator';

/** Numbers the features of a formula, term after term, and tells what each one is. */
export class Features {
  readonly count: number;
  /** Term t has the features from `starts[t]` up to `starts[t + 1]`. */
  readonly starts: Int32Array;
  readonly termOf: Int32Array;

  constructor(readonly formula: Formula) {
    const { inputs, terms } = formula;
    const starts = (this.starts = new Int32Array(terms.length + 1));
    for (let at = 0; at < terms.length; at++) starts[at + 1] = starts[at] + kindOf(terms[at]).size(terms[at], inputs);
    this.count = starts[terms.length];
    this.termOf = new Int32Array(this.count);
    for (let at = 0; at < terms.length; at++) this.termOf.fill(at, starts[at], starts[at + 1]);
  }

  term(feature: number): Term {
    return this.formula.terms[this.termOf[feature]];
  }

  /** The first input of its term. */
  input(feature: number): Input {
    return this.formula.inputs[this.term(feature).inputs[0]];
  }

  expression(feature: number): Expression {
    const term = this.term(feature);
    return kindOf(term).expression(term, feature - this.starts[this.termOf[feature]], this.formula.inputs);
  }

  kind(feature: number): FeatureKind {
    const [{ op }, { kind }] = [this.expression(feature), this.input(feature)];
    return kind !== 'text' && (op === 'number' || op === 'clamp') ? kind : 'indicator';
  }

  penaltyFactor(feature: number): number {
    return this.term(feature).factors?.[feature - this.starts[this.termOf[feature]]] ?? 1;
  }

  /** See `TermKind.baseline`. */
  baseline(feature: number): { level: string; feature?: number } | undefined {
    const term = this.term(feature);
    const { level, at } = kindOf(term).baseline?.(term, this.formula.inputs) ?? {};
    if (level === undefined) return undefined;
    return at === undefined ? { level } : { level, feature: this.starts[this.termOf[feature]] + at };
  }

  /** The first feature of its curve or pair, or else itself. */
  leader(feature: number): number {
    return kindOf(this.term(feature)).whole ? this.starts[this.termOf[feature]] : feature;
  }

  /** Distinct, even where a column is called what another's level is. */
  names(): string[] {
    const { inputs } = this.formula;
    let taken: Set<string> | undefined;
    return this.map((feature) => {
      const term = this.term(feature);
      const name = kindOf(term).featureName(term, feature - this.starts[this.termOf[feature]], inputs);
      if (name === inputs[term.inputs[0]].name) return name;
      const free = freeName(name, (taken ??= new Set(inputs.map((input) => input.name))));
      taken.add(free);
      return free;
    });
  }

  map<Item>(itemOf: (feature: number) => Item): Item[] {
    return Array.from(this.termOf, (_, feature) => itemOf(feature));
  }
}
