import { BendSearch, type Bend } from '../../features/shapes/bends.js';
import type { Residuals } from '../../features/shapes/residuals.js';
import type { Term } from '../../features/terms/index.js';
import { numbersAt } from '../../table/cells.js';
import type { NumberColumn } from '../../table/table.js';
import type { Pilot } from './pilot.js';

const ROUNDS = 2;
const MOST_SPANS = 50;
/** A column that bends once needs only this share of what chance reaches to bend again. */
const FURTHER_BENDS = 0.6;
/** With more events than usual, a first bend needs more evidence, so that straight columns stay straight. With fewer, less. */
const EVENTS = { usual: 600, fewest: 200 };
/** Among more columns than this, a bend needs more evidence. */
const MANY_COLUMNS = 60;
/** A bend with a chi-squared under `strength` pays more penalty in proportion, as in the adaptive lasso (Zou, 2006). */
const DOUBT = { strength: 30, mostFactor: 4 };
/** Spans that no test supports need this many events, and may take this share of the budget. */
const TAILS = { events: 500, share: 0.7 };

interface Draft {
  search: BendSearch;
  isRequired: boolean;
  term: Term & { kind: 'curve'; factors: number[] };
}

/** `priority` never rises from one bend of a column to the next, so that they are taken in order. */
type Offer = Bend & { draft: Draft; priority: number };

/** `required` inputs bend with or without evidence. The curves have about `budget` spans at most. */
export function learnCurves(
  pilot: Pilot,
  inputs: number[],
  required: number[],
  budget: number,
  withTails: boolean,
): Term[] {
  const { table, rows } = pilot.rows;
  const drafts = [...new Set([...inputs, ...required])]
    .map((input): Draft => ({
      search: new BendSearch(numbersAt(table.columns[input] as NumberColumn, rows), pilot.events),
      isRequired: required.includes(input),
      term: { kind: 'curve', inputs: [input], spans: [], factors: [] },
    }))
    .filter(({ search }) => search.mayBend);
  const terms = (): Term[] => drafts.map(({ term }) => term).filter(({ spans }) => spans.length > 0);
  const add = ({ term }: Draft, span: Bend['span'], factor: number = 1): void => {
    if (term.spans.some((other) => String(other) === String(span))) return;
    // The first takes the place of the number.
    if (term.spans.push(span) > 1) budget--;
    term.factors.push(Number(factor.toPrecision(2)));
  };
  const tails = drafts.flatMap((draft) => draft.search.tailSpans.map((span) => ({ draft, span })));
  if (withTails && pilot.events >= TAILS.events && tails.length <= TAILS.share * budget)
    for (const { draft, span } of tails) add(draft, span);

  for (let round = 0; round < ROUNDS && drafts.length > 0 && (round === 0 || budget > 0); round++) {
    const { residuals } = pilot.fit(terms());
    const offers = drafts.flatMap((draft) => offersOf(draft, residuals, drafts.length, pilot.events));
    if (offers.length === 0) break;
    for (const { draft, span, strength, priority } of offers.sort((a, b) => b.priority - a.priority)) {
      if (budget <= 0 && priority < Number.MAX_VALUE) break;
      add(draft, draft.search.line);
      add(draft, span, Math.min(Math.max(DOUBT.strength / strength, 1), DOUBT.mostFactor));
    }
  }
  return terms();
}

/** The same knots, with a span from each to the next. A bound on their weights is then one on the curve's slope. */
export function inPieces(term: Term): Term {
  const knots = term.kind === 'curve' ? [...new Set(term.spans.flat())].sort((a, b) => a - b) : [];
  return { kind: 'curve', inputs: term.inputs, spans: knots.slice(1).map((high, at) => [knots[at], high]) };
}

function offersOf(draft: Draft, residuals: Residuals, columns: number, events: number): Offer[] {
  const { search, isRequired, term } = draft;
  // About what the best span reaches by chance.
  const chance = 2 * Math.log(search.knots.length * Math.max(1, columns / MANY_COLUMNS));
  const first = Math.max(chance + 2 * Math.log(Math.max(events, EVENTS.fewest) / EVENTS.usual), 2);
  const offers: Offer[] = [];
  for (const bend of search.bends(residuals, term.spans)) {
    const size = term.spans.length + offers.length;
    const priority = size === 0 && isRequired ? Number.MAX_VALUE : bend.strength;
    if (priority < (size === 0 ? first : FURTHER_BENDS * chance) || size >= MOST_SPANS) break;
    offers.push({ ...bend, draft, priority: Math.min(priority, offers.at(-1)?.priority ?? Infinity) });
  }
  return offers;
}
