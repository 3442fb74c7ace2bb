import { Encoding } from '../../features/encoding.js';
import type { Features, Formula } from '../../features/features.js';
import type { RowSubset } from '../../features/row-subset.js';
import { eventsOf, residualsOf, type Residuals } from '../../features/shapes/residuals.js';
import type { Term } from '../../features/terms/index.js';
import { probabilitiesOf } from '../../model/score.js';
import { NewtonSolver } from '../../solvers/newton/solver.js';
import { classShares, marginsOf } from '../../solvers/objective.js';
import type { Coefficients, Problem } from '../../solvers/problem.js';
import { classTotals, weightsOf, type Weighting } from '../row-weights.js';

/** The share of the universal threshold (Donoho and Johnstone, 1994) at which a pilot is fitted, on a long and on a wide table. */
const STRENGTH = { long: 0.3, wide: 0.6 };

/** A curve takes the place of its number, and pairs come last. */
export function withShapes({ inputs, terms }: Formula, shapes: readonly Term[]): Formula {
  const curves = new Map(shapes.filter(({ kind }) => kind === 'curve').map((term) => [term.inputs[0], term]));
  const bent = terms.map((term) => (term.kind === 'number' && curves.get(term.inputs[0])) || term);
  return { inputs, terms: [...bent, ...shapes.filter(({ kind }) => kind !== 'curve')] };
}

export interface PilotFit {
  residuals: Residuals;
  /** For each input, the total size of its standardized weights. */
  importance: Float64Array;
}

/** Quick L1 fits at a strength that needs no tuning. */
export class Pilot {
  readonly events: number;
  private readonly outcomes: Omit<Problem, 'design'>;
  private last?: { shapes: string; fit: PilotFit };
  private solved?: { solution: Coefficients; features: Features };

  constructor(
    readonly straight: Formula,
    readonly rows: RowSubset,
    weighting: Weighting,
  ) {
    const labels = rows.rows.map((row) => weighting.labels[row]);
    const rowWeights = weightsOf(weighting, rows.rows, classTotals(weighting, rows.rows));
    this.outcomes = { labels, classCount: weighting.classCount, rowWeights };
    this.events = eventsOf(labels);
  }

  fit(shapes: readonly Term[]): PilotFit {
    const key = JSON.stringify(shapes);
    if (this.last?.shapes !== key) this.last = { shapes: key, fit: this.solve(shapes) };
    return this.last.fit;
  }

  private solve(shapes: readonly Term[]): PilotFit {
    const { straight, rows, outcomes } = this;
    const encoding = new Encoding(withShapes(straight, shapes), rows, outcomes.rowWeights);
    const [design, { features }] = [encoding.design(), encoding];
    const variance = Math.max(...classShares(outcomes).map((share) => share * (1 - share)));
    const universal = Math.sqrt((2 * Math.log(features.count + 1) * variance) / design.rowCount);
    const share = STRENGTH.long + (STRENGTH.wide - STRENGTH.long) * Math.min(1, features.count / design.rowCount);
    const solver = new NewtonSolver({ ...outcomes, design }, { l1Ratio: 1 }, 'single');
    if (this.solved) solver.startFrom(carriedOver(this.solved.solution, this.solved.features, features));
    const solution = solver.solve(share * universal);
    this.solved = { solution, features };
    const importance = new Float64Array(straight.inputs.length);
    solution.weights.forEach(
      (weight, at) => (importance[features.term(at % features.count).inputs[0]] += Math.abs(weight)),
    );
    const probabilities = probabilitiesOf(marginsOf(design, solution), solution.intercepts.length);
    return { residuals: residualsOf(outcomes, probabilities), importance };
  }
}

/** Terms keep their places and only gain features. A number's weight goes to the first span of its curve. */
function carriedOver({ weights, intercepts }: Coefficients, from: Features, to: Features): Coefficients {
  const carried = new Float64Array(intercepts.length * to.count);
  weights.forEach((weight, at) => {
    const [output, feature] = [Math.floor(at / from.count), at % from.count];
    const term = from.termOf[feature];
    carried[output * to.count + to.starts[term] + feature - from.starts[term]] = weight;
  });
  return { weights: carried, intercepts };
}

/** At most this many of some inputs, the most important ones, in their order. */
export function leading(inputs: number[], most: number, importance: () => Float64Array): number[] {
  if (inputs.length <= most) return inputs;
  const sizes = importance();
  return inputs
    .toSorted((a, b) => sizes[b] - sizes[a])
    .slice(0, most)
    .sort((a, b) => a - b);
}
