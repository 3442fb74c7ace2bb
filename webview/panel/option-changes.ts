import { thresholdChoiceOf } from '../../src/engine/evaluation/thresholds.js';
import type { TrainOptions } from '../../src/engine/options.js';
import { SOLVERS } from '../../src/engine/solvers/capabilities.js';
import { hasStrength } from '../../src/engine/strength.js';

// Some options only make sense together. These changes keep them consistent.

type Changes = Partial<TrainOptions>;
export type Penalty = TrainOptions['penalty'];
export type Spelling = 'lambda' | 'variance' | 'c';

const NO_STRENGTH = { lambda: undefined, variance: undefined, c: undefined };

export function hasPrior(penalty: Penalty): boolean {
  return penalty === 'l1' || penalty === 'l2';
}

export function withPenalty(penalty: Penalty): Changes {
  const dropped = !hasStrength(penalty) ? NO_STRENGTH : hasPrior(penalty) ? {} : { variance: undefined };
  const selects = penalty === 'l1' || penalty === 'elastic-net';
  return {
    penalty,
    prior: undefined,
    l1Ratio: undefined,
    stability: 0,
    ...dropped,
    ...(!selects && { relax: undefined }),
  };
}

export function withStrength({ l1Ratio, relax }: TrainOptions, spelling: Spelling, value: number | undefined): Changes {
  return {
    ...NO_STRENGTH,
    [spelling]: value,
    l1Ratio: l1Ratio === 'auto' ? undefined : l1Ratio,
    relax: relax === 'auto' ? undefined : relax,
  };
}

export function withAutomaticRatio(automatic: boolean): Changes {
  return automatic ? { ...NO_STRENGTH, l1Ratio: 'auto' } : { l1Ratio: undefined };
}

export function withRelaxing(relax: TrainOptions['relax']): Changes {
  return relax === 'auto' ? { ...NO_STRENGTH, relax } : { relax };
}

export function withSolver(solver: TrainOptions['solver']): Changes {
  return { solver, epochs: undefined, stability: 0, ...(!SOLVERS[solver].selectsGroups && { grouped: false }) };
}

/** Also forgets columns that are gone, as they are after a change of separator or header. */
export function withTarget(options: TrainOptions, target: string, columns: readonly { name: string }[]): Changes {
  const others = new Set(columns.map(({ name }) => name).filter((name) => name !== target));
  const kept = (name?: string): string | undefined => (name !== undefined && others.has(name) ? name : undefined);
  return {
    target,
    positive: undefined,
    ...thresholdChoiceOf({}),
    weights: kept(options.weights),
    groupBy: kept(options.groupBy),
    time: kept(options.time),
    offset: kept(options.offset),
    sign: options.sign?.filter(({ name }) => name !== target),
    bound: options.bound?.filter(({ name }) => name !== target),
    exclude: options.exclude.filter((name) => others.has(name)),
    include: options.include.filter((name) => others.has(name)),
    penaltyFactor: options.penaltyFactor.filter(({ name }) => others.has(name)),
  };
}

export function withRowWeights(options: TrainOptions, weights: string | undefined): Changes {
  return weights === undefined
    ? { weights }
    : { ...released(options, weights), ...withFactor(options, weights, 1), weights };
}

/** `include` overrides the engine's own reasons for leaving a column out. */
export function withUse(options: TrainOptions, name: string, used: boolean): Changes {
  const { exclude, include } = released(options, name);
  return used
    ? { exclude, include: [...include, name] }
    : { ...withFactor(options, name, 1), include, exclude: [...exclude, name] };
}

/** The options that list the columns to be read or shaped in some way. A column is in one at most. */
export const KIND_OPTIONS = ['curve', 'straight', 'asWords', 'asNumber', 'asText', 'matchCase'] as const;
export type Kind = (typeof KIND_OPTIONS)[number];

/** A shape goes on top of `asNumber`, since it needs the numbers. Words are in no pair. */
export function withKind(options: TrainOptions, name: string, kind: Kind | null): Changes {
  const isKept = (option: Kind): boolean =>
    option === kind ||
    (option === 'asNumber' && (kind === 'curve' || kind === 'straight') && options.asNumber.includes(name));
  const [curve, straight, asWords, asNumber = [], asText = [], matchCase] = KIND_OPTIONS.map((option) =>
    unlessEmpty([...without(options[option] ?? [], name), ...(isKept(option) ? [name] : [])]),
  );
  const pair = unlessEmpty(options.pair?.filter((names) => kind !== 'asWords' || !names.includes(name)) ?? []);
  const reference = unlessEmpty(options.reference?.filter((each) => each.name !== name) ?? []);
  return { curve, straight, asWords, asNumber, asText, matchCase, pair, reference };
}

export function unlessEmpty<Item>(items: Item[]): Item[] | undefined {
  return items.length > 0 ? items : undefined;
}

export function withFactor(options: TrainOptions, name: string, factor: number): Changes {
  const others = options.penaltyFactor.filter((entry) => entry.name !== name);
  return { penaltyFactor: factor === 1 ? others : [...others, { name, factor }] };
}

/** Another sheet, separator or header gives other columns, and reading would stop at a type set for one that is gone. */
export function withLayout(layout: Pick<Changes, 'delimiter' | 'header' | 'sheet'>): Changes {
  const shapes = {
    curve: undefined,
    straight: undefined,
    pair: undefined,
    asWords: undefined,
    reference: undefined,
    sign: undefined,
    bound: undefined,
  };
  return { ...layout, ...shapes, asText: [], asNumber: [], matchCase: undefined, missingCode: undefined };
}

function released(options: TrainOptions, name: string): Pick<TrainOptions, 'exclude' | 'include' | 'weights'> {
  const weights = options.weights === name ? undefined : options.weights;
  return { exclude: without(options.exclude, name), include: without(options.include, name), weights };
}

function without(names: string[], name: string): string[] {
  return names.filter((other) => other !== name);
}
