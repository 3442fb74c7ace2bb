import { Workspace } from '../../kernels/workspace.js';
import { LogLoss } from '../newton/log-loss.js';
import type { Problem } from '../problem.js';
import type { Cost } from './particles.js';

/** After this many bytes of rows, an evaluation looks whether it has already lost. */
const BLOCK_BYTES = 8 * 272;

/** The mean squared error of the probabilities at a position: the intercepts, then the standardized weights. */
export function squaredErrorOf(problem: Problem): Cost {
  const workspace = new Workspace('double');
  const { kernels } = workspace;
  const { matrix, outputs, labels, rowWeights, probabilities: margins } = new LogLoss(workspace, problem);
  const { directory, rowBytes, shifts, interceptColumn: width } = matrix;
  const columns = workspace.ints(width);
  columns.forEach((_, column) => (columns[column] = column));
  const point = workspace.doubles(outputs * (1 + width));
  const arrays = [directory, columns, point, margins, labels, rowWeights];
  const [directoryAt, columnsAt, pointAt, marginsAt, labelsAt, weightsAt] = arrays.map(({ byteOffset }) => byteOffset);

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
        const slopesAt = pointAt + 8 * (outputs + k * width);
        kernels.addColumns(directoryAt, columnsAt, columnsAt, width, slopesAt, from, to, marginsAt + k * rowBytes);
      }
      error +=
        outputs === 1
          ? kernels.logisticSquaredError(marginsAt, pointAt, labelsAt, weightsAt, from, to)
          : kernels.softmaxSquaredError(marginsAt, pointAt, labelsAt, weightsAt, from, to, outputs, rowBytes);
    }
    return error;
  };
}
