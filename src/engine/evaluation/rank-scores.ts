// The scores of a ranking, with each row's influence on them.
import { areaUnderCurve, type Ranking } from './ranking.js';

export interface RankScore {
  value: number;
  /** One for each row. The score's error is their weighted mean in the class plus that in the rest. */
  residuals: Float64Array;
}

/** A row's residual is DeLong's placement, the share of the other side that it is rightly ranked against, less the AUC. */
export function aucOf(ranking: Ranking): RankScore | null {
  const { positive, negative, positives, negatives } = ranking;
  const value = areaUnderCurve(ranking);
  if (value === null) return null;
  const [ofRest, ofClass] = [new Float64Array(positive.length), new Float64Array(positive.length)];
  let [positivesBelow, negativesBelow] = [0, 0];
  for (let at = 0; at < positive.length; at++) {
    ofClass[at] = (negativesBelow + negative[at] / 2) / negatives - value;
    ofRest[at] = 1 - (positivesBelow + positive[at] / 2) / positives - value;
    positivesBelow += positive[at];
    negativesBelow += negative[at];
  }
  return { value, residuals: byRow(ranking, ofRest, ofClass) };
}

/** The mean, over the rows of the class, of the precision among the rows ranked at least as high. */
export function averagePrecisionOf(ranking: Ranking): RankScore | null {
  const { positive, negative, positives, negatives } = ranking;
  if (positives === 0 || negatives === 0) return null;
  const [precisions, flagged, ofRest, ofClass] = [0, 1, 2, 3].map(() => new Float64Array(positive.length));
  let [hits, alarms, area] = [0, 0, 0];
  for (let at = positive.length - 1; at >= 0; at--) {
    hits += positive[at];
    alarms += negative[at];
    if (positive[at] === 0) continue;
    flagged[at] = hits + alarms;
    precisions[at] = hits / flagged[at];
    area += positive[at] * precisions[at];
  }
  const value = Math.min(area / positives, 1);
  // A row raises or lowers the precision at every row of the class that it is ranked above.
  let [raised, lowered] = [0, 0];
  for (let at = 0; at < positive.length; at++) {
    if (positive[at] > 0) {
      raised += (positive[at] * (1 - precisions[at])) / flagged[at];
      lowered += (positive[at] * precisions[at]) / flagged[at];
    }
    ofClass[at] = precisions[at] - value + raised;
    ofRest[at] = (-lowered * negatives) / positives;
  }
  return { value, residuals: byRow(ranking, ofRest, ofClass) };
}

function byRow({ places, sides }: Ranking, ofRest: Float64Array, ofClass: Float64Array): Float64Array {
  const values = new Float64Array(places.length);
  for (let row = 0; row < places.length; row++) values[row] = (sides[row] ? ofClass : ofRest)[places[row]];
  return values;
}
