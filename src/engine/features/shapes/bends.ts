// Finds where a number's effect bends, by forward selection on score tests (Rao, 1948). Sums over the rows between
// knots give the statistic of every span, so no feature is built.
import { binsOf, knotsOf, sortedValues } from './knots.js';
import { strengthOf, type Residuals } from './residuals.js';

export type Span = [low: number, high: number];

export interface Bend {
  span: Span;
  /** Chi-squared, given the straight line and the bends before it. */
  strength: number;
}

/** Their number grows with the root of the events. */
const KNOTS = { rate: 0.7, least: 4, most: 100 };
/** The precision of a prior on a span's rise in log-odds. It keeps a few extreme rows from making a bend. */
const RIDGE = 0.1;
/** A span that earlier ones explain but for this share of its variance is one of them. */
const DEPENDENT = 1e-6;
/** Past this skewness an effect mostly levels off, so a column gets spans to these shares of its knots untested. */
const LONG_TAIL = { skewness: 3, shares: [0.1, 0.4, 0.8] };

/** One column, binned at its knots. */
export class BendSearch {
  readonly knots: number[];
  private readonly skewness: number;
  /** The knots between the least and the greatest value, which a straight line follows too. */
  private readonly edges: number[];
  private readonly bins: Int16Array;

  constructor(
    private readonly values: Float64Array,
    events: number,
  ) {
    const sorted = sortedValues(values);
    const count = Math.min(Math.max(Math.round(KNOTS.rate * Math.sqrt(events)), KNOTS.least), KNOTS.most);
    this.knots = knotsOf(sorted, count);
    const [first, last] = [this.knots[0], this.knots.at(-1)!];
    this.edges = [Math.min(sorted[0], first), ...this.knots, Math.max(sorted.at(-1)!, last)];
    this.bins = binsOf(values, this.knots);
    this.skewness = skewnessOf(sorted);
  }

  /** Two knots allow only a straight line. */
  get mayBend(): boolean {
    return this.knots.length > 2;
  }

  /** From the first knot to the last. */
  get line(): Span {
    return [this.knots[0], this.knots.at(-1)!];
  }

  /** None unless the column has a long tail. */
  get tailSpans(): Span[] {
    if (!(Math.abs(this.skewness) > LONG_TAIL.skewness)) return [];
    const knots = this.skewness > 0 ? this.knots : this.knots.toReversed();
    const last = knots.length - 1;
    const places = new Set([last, ...LONG_TAIL.shares.map((share) => Math.max(1, Math.round(share * last)))]);
    return [...places].map((at) => [Math.min(knots[0], knots[at]), Math.max(knots[0], knots[at])]);
  }

  /** The best further span, time after time. With none `held`, the model has the number as it is. */
  *bends(residuals: Residuals, held: readonly Span[]): Generator<Bend> {
    const { edges, knots } = this;
    const hinges = this.hingesOf(residuals);
    const variances = hinges.products.slice();
    const varianceOf = (matrix: Float64Array, a: number, b: number): number =>
      matrix[a * edges.length + a] + matrix[b * edges.length + b] - 2 * matrix[a * edges.length + b];
    const place = (knot: number): number => knots.indexOf(knot) + 1;
    if (held.length === 0) hinges.sweep(0, edges.length - 1);
    for (const [low, high] of held) hinges.sweep(place(low), place(high));
    for (;;) {
      let [best, from, to] = [0, 0, 0];
      for (let a = 1; a < knots.length; a++) {
        for (let b = a + 1; b <= knots.length; b++) {
          const variance = varianceOf(hinges.products, a, b);
          const statistic = hinges.squaredScore(a, b) / (variance + RIDGE * (edges[b] - edges[a]) ** 2);
          if (statistic > best && variance > DEPENDENT * varianceOf(variances, a, b))
            [best, from, to] = [statistic, a, b];
        }
      }
      if (best === 0) return;
      yield { span: [edges[from], edges[to]], strength: strengthOf(best, residuals) };
      hinges.sweep(from, to);
    }
  }

  private hingesOf({ outputs, values: residuals, curvatures }: Residuals): Hinges {
    const { values, bins, edges } = this;
    const size = edges.length;
    // By bin, the sums of a curvature times 1, x and x², then of each output's residual times 1 and x.
    const width = 3 + 2 * outputs;
    const sums = new Float64Array((size + 1) * width);
    const [origin] = this.knots;
    for (let row = 0; row < bins.length; row++) {
      if (bins[row] < 0) continue;
      const [at, x, curvature] = [(bins[row] + 1) * width, values[row] - origin, curvatures[row]];
      sums[at] += curvature;
      sums[at + 1] += curvature * x;
      sums[at + 2] += curvature * x * x;
      for (let k = 0; k < outputs; k++) {
        sums[at + 3 + 2 * k] += residuals[row * outputs + k];
        sums[at + 4 + 2 * k] += residuals[row * outputs + k] * x;
      }
    }
    for (let at = width; at < sums.length; at++) sums[at] += sums[at - width];
    const below = (edge: number, sum: number): number => sums[edge * width + sum];
    const above = (edge: number, sum: number): number => below(size, sum) - below(edge, sum);
    const hinged = (edge: number, sum: number): number =>
      below(edge, sum + 1) + (edges[edge] - origin) * above(edge, sum);
    const means = edges.map((_, edge) => hinged(edge, 0) / (below(size, 0) || 1));

    const hinges = new Hinges(size, outputs);
    for (let a = 0; a < size; a++) {
      for (let k = 0; k < outputs; k++)
        hinges.scores[a * outputs + k] = hinged(a, 3 + 2 * k) - means[a] * below(size, 3 + 2 * k);
      for (let b = a; b < size; b++) {
        const product = below(a, 2) + (edges[a] - origin) * (hinged(b, 0) - below(a, 1));
        hinges.products[a * size + b] = hinges.products[b * size + a] = product - means[a] * hinged(b, 0);
      }
    }
    return hinges;
  }
}

function skewnessOf(values: Float64Array): number {
  let [total, squares, cubes] = [0, 0, 0];
  for (const value of values) total += value;
  for (const value of values) {
    const distance = value - total / values.length;
    squares += distance * distance;
    cubes += distance * distance * distance;
  }
  return (Math.sqrt(values.length) * cubes) / squares ** 1.5;
}

/** The features min(x, edge), centred: their information matrix and their scores. A span is one less another. */
class Hinges {
  readonly products: Float64Array;
  readonly scores: Float64Array;

  constructor(
    private readonly size: number,
    private readonly outputs: number,
  ) {
    this.products = new Float64Array(size * size);
    this.scores = new Float64Array(size * outputs);
  }

  squaredScore(from: number, to: number): number {
    const { scores, outputs } = this;
    let total = 0;
    for (let k = 0; k < outputs; k++) total += (scores[to * outputs + k] - scores[from * outputs + k]) ** 2;
    return total;
  }

  /** Leaves what the span does not explain. */
  sweep(from: number, to: number): void {
    const { products, scores, size, outputs } = this;
    const shared = Float64Array.from({ length: size }, (_, a) => products[to * size + a] - products[from * size + a]);
    const variance = shared[to] - shared[from];
    if (!(variance > 0)) return;
    for (let k = 0; k < outputs; k++) {
      const slope = (scores[to * outputs + k] - scores[from * outputs + k]) / variance;
      for (let a = 0; a < size; a++) scores[a * outputs + k] -= slope * shared[a];
    }
    for (let a = 0; a < size; a++)
      for (let b = 0; b < size; b++) products[a * size + b] -= (shared[a] * shared[b]) / variance;
  }
}
