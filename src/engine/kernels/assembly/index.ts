export { gatherCells, standardize, sumAround } from './cells';
export { addWeightedColumn, applyCurvature, curvatureOfRows, totalCurvature, weightedSquare } from './curvature';
export { logisticLoss, softmaxLoss } from './log-loss';
export { addColumns, addVector, clear, dotColumn, dotColumns, followVector } from './products';
export { findAbove } from './screen';
export { logisticSquaredError, softmaxSquaredError } from './squared-error';
