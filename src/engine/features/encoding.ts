import { inputOf } from '../table/input.js';
import type { Design } from './design.js';
import { Evaluator, withoutGaps } from './evaluator.js';
import { Features, type Formula } from './features.js';
import { momentsOf, type Moments } from './moments.js';
import { pooledInput } from './pooling.js';
import type { RowSubset } from './row-subset.js';
import { TERM_KINDS, type Term } from './terms/index.js';
import type { Evidence } from './terms/kind.js';

/** An input for each column of the table, and its terms. */
export function learnFormula(rows: RowSubset, labels: Int32Array, options: Evidence['options']): Formula {
  const inputs = rows.table.columns.map((column) =>
    column.kind === 'text' ? pooledInput(column, rows.levelCounts(column), options) : inputOf(column),
  );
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

  constructor(
    readonly formula: Formula,
    private readonly training: RowSubset,
    rowWeights?: Float64Array,
  ) {
    this.features = new Features(formula);
    this.moments = momentsOf(training.rows.length, this.features.count, this.reader(training), rowWeights);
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
    const read = this.reader(subset);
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
