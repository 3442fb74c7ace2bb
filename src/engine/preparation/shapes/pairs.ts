import { Evaluator } from '../../features/evaluator.js';
import {
  absorb,
  bestCrossing,
  splitsOfNumber,
  splitsOfText,
  type Crossing,
  type Splits,
} from '../../features/shapes/boxes.js';
import type { Residuals } from '../../features/shapes/residuals.js';
import type { Term } from '../../features/terms/index.js';
import { numbersAt } from '../../table/cells.js';
import type { NumberColumn } from '../../table/table.js';
import type { Pilot } from './pilot.js';

/** A crossing needs a chi-squared of this many times the logarithm of their number. */
const EVIDENCE = 1.7;
/** A pair that falls short by less is looked at again, once others have been taken out of the residuals. */
const NEAR_MISS = 0.7;

interface Draft {
  first: Splits;
  second: Splits;
  /** As last measured. */
  strength: number;
  term: Term & { kind: 'pair' };
}

/** Takes the strongest crossing time after time, and uses up `residuals`. `required` pairs get one without evidence. */
export function learnPairs(
  { straight, rows, events }: Pilot,
  residuals: Residuals,
  inputs: number[],
  required: number[][],
  budget: number,
): Term[] {
  const evaluator = new Evaluator(rows, straight.inputs, rows.table.columns);
  const splits = new Map(
    [...new Set([...inputs, ...required.flat()])].map((at) => {
      const input = straight.inputs[at];
      if (input.kind === 'text') return [at, splitsOfText(evaluator.levels(at), input.levels.length)];
      return [at, splitsOfNumber(numbersAt(rows.table.columns[at] as NumberColumn, rows.rows), events)];
    }),
  );
  const drafts = new Map<string, Draft>();
  const draftOf = (pair: number[]): Draft => {
    const ordered = pair.toSorted((a, b) => a - b);
    const [first, second] = ordered.map((input) => splits.get(input)!);
    const key = String(ordered);
    if (!drafts.has(key))
      drafts.set(key, { first, second, strength: 0, term: { kind: 'pair', inputs: ordered, boxes: [] } });
    return drafts.get(key)!;
  };
  const measure = (draft: Draft): Crossing | undefined => {
    const crossing = bestCrossing(draft.first, draft.second, residuals);
    draft.strength = crossing?.strength ?? 0;
    return crossing;
  };
  const take = ({ first, second, term }: Draft, crossing: Crossing): void => {
    absorb(first, second, crossing, residuals);
    const areLevels = term.inputs.every(
      (input) => straight.inputs[input].kind === 'text' || splits.get(input)!.binCount === 2,
    );
    for (const box of boxesOf(crossing).slice(0, areLevels ? 1 : 2)) {
      if (!term.boxes.some((other) => String(other) === String(box))) term.boxes.push(box);
      budget--;
    }
  };

  for (const draft of required.map(draftOf)) {
    const crossing = measure(draft);
    if (crossing) take(draft, crossing);
  }
  inputs.forEach((first, at) => inputs.slice(at + 1).forEach((second) => draftOf([first, second])));
  let [open, crossings] = [[...drafts.values()], 1];
  for (const draft of open) {
    measure(draft);
    crossings += draft.first.sides.length * draft.second.sides.length;
  }
  const least = Math.max(EVIDENCE * Math.log(crossings), 4);
  while (budget > 0) {
    open = open.filter(({ strength }) => strength > NEAR_MISS * least).sort((a, b) => b.strength - a.strength);
    if (open.length === 0) break;
    const [best, next] = open;
    const crossing = measure(best);
    if (best.strength < least) open.shift();
    else if (best.strength >= (next?.strength ?? 0)) take(best, crossing!);
  }
  return [...drafts.values()].map(({ term }) => term).filter(({ boxes }) => boxes.length > 0);
}

/** The smallest cell, then the one across from it. Two levels need only the first, since their own weights do the rest. */
function boxesOf({ sides: [one, other], curvatures }: Crossing): Draft['term']['boxes'] {
  const smallest = curvatures.indexOf(Math.min(...curvatures));
  return [smallest, 3 - smallest].map((cell) => [
    [one.at, cell > 1],
    [other.at, cell % 2 === 1],
  ]);
}
