import { Evaluator } from '../features/evaluator.js';
import type { Features } from '../features/features.js';
import { RowSubset } from '../features/row-subset.js';
import type { Axis } from '../features/terms/kind.js';
import { ColumnBuffer } from '../table/column-buffer.js';
import { expand } from '../table/sparsity.js';
import type { Column } from '../table/table.js';

/** Each feature of a term at every combination of the axes' values, the last axis running fastest. */
export function featuresOnAxes(features: Features, term: number, axes: Axis[]): Float64Array[] {
  const { inputs } = features.formula;
  const rowCount = axes.reduce((product, { values }) => product * values.length, 1);
  const rows = new Int32Array(rowCount).map((_, row) => row);
  const columns: Column[] = [];
  let run = rowCount;
  for (const { input, values } of axes) {
    run /= values.length;
    const [own, cells] = [inputs[input], Array.from(rows, (row) => values[Math.floor(row / run) % values.length])];
    columns[input] =
      own.kind === 'text'
        ? { ...own, codes: Int32Array.from(cells) }
        : { ...own, values: Float64Array.from(cells), divisor: 1 };
  }
  const evaluator = new Evaluator(new RowSubset({ rowCount, columns }, rows), inputs, columns);
  const buffer = new ColumnBuffer(rowCount);
  return Array.from({ length: features.starts[term + 1] - features.starts[term] }, (_, at) =>
    expand(evaluator.evaluate(features.expression(features.starts[term] + at), buffer), new Float64Array(rowCount)),
  );
}

/** The correlations of some features over points that hold these shares of the rows. */
export function correlationsOf(features: Float64Array[], shares: number[]): number[][] {
  const total = shares.reduce((sum, share) => sum + share, 0);
  const directions = features.map((values) => {
    const mean = values.reduce((sum, value, at) => sum + shares[at] * value, 0) / total;
    const centred = values.map((value, at) => Math.sqrt(shares[at]) * (value - mean));
    const length = Math.hypot(...centred);
    return centred.map((value) => value / length || 0);
  });
  return directions.map((first, i) =>
    directions.map((second, j) => (i === j ? 1 : first.reduce((sum, value, at) => sum + value * second[at], 0))),
  );
}
