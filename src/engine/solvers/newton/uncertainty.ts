import { momentsOf } from '../../features/moments.js';
import { probabilitiesOf } from '../../model/score.js';
import { marginsOf } from '../objective.js';
import type { Coefficients, Penalty, Problem, Solution } from '../problem.js';
import { Information } from './information.js';

/** A variance inflated this much by other columns comes from the damping: the data does not determine that weight. */
const UNDETERMINED = 1e10;

export interface Sampling {
  /** The rows' total weight. */
  observations: number;
  /** The group of each row, where rows that share one depend on each other. */
  clusters?: Int32Array;
  /** For each feature, the one whose weight its odds ratio is measured from, if there is one. */
  baselines: (number | undefined)[];
}

/** In the columns' own units. NaN marks what is not determined. */
export interface Deviations extends Coefficients {
  /** Of each weight less its baseline's, where any feature has one. */
  contrasts?: Float64Array;
  clusters?: number;
}

/**
 * Standard deviations from the curvature at an optimum without L1. Several classes are measured against the first
 * without a penalty, and against their mean with one.
 */
export function standardDeviations(
  problem: Problem,
  penalty: Penalty,
  solution: Solution,
  sampling: Sampling,
): Deviations {
  const [{ means, scales }, centred] = recentred(problem, solution);
  const information = new Information({ ...problem, design: { ...problem.design, means } }, penalty, solution.lambda);
  const { loss, working, slots } = information;
  working.fromCoefficients(centred, information.point);
  information.update();
  const sandwich = sampling.clusters && new Sandwich(information, sampling.clusters);

  const { columns, outputs } = working.coordinates;
  const centring = solution.lambda > 0 && loss.outputs > 1 ? 1 / loss.outputs : 0;
  /** Of a sum of one output's standardized weights, each times its column's amount. */
  const deviation = (output: number, amountOf: (column: number) => number): number => {
    const vector = Float64Array.from(
      slots,
      (slot) => amountOf(columns[slot]) * (Number(outputs[slot] === output) - centring),
    );
    const alone = vector.reduce((sum, value, i) => sum + value ** 2 / information.diagonal[i], 0);
    const variance = information.whiten(vector);
    if (!(variance <= UNDETERMINED * alone)) return NaN;
    return Math.sqrt(sandwich?.varianceAlong(information.unwhiten(vector)) ?? variance / sampling.observations);
  };
  const ofWeight = (at: number, baseline?: number): number => {
    const feature = at % scales.length;
    if (scales[feature] === 0) return NaN;
    const amountOf = (column: number): number =>
      (Number(column === feature) - Number(column === baseline)) / scales[column] || 0;
    return deviation(Math.floor(at / scales.length), amountOf);
  };

  const weights = solution.weights.map((_, at) => ofWeight(at));
  const { baselines } = sampling;
  const contrasts = baselines.some((baseline) => baseline !== undefined)
    ? weights.map((own, at) =>
        baselines[at % scales.length] === undefined ? own : ofWeight(at, baselines[at % scales.length]),
      )
    : undefined;
  const intercepts = solution.intercepts.map((_, output) =>
    deviation(output, (column) => information.interceptAmount(column)),
  );
  return { weights, intercepts, contrasts, clusters: sandwich?.count };
}

/**
 * The same fit about the means of the rows that have curvature. An outlier has none, and about a mean that it has moved
 * far, the rest of its column would pass for a constant.
 */
function recentred({ design, labels, classCount }: Problem, solution: Solution): [Problem['design'], Coefficients] {
  const probabilities = probabilitiesOf(marginsOf(design, solution), solution.intercepts.length);
  const curvatures = Float64Array.from(labels, (_, row) =>
    probabilities.subarray(row * classCount, (row + 1) * classCount).reduce((sum, p) => sum + p * (1 - p), 1e-300),
  );
  const average = curvatures.reduce((sum, curvature) => sum + curvature) / labels.length;
  const { length } = design.means;
  const { means } = momentsOf(
    design.rowCount,
    length,
    (feature, buffer) => design.read(feature, buffer),
    curvatures.map((each) => each / average),
  );
  const intercepts = solution.intercepts.slice();
  solution.weights.forEach((weight, at) => {
    if (weight !== 0)
      intercepts[Math.floor(at / length)] +=
        (weight * (means[at % length] - design.means[at % length])) / design.scales[at % length];
  });
  return [
    { ...design, means },
    { weights: solution.weights, intercepts },
  ];
}

/** Cluster-robust variances (Liang and Zeger, 1986), times G / (G - 1) for G clusters. */
class Sandwich {
  readonly count: number;
  private readonly clusterOf: Int32Array;

  constructor(
    private readonly information: Information,
    groups: Int32Array,
  ) {
    const numbers = new Map([...new Set(groups)].map((group, number) => [group, number]));
    this.count = numbers.size;
    this.clusterOf = groups.map((group) => numbers.get(group)!);
  }

  /** `direction` is a contrast times the inverse Hessian. */
  varianceAlong(direction: Float64Array): number {
    const { information, clusterOf, count } = this;
    const { residuals, matrix } = information.loss;
    const [changes, sums] = [information.changeOfMargins(direction), new Float64Array(count)];
    for (let start = 0; start < residuals.length; start += matrix.rows) {
      for (let row = 0; row < clusterOf.length; row++)
        sums[clusterOf[row]] += residuals[start + row] * changes[start + row];
    }
    return (sums.reduce((total, sum) => total + sum ** 2, 0) * count) / (count - 1);
  }
}
