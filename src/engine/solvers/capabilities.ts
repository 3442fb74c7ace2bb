// What each solver can do. This imports no solver, so that the options and the views can ask.

export const SOLVER_NAMES = ['newton', 'sag', 'swarm'] as const;

export interface Capabilities {
  /** As a sentence names it. */
  name: string;
  /** Only against log-loss is a strength also a prior or a C, and the start of a path the intercept alone. */
  loss: 'log-loss' | 'squared error';
  /** It takes many cheap epochs, up to a limit that the user may set, instead of a few exact steps. */
  hasEpochs: boolean;
  selectsGroups: boolean;
  /** See `REFINEMENTS`. */
  takesRefinements?: boolean;
  findsExactZeros: boolean;
  /** A path depends on the objective alone, so a solver that shares Newton's may leave its paths to Newton. */
  fitsPaths: boolean;
  /** It ends at an optimum of the likelihood or the posterior, whose curvature gives intervals. */
  givesIntervals: boolean;
  detectsSeparation: boolean;
  /** Its own grid, ascending, in place of one that suits the data. */
  strengths?: readonly number[];
  /** A note for each of its fits. */
  caveat?: string;
}

export const SWARM_BOUND = 10;
export const SWARM_STRENGTHS: readonly number[] = [0, 0.001, 0.005, 0.01, 0.02, 0.05, 0.1, 0.15];

export const SOLVERS: Record<(typeof SOLVER_NAMES)[number], Capabilities> = {
  newton: {
    name: 'the Newton solver',
    loss: 'log-loss',
    hasEpochs: false,
    selectsGroups: true,
    takesRefinements: true,
    findsExactZeros: true,
    fitsPaths: true,
    givesIntervals: true,
    detectsSeparation: true,
  },
  sag: {
    name: 'SAG',
    loss: 'log-loss',
    hasEpochs: true,
    selectsGroups: false,
    findsExactZeros: true,
    fitsPaths: false,
    givesIntervals: true,
    detectsSeparation: false,
  },
  swarm: {
    name: 'the swarm',
    loss: 'squared error',
    hasEpochs: true,
    selectsGroups: false,
    findsExactZeros: false,
    fitsPaths: true,
    givesIntervals: false,
    detectsSeparation: false,
    strengths: SWARM_STRENGTHS,
    caveat: `The swarm minimizes squared error, not log-loss, with standardized weights between -${SWARM_BOUND} and ${SWARM_BOUND}.`,
  },
};
