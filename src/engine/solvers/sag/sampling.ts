// Which rows and columns an epoch of SAG visits.
import { type Random, shuffle } from '../../random.js';

const SPARE_COLUMNS = 20;

interface Draws {
  draws: Int32Array;
  /** How often each row is drawn in an epoch, on average. */
  rates: Float64Array;
  meanCurvature: number;
}

/** Partially biased sampling (Needell, Srebro and Ward, 2014), so that outliers do not force a tiny step on all. */
export function drawRows(curvatures: Float64Array, random: Random): Draws {
  const meanCurvature = curvatures.reduce((sum, curvature) => sum + curvature) / curvatures.length + Number.EPSILON;
  const rates = curvatures.map((curvature) => (1 + curvature / meanCurvature) / 2);
  const draws = new Int32Array(rates.length);
  const offset = random();
  for (let draw = 0, row = 0, cumulative = rates[0]; draw < draws.length; draw++) {
    while (cumulative <= draw + offset && row < rates.length - 1) cumulative += rates[++row];
    draws[draw] = row;
  }
  shuffle(draws, random);
  return { draws, rates, meanCurvature };
}

/** Marks the columns whose distance is infinite, and about half as many again of the most distant others. */
export function chooseColumns(distances: Float64Array): Uint8Array {
  const certain = distances.filter((distance) => distance === Infinity).length;
  const least = distances.toSorted().at(-Math.min(Math.ceil(1.5 * certain) + SPARE_COLUMNS, distances.length))!;
  return new Uint8Array(distances.length).map((_, column) => Number(distances[column] >= least));
}
