import { seededRandom } from '../random.js';
import type { Table } from '../table/table.js';
import { cellsAt, firstEqual, setSizes } from './equal-rows.js';
import { FEWEST_LEVELS, sampleOfPairs } from './identifiers.js';

/** A value with more of the rows than this identifies nobody. */
const MOST_SHARE = 0.2;
const OUTCOME = { fewestDifferences: 12, mostRatio: 0.125 };
const NEAR = { columns: 24, pairs: 200, fewestDifferences: 10, odds: 2, z: 2, fewestColumns: 3 };

/** Places in the sample: a row, another with the same value, and a control with a different one. */
type Trio = [row: number, partner: number, control: number];

/** Tells from a sample whether rows that share a column's value are near copies, or share their outcome. */
export class Likeness {
  private readonly sample: Int32Array;
  private readonly compared: number[];
  private readonly cells = new Map<number, Float64Array>();

  constructor(
    private readonly table: Table,
    private readonly labels: Int32Array,
    features: readonly number[],
    private readonly rows: Int32Array,
  ) {
    this.sample = sampleOfPairs(rows);
    const step = Math.ceil(features.length / NEAR.columns);
    this.compared = features.filter((_, at) => at % step === 0);
  }

  /** Whether no two rows of the sample agree in the column, as in a row counter. */
  isUnique(index: number): boolean {
    const cells = this.cellsOf(index);
    return firstEqual(cells).every((first, at) => first === at && !Number.isNaN(cells[at]));
  }

  ties(index: number): boolean {
    const cells = this.cellsOf(index);
    const firsts = firstEqual(cells);
    const sizes = setSizes(firsts);
    const levels = firsts.filter((first, at) => first === at && !Number.isNaN(cells[at]));
    if (levels.length < FEWEST_LEVELS || sizes.some((size) => size > MOST_SHARE * cells.length)) return false;
    const trios = this.trios(index, firsts, levels);
    // A category that gives the target away has few levels for its rows.
    const hasSmallSets = levels.length ** 2 >= this.rows.length;
    return (hasSmallSets && this.shareOutcome(trios)) || this.areNearCopies(trios, index);
  }

  /**
   * A number's control has the next value. Rows of the same age or price are hardly more alike than rows of nearly the
   * same, whereas the next patient is a stranger.
   */
  private trios(index: number, firsts: Int32Array, levels: Int32Array): Trio[] {
    const cells = this.cellsOf(index);
    const isText = this.table.columns[index].kind === 'text';
    const random = seededRandom(0);
    const members = new Map<number, number[]>();
    firsts.forEach((first, at) => first === at || members.get(first)?.push(at) || members.set(first, [first, at]));
    const values = new Float64Array(levels).map((first) => cells[first]).sort();
    const firstOfValue = new Map(Array.from(levels, (first) => [cells[first], first]));
    const pick = (places: number[], among: number = places.length): number => places[Math.floor(random() * among)];
    const trios: Trio[] = [];
    values.forEach((value, rank) => {
      const places = members.get(firstOfValue.get(value)!) ?? [];
      for (let at = 1; at < places.length; at++) {
        const step = isText ? 1 + Math.floor(random() * (values.length - 1)) : rank + 1 < values.length ? 1 : -1;
        const other = firstOfValue.get(values[(rank + step) % values.length])!;
        trios.push([places[at], pick(places, at), pick(members.get(other) ?? [other])]);
      }
    });
    return trios;
  }

  private shareOutcome(trios: Trio[]): boolean {
    const { labels, sample } = this;
    let [within, between] = [0, 0];
    for (const [row, partner, control] of trios) {
      if (labels[sample[row]] !== labels[sample[partner]]) within++;
      if (labels[sample[row]] !== labels[sample[control]]) between++;
    }
    return between >= OUTCOME.fewestDifferences && within <= OUTCOME.mostRatio * (between - OUTCOME.fewestDifferences);
  }

  /** Whether, in most columns, a row is usually nearer to its partner than to its control. */
  private areNearCopies(trios: Trio[], tested: number): boolean {
    const step = Math.ceil(trios.length / NEAR.pairs);
    let [alike, varying] = [0, 0];
    for (const index of this.compared) {
      if (index === tested) continue;
      const cells = this.cellsOf(index);
      const mostDistance = this.table.columns[index].kind === 'text' ? 1 : Infinity;
      const distance = (a: number, b: number): number => Math.min(Math.abs(cells[a] - cells[b]), mostDistance);
      let [nearer, farther] = [0, 0];
      for (let at = 0; at < trios.length; at += step) {
        const trio = trios[at];
        const gain = distance(trio[0], trio[2]) - distance(trio[0], trio[1]);
        if (gain > 0) nearer++;
        if (gain < 0) farther++;
      }
      if (nearer + farther < NEAR.fewestDifferences) continue;
      varying++;
      if (nearer >= NEAR.odds * farther && nearer - farther >= NEAR.z * Math.sqrt(nearer + farther)) alike++;
    }
    return alike >= NEAR.fewestColumns && alike > varying / 2;
  }

  private cellsOf(index: number): Float64Array {
    if (!this.cells.has(index)) this.cells.set(index, cellsAt(this.table.columns[index], this.sample));
    return this.cells.get(index)!;
  }
}
