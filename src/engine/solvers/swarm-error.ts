import { outputCount, type Problem } from './problem.js';
import { rowsOf } from './sag-rows.js';
import type { Cost } from './swarm-flight.js';

/** The mean squared error of the probabilities, and the mean log-loss, at a position (intercepts, then weights). */
export function errorsOf(problem: Problem): { squared: Cost; logLoss: (position: Float64Array) => number } {
  const { starts, columns, values, offsets } = rowsOf(problem.design);
  const { labels, rowWeights } = problem;
  const outputs = outputCount(problem.classCount);
  const width = offsets.length + 1;
  const weights = new Float64Array(outputs * width);
  const odds = new Float64Array(problem.classCount);
  const first = problem.classCount - outputs;
  const mean = (position: Float64Array, limit: number, term: (label: number, total: number) => number): number => {
    for (let k = 0; k < outputs; k++) {
      const own = position.subarray(outputs + k * offsets.length, outputs + (k + 1) * offsets.length);
      weights.set(own, k * width);
      weights[(k + 1) * width - 1] = own.reduce((sum, weight, j) => sum - weight * offsets[j], position[k]);
    }
    let sum = 0;
    odds[0] = 1;
    for (let row = 0; row < labels.length && sum < limit * labels.length; row++) {
      let total = first;
      for (let k = 0; k < outputs; k++) {
        let margin = 0;
        for (let at = starts[row]; at < starts[row + 1]; at++) margin += values[at] * weights[k * width + columns[at]];
        total += odds[first + k] = Math.exp(Math.max(-700, Math.min(700, margin)));
      }
      sum += (rowWeights?.[row] ?? 1) * term(labels[row], total);
    }
    return sum / labels.length;
  };
  const squares = (label: number, total: number): number => {
    let sum = 0;
    for (let k = first; k < odds.length; k++) sum += (odds[k] / total - Number(k === label)) ** 2;
    return sum;
  };
  return {
    squared: (position, limit) => mean(position, limit, squares),
    logLoss: (position) => mean(position, Infinity, (label, total) => Math.log(total) - Math.log(odds[label])),
  };
}
