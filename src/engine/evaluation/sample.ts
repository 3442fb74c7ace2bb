/** Kish's effective sample size: as many rows of equal weight would give a mean that is as precise. */
export function effectiveRows(weights: ArrayLike<number>): number {
  let [total, squares] = [0, 0];
  for (let row = 0; row < weights.length; row++) {
    total += weights[row];
    squares += weights[row] ** 2;
  }
  return squares > 0 ? total ** 2 / squares : 0;
}

/** How the scored rows were drawn. Each group is one independent draw, and a weight says how much a row counts. */
export class Sample {
  /** The rows whose weight is above 0. */
  readonly rows: Int32Array;
  readonly weights: Float64Array;
  /** Numbered from 0. Without groups, each row is its own. */
  readonly groups: Int32Array;
  readonly groupCount: number;
  /** Whether the rows are independent and weigh the same, as the textbook intervals assume. */
  readonly simple: boolean;
  /** Room for two sums by group, which whoever uses it leaves at 0. */
  readonly scratch: [Float64Array, Float64Array];

  constructor({ labels, rowWeights, groups }: { labels: Int32Array; rowWeights?: Float64Array; groups?: Int32Array }) {
    const weights = (this.weights = rowWeights ?? new Float64Array(labels.length).fill(1));
    const rows = new Int32Array(labels.length);
    const numbers = new Map<number, number>();
    let [count, equal] = [0, true];
    this.groups = new Int32Array(labels.length);
    for (let row = 0; row < labels.length; row++) {
      if (weights[row] === 0) continue;
      if (groups && !numbers.has(groups[row])) numbers.set(groups[row], numbers.size);
      this.groups[row] = groups ? numbers.get(groups[row])! : count;
      rows[count++] = row;
      equal &&= weights[row] === weights[rows[0]];
    }
    this.rows = rows.subarray(0, count);
    this.groupCount = groups ? numbers.size : count;
    this.simple = equal && this.groupCount === count;
    this.scratch = [new Float64Array(this.groupCount), new Float64Array(this.groupCount)];
  }

  /** The rows with each of `count` labels. */
  partition(labels: ArrayLike<number>, count: number): Int32Array[] {
    const { rows } = this;
    const sizes = new Int32Array(count);
    for (let at = 0; at < rows.length; at++) sizes[labels[rows[at]]]++;
    const parts = Array.from(sizes, (size) => new Int32Array(size));
    for (let at = rows.length - 1; at >= 0; at--) parts[labels[rows[at]]][--sizes[labels[rows[at]]]] = rows[at];
    return parts;
  }

  /** A value for each row, which is 0 where the row has no weight. */
  map(valueOf: (row: number) => number): Float64Array {
    const { rows } = this;
    const values = new Float64Array(this.weights.length);
    for (let at = 0; at < rows.length; at++) values[rows[at]] = valueOf(rows[at]);
    return values;
  }

  /** The weighted mean of `values` over `rows`. */
  mean(values: Float64Array, rows: Int32Array = this.rows): number {
    const { weights } = this;
    let [weighted, total] = [0, 0];
    for (let at = 0; at < rows.length; at++) {
      weighted += weights[rows[at]] * values[rows[at]];
      total += weights[rows[at]];
    }
    return weighted / total;
  }
}
