// The sampling variance of a score, by linearization: the sandwich estimator over groups of rows.
import { effectiveRows, type Sample } from './sample.js';

export interface Estimate {
  value: number;
  variance: number;
  /** Satterthwaite's, which falls as a few groups carry more of the score. Infinite for a simple sample. */
  degreesOfFreedom: number;
  /** The effective number of groups behind the score. Of two strata, the smaller counts. */
  groups: number;
  /** The effective number of rows, or of pairs of rows from two strata. */
  rows: number;
}

/** One over a stratum's effective number of groups, and of rows. */
interface Size {
  inverseGroups: number;
  inverseRows: number;
}

/** The most that a value between 0 and 1 can vary. It stands in where one group alone shows no spread. */
const LARGEST_VARIANCE = 1 / 4;

/** Gathers each group's influence on a score, which may be a mean of terms, such as one for each class. */
export class Influence {
  private readonly sums: Float64Array;
  /** The variance that each group would bring if all were alike but for their weight. */
  private readonly exposures: Float64Array;
  private unseenVariance = 0;
  private terms = 0;
  private total = 0;
  private inverseGroups = 0;
  private inverseRows = 0;

  constructor(private readonly sample: Sample) {
    this.sums = new Float64Array(sample.groupCount);
    this.exposures = new Float64Array(sample.groupCount);
  }

  /**
   * Adds a term whose error is the sum over `strata` of the weighted mean of `residuals`. With `masses`, it is the
   * ratio of the weighted sums of `residuals` and `masses`.
   */
  add(value: number, strata: Int32Array[], residuals: Float64Array, masses?: Float64Array): this {
    const sizes = strata.map((rows) => this.addStratum(rows, residuals, 0, masses));
    return this.addTerm(value, sizes);
  }

  /** Adds a term that is the weighted mean of `values` over `rows`, unless there are none. */
  addMean(values: Float64Array, rows: Int32Array = this.sample.rows): this {
    if (rows.length === 0) return this;
    const mean = this.sample.mean(values, rows);
    return this.addTerm(mean, [this.addStratum(rows, values, mean)]);
  }

  /** The mean of the terms. Null where there is none. */
  estimate(): Estimate | null {
    const { sums, terms } = this;
    if (terms === 0) return null;
    let variance = this.unseenVariance;
    for (let group = 0; group < sums.length; group++) variance += sums[group] ** 2;
    return {
      value: this.total / terms,
      variance: variance / terms ** 2,
      degreesOfFreedom: this.sample.simple ? Infinity : Math.max(effectiveRows(this.exposures) - 1, 1),
      groups: terms ** 2 / this.inverseGroups,
      rows: terms ** 2 / this.inverseRows,
    };
  }

  private addTerm(value: number, strata: Size[]): this {
    this.inverseGroups += Math.max(...strata.map(({ inverseGroups }) => inverseGroups));
    this.inverseRows += strata.reduce((product, { inverseRows }) => product * inverseRows, 1);
    this.total += value;
    this.terms++;
    return this;
  }

  private addStratum(rows: Int32Array, values: Float64Array, centre: number, masses?: Float64Array): Size {
    const { sums, exposures } = this;
    const [shares, residuals] = this.sample.scratch;
    const { weights, groups } = this.sample;
    let [total, rowSquares, groupSquares] = [0, 0, 0];
    for (let at = 0; at < rows.length; at++) {
      const row = rows[at];
      const mass = masses ? weights[row] * masses[row] : weights[row];
      total += mass;
      rowSquares += mass * mass;
      groupSquares += mass * (2 * shares[groups[row]] + mass);
      shares[groups[row]] += mass;
      residuals[groups[row]] += weights[row] * (values[row] - centre);
    }
    const inverseGroups = groupSquares / total ** 2;
    const alone = inverseGroups > 1 - 1e-6;
    if (alone) this.unseenVariance += LARGEST_VARIANCE;
    for (let at = 0; at < rows.length; at++) {
      const group = groups[rows[at]];
      if (shares[group] === 0 && residuals[group] === 0) continue;
      const share = shares[group] / total;
      // A group pulls the mean towards itself, which hides part of its residual. With equal shares this is n / (n - 1).
      const visible = 1 - 2 * share + inverseGroups;
      if (!alone) sums[group] += residuals[group] / (total * Math.sqrt(visible));
      exposures[group] += share * share;
      shares[group] = residuals[group] = 0;
    }
    return { inverseGroups, inverseRows: rowSquares / total ** 2 };
  }
}
