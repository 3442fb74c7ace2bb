// Which rows and columns an epoch of SAG visits.
import { type Random, shuffle } from '../../random.js';

const SPARE_COLUMNS = 20;

interface Draws {
  draws: Int32Array;
  /** How often each row is drawn in an epoch, on average. */
  rates: Float64Array;
  meanCurvature: number;
}

/** Draws the sharply curved rows more often, so that a few outliers do not force a tiny step on all. */
export function drawRows(curvatures: Float64Array, random: Random): Draws {
  const meanCurvature = curvatures.reduce((sum, curvature) => sum + curvature) / curvatures.length + Number.EPSILON;
  const rates = curvatures.map((curvature) => (1 + curvature / meanCurvature) / 2);
  const draws = new Int32Array(rates.length);
  const offset = random();
  for (let draw = 0, row = 0, reach = rates[0]; draw < draws.length; draw++) {
    while (reach <= draw + offset && row < rates.length - 1) reach += rates[++row];
    draws[draw] = row;
  }
  shuffle(draws, random);
  return { draws, rates, meanCurvature };
}

/** Marks the columns whose need is infinite, and about half as many again of the neediest others. */
export function chooseColumns(needs: Float64Array): Uint8Array {
  const certain = needs.filter((need) => need === Infinity).length;
  const least = needs.toSorted().at(-Math.min(Math.ceil(1.5 * certain) + SPARE_COLUMNS, needs.length))!;
  return new Uint8Array(needs.length).map((_, column) => Number(needs[column] >= least));
}
