/** The address of an array in the workspace, or a number of bytes. The kernels are described in `assembly/`. */
type Bytes = number;

// prettier-ignore
export interface Kernels {
  gatherCells(cells: Bytes, cellBytes: Bytes, rows: Bytes, count: number, divisor: number, out: Bytes): number;
  sumAround(values: Bytes, weights: Bytes, count: number, origin: number, out: Bytes): void;
  standardize(values: Bytes, count: number, mean: number, factor: number, to: Bytes, out: Bytes): void;
  addColumns(directory: Bytes, columns: Bytes, slots: Bytes, count: number, weights: Bytes, from: Bytes, to: Bytes,
    out: Bytes): void;
  dotColumns(directory: Bytes, columns: Bytes, slots: Bytes, count: number, from: Bytes, to: Bytes, vectors: Bytes,
    vectorCount: number, vectorStride: Bytes, out: Bytes, outStride: Bytes): void;
  dotColumn(column: Bytes, to: Bytes, vector: Bytes): number;
  addVector(vector: Bytes, amount: number, to: Bytes, out: Bytes): void;
  followVector(vector: Bytes, scale: number, last: Bytes, rowWeights: Bytes, to: Bytes): number;
  findAbove(bases: Bytes, rates: Bytes, count: number, drift: number, limit: number, out: Bytes): number;
  clear(address: Bytes, bytes: Bytes): void;
  logisticLoss(margins: Bytes, labels: Bytes, rowWeights: Bytes, from: Bytes, to: Bytes, residuals: Bytes): number;
  softmaxLoss(margins: Bytes, labels: Bytes, rowWeights: Bytes, from: Bytes, to: Bytes, residuals: Bytes,
    classes: number, stride: Bytes): number;
  logisticSquaredError(margins: Bytes, intercepts: Bytes, labels: Bytes, rowWeights: Bytes, from: Bytes,
    to: Bytes): number;
  softmaxSquaredError(margins: Bytes, intercepts: Bytes, labels: Bytes, rowWeights: Bytes, from: Bytes, to: Bytes,
    classes: number, stride: Bytes): number;
  curvatureOfRows(probabilities: Bytes, rowWeights: Bytes, to: Bytes, weighted: Bytes, variances: Bytes): void;
  totalCurvature(probabilities: Bytes, rowWeights: Bytes, to: Bytes): number;
  addWeightedColumn(column: Bytes, amount: number, factors: Bytes, moreFactors: Bytes, from: Bytes, to: Bytes,
    out: Bytes): void;
  weightedSquare(column: Bytes, factors: Bytes, to: Bytes): number;
  applyCurvature(changes: Bytes, probabilities: Bytes, rowWeights: Bytes, from: Bytes, to: Bytes, outputs: number,
    stride: Bytes): void;
}

// prettier-ignore
export interface ScannerKernels {
  numberToken(from: Bytes, stop: number, long: Bytes): number;
  scanLine(line: Bytes, length: number, delimiter: number, width: number, tokens: Bytes, starts: Bytes, ends: Bytes,
    hashes: Bytes, longs: Bytes): number;
}
