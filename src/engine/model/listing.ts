import type { FittedFormula } from '../features/features.js';
import { kindOf } from '../features/terms/index.js';
import { Effects } from './effects.js';

/** One output's non-zero weights, by ascending feature or line. */
export interface SparseWeights {
  features: ArrayLike<number>;
  values: ArrayLike<number>;
}

/** The lines of a list or a chart of weights. Each is a feature, except that a curve or a pair is one line. */
export class Listing {
  readonly effects: Effects;
  readonly names: string[] = [];
  /** The first feature of each line, and the line of each feature. */
  readonly leaders: number[] = [];
  readonly lineOf: Int32Array;
  /** The lines of curves and pairs. In place of a standardized weight they have the size of their effect. */
  readonly unsigned: Set<number> = new Set();

  constructor(formula: FittedFormula) {
    const { features } = (this.effects = new Effects(formula));
    this.lineOf = new Int32Array(features.count);
    features.names().forEach((name, feature) => {
      if (features.leader(feature) === feature) {
        const term = features.term(feature);
        const whole = kindOf(term).whole?.(term, formula.inputs);
        if (whole) this.unsigned.add(this.names.length);
        this.names.push(whole?.name ?? name);
        this.leaders.push(feature);
      }
      this.lineOf[feature] = this.names.length - 1;
    });
  }

  /** From the features' standardized weights to the lines'. */
  fold(weights: SparseWeights): SparseWeights {
    if (this.unsigned.size === 0) return weights;
    const { effects, lineOf, unsigned } = this;
    const dense = new Float64Array(lineOf.length);
    const lines: number[] = [];
    for (let at = 0; at < weights.features.length; at++) {
      dense[weights.features[at]] = weights.values[at];
      if (lines.at(-1) !== lineOf[weights.features[at]]) lines.push(lineOf[weights.features[at]]);
    }
    const values = lines.map((line) => {
      const leader = this.leaders[line];
      return unsigned.has(line) ? effects.sizeOf(effects.features.termOf[leader], dense) : dense[leader];
    });
    return { features: lines, values };
  }
}
