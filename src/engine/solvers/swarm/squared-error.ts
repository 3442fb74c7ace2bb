import { Workspace } from '../../kernels/workspace.js';
import { Matrix } from '../newton/matrix.js';
import { outputCount, type Problem } from '../problem.js';
import type { Cost } from './particles.js';

/** After this many bytes of rows, an evaluation looks whether it has already lost. */
const BLOCK_BYTES = 8 * 272;

/** The mean squared error of the probabilities at a position: the intercepts, then the standardized weights. */
export function squaredErrorOf({ design, labels, classCount, rowWeights }: Problem): Cost {
  const workspace = new Workspace('double');
  const { kernels } = workspace;
  const { directory, rows, rowBytes, shifts } = new Matrix(workspace, design);
  const outputs = outputCount(classCount);
  const width = design.scales.length;

  const targets = workspace.doubles(rows);
  targets.set(labels);
  const shares = workspace.doubles(rows);
  labels.forEach((_, row) => (shares[row] = (rowWeights?.[row] ?? 1) / labels.length));
  const columns = workspace.ints(width);
  columns.forEach((_, column) => (columns[column] = column));
  const point = workspace.doubles(outputs * (1 + width));
  const margins = workspace.doubles(outputs * rows);
  const [directoryAt, columnsAt, pointAt, marginsAt, targetsAt, sharesAt] = [
    directory,
    columns,
    point,
    margins,
    targets,
    shares,
  ].map(({ byteOffset }) => byteOffset);

  return (position, limit) => {
    workspace.assertLive();
    for (let k = 0; k < outputs; k++) {
      let intercept = position[k];
      for (let j = 0, at = outputs + k * width; j < width; j++, at++)
        intercept -= shifts[j] * (point[at] = position[at]);
      point[k] = intercept;
    }
    let error = 0;
    for (let from = 0; from < rowBytes && error < limit; from += BLOCK_BYTES) {
      const to = Math.min(from + BLOCK_BYTES, rowBytes);
      for (let k = 0; k < outputs; k++) {
        const out = marginsAt + k * rowBytes;
        kernels.addColumns(
          directoryAt,
          columnsAt,
          columnsAt,
          width,
          pointAt + 8 * (outputs + k * width),
          from,
          to,
          out,
        );
      }
      error +=
        outputs === 1
          ? kernels.logisticSquaredError(marginsAt, pointAt, targetsAt, sharesAt, from, to)
          : kernels.softmaxSquaredError(marginsAt, pointAt, targetsAt, sharesAt, from, to, outputs, rowBytes);
    }
    return error;
  };
}
