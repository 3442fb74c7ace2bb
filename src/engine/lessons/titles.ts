/** In the order of the course. */
export const LESSON_TITLES = {
  overfitting: 'Overfitting you can touch',
  geometry: 'Why L1 gives zeros',
  mccaffrey: 'McCaffrey’s demo',
  knime: 'The KNIME experiment',
};

/** What pages and the command line call each training. */
export const RUN_LABELS = {
  none: 'No penalty',
  l1: 'L1',
  l2: 'L2',
  exact: 'Exact, no penalty',
  uniform: 'Uniform',
  gauss: 'Gauss',
  laplace: 'Laplace',
};

/** These answer within a few frames, so they follow a drag and are never stopped. */
export const QUICK_LESSONS: readonly string[] = ['overfitting', 'geometry'];
