// The options that only the Newton solver takes, and what they do not go with. This imports no schema.
import { SOLVERS, type SOLVER_NAMES } from './solvers/capabilities.js';

/** The part of a run's options that matters here. */
interface Refinable {
  penalty: string;
  solver: (typeof SOLVER_NAMES)[number];
  lambda?: number;
  variance?: number;
  c?: number;
  grouped: boolean;
  relax?: number | 'auto';
  sign?: unknown[];
  bound?: unknown[];
  offset?: string;
  standardize: boolean;
  stableSet: boolean;
}

export const REFINEMENTS = {
  firth: "Firth's penalty",
  relax: 'the relaxed fit',
  bounds: 'signs or bounds',
  offset: 'an offset',
  unscaled: 'an unscaled penalty',
  stableSet: 'the stable set',
};
type Refinement = keyof typeof REFINEMENTS;

const NEED_TWO_CLASSES: Refinement[] = ['firth', 'relax', 'bounds', 'offset'];
const NEED_SINGLE_WEIGHTS: Refinement[] = ['bounds', 'offset', 'unscaled'];

export function refinementsOf({
  penalty,
  relax = 1,
  sign,
  bound,
  offset,
  standardize,
  stableSet,
}: Refinable): Refinement[] {
  const isUsed = {
    firth: penalty === 'firth',
    relax: relax !== 1,
    bounds: sign?.length || bound?.length,
    offset: offset !== undefined,
    unscaled: !standardize,
    stableSet,
  };
  return (Object.keys(REFINEMENTS) as Refinement[]).filter((name) => isUsed[name]);
}

export function refinementConflict(options: Refinable, l1Ratios: number[]): string | undefined {
  const { solver, grouped, relax, lambda, variance, c } = options;
  const used = refinementsOf(options);
  const single = used.find((name) => NEED_SINGLE_WEIGHTS.includes(name));
  if (used.length > 0 && !SOLVERS[solver].takesRefinements)
    return `Only the Newton solver can fit ${REFINEMENTS[used[0]]}.`;
  if (grouped && single) return `Grouped selection does not go with ${REFINEMENTS[single]}.`;
  if (used.includes('firth') && used.includes('bounds')) return "Firth's penalty does not go with signs or bounds.";
  if (used.includes('relax') && l1Ratios.includes(0))
    return 'The relaxed fit needs L1 or the elastic net to choose its features.';
  if (relax === 'auto' && (lambda ?? variance ?? c) !== undefined)
    return 'An automatic gamma needs cross-validation, so leave the strength out.';
  return undefined;
}

export function classConflict(options: Refinable, classCount: number): string | undefined {
  const name = refinementsOf(options).find((each) => NEED_TWO_CLASSES.includes(each));
  if (classCount === 2 || !name) return undefined;
  return `The target has ${classCount} classes, and only two go with ${REFINEMENTS[name]}. Name a positive class to fit it against the rest.`;
}
