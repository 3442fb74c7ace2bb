import { inputOf, type Input } from '../table/input.js';
import type { Design } from './design.js';
import { distributionsOf } from './distributions.js';
import { Evaluator, withoutGaps } from './evaluator.js';
import { Features, type FittedFormula, type Formula } from './features.js';
import { momentsOf, type Moments } from './moments.js';
import { pooledInput } from './pooling.js';
import type { RowSubset } from './row-subset.js';
import { TERM_KINDS, type Term } from './terms/index.js';
import type { Evidence } from './terms/kind.js';

/** An input for each column of the table, and its terms. */
export function learnFormula(rows: RowSubset, labels: Int32Array, options: Evidence['options']): Formula {
  const inputs = rows.table.columns.map((column): Input => {
    if (column.kind !== 'text') return inputOf(column);
    // A text that is read for its words has no levels.
    if (options.asWords?.includes(column.name)) return { name: column.name, kind: 'text', levels: [] };
    return pooledInput(column, rows.levelCounts(column), options);
  });
  const evidence = { inputs, rows, labels, options };
  const kinds = Object.entries(TERM_KINDS).filter(([, kind]) => kind.learn);
  const terms: Term[] = [];
  for (let input = 0; input < inputs.length; input++) {
    for (const [name, kind] of kinds) {
      const learned = kind.learn!(input, evidence);
      if (learned) terms.push(Object.assign(learned, { kind: name }) as Term);
    }
  }
  return { inputs, terms };
}

/** A formula's features, measured on the training rows. */
export class Encoding {
  readonly features: Features;
  readonly moments: Moments;
  private readonly readTraining: Design['read'];
  private outline?: FittedFormula;

  constructor(
    readonly formula: Formula,
    private readonly training: RowSubset,
    rowWeights?: Float64Array,
  ) {
    this.features = new Features(formula);
    this.readTraining = this.reader(training);
    this.moments = momentsOf(training.rows.length, this.features.count, this.readTraining, rowWeights);
  }

  /** All that a model says of its features, apart from their weights. */
  get fitted(): FittedFormula {
    const { formula, moments, training } = this;
    return (this.outline ??= {
      ...formula,
      means: [...moments.means],
      scales: [...moments.scales],
      distributions: distributionsOf(formula, training),
    });
  }

  /** Has the inputs that held bare numbers such as 15 refuse 15%. It concerns other files, so no fold needs it. */
  guardPercentages(): void {
    this.moments.means.forEach((mean, feature) => {
      const input = this.features.input(feature);
      if (Math.abs(mean) > 1 && input.kind === 'number' && !input.unit) input.refusesPercent = true;
    });
  }

  /** Of any rows of the table. */
  design(subset: RowSubset = this.training): Design {
    const { means, scales, missing } = this.moments;
    const read = subset === this.training ? this.readTraining : this.reader(subset);
    return {
      rowCount: subset.rows.length,
      means,
      scales,
      read: (feature, buffer) =>
        subset === this.training && missing[feature] === 0
          ? read(feature, buffer)
          : withoutGaps(read(feature, buffer), means[feature]),
    };
  }

  private reader(subset: RowSubset): Design['read'] {
    const evaluator = new Evaluator(subset, this.formula.inputs, subset.table.columns);
    return (feature, buffer) => evaluator.evaluate(this.features.expression(feature), buffer);
  }
}
