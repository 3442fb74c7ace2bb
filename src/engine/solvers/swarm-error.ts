import { Workspace } from './kernels/workspace.js';
import { Matrix } from './newton/matrix.js';
import { outputCount, type Problem } from './problem.js';
import type { Cost } from './swarm-flight.js';

/** After this many bytes of rows, an evaluation looks whether it has already lost. */
const BLOCK_BYTES = 8 * 272;

/** The mean squared error of the probabilities at a position: the intercepts, then the standardized weights. */
export function squaredErrorOf({ design, labels, classCount, rowWeights }: Problem): Cost {
  const workspace = new Workspace('double');
  const { kernels } = workspace;
  const { directory, rows, rowBytes, shifts, interceptColumn } = new Matrix(workspace, design);
  const outputs = outputCount(classCount);
  const width = interceptColumn + 1;

  const targets = workspace.doubles(rows);
  targets.set(labels);
  const shares = workspace.doubles(rows);
  labels.forEach((_, row) => (shares[row] = (rowWeights?.[row] ?? 1) / labels.length));
  const columns = workspace.ints(width);
  columns.forEach((_, column) => (columns[column] = column));
  const weights = workspace.doubles(outputs * width);
  const margins = workspace.doubles(outputs * rows);
  const [directoryAt, columnsAt, weightsAt, marginsAt, targetsAt, sharesAt] = [
    directory,
    columns,
    weights,
    margins,
    targets,
    shares,
  ].map(({ byteOffset }) => byteOffset);

  return (position, limit) => {
    workspace.assertLive();
    for (let k = 0; k < outputs; k++) {
      let intercept = position[k];
      for (let j = 0; j < interceptColumn; j++) {
        intercept -= shifts[j] * (weights[k * width + j] = position[outputs + k * interceptColumn + j]);
      }
      weights[k * width + interceptColumn] = intercept;
    }
    margins.fill(0);
    let error = 0;
    for (let from = 0; from < rowBytes && error < limit; from += BLOCK_BYTES) {
      const to = Math.min(from + BLOCK_BYTES, rowBytes);
      for (let k = 0; k < outputs; k++) {
        const out = marginsAt + k * rowBytes;
        kernels.addColumns(directoryAt, columnsAt, columnsAt, width, weightsAt + 8 * k * width, from, to, out);
      }
      error += kernels.squaredError(marginsAt, targetsAt, sharesAt, from, to, outputs, rowBytes);
    }
    return error;
  };
}
