/** Input past these is refused, so that one file cannot exhaust the memory of the editor's extension host. */
export const LIMITS = {
  /** Rows times columns of a CSV file. */
  cells: 250_000_000,
  /** Stored values of a LIBSVM file. */
  nonZeros: 100_000_000,
  rows: 20_000_000,
  columns: 1_000_000,
  /** Of a LIBSVM feature. Only the indexes that occur count as columns. */
  index: 2 ** 32,
  /** Distinct texts, summed over all columns. */
  levels: 5_000_000,
  /** The characters of those texts. */
  textLength: 250_000_000,
  /** Of those, the ones that are read as words. */
  wordCharacters: 100_000_000,
  classes: 100,
  /** Features times classes, where there are more than two; and the same for training rows. */
  weights: 2_000_000,
  margins: 40_000_000,
  firthWeights: 500,
  /** Weights times lambdas, on a path of pure L2, where none is zero. */
  pathWeights: 50_000_000,
  /** Of a model file. */
  modelBytes: 256_000_000,
  /** In characters. */
  cellLength: 1_000_000,
  lineLength: 32_000_000,
  /** The size of a number. Sums of squares of larger ones could overflow. */
  magnitude: 1e100,
} as const;
