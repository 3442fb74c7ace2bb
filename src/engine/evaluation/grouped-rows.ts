import { type Random, shuffle } from '../random.js';

/** Cross-validation needs one row or group of a class to hold out, and one to learn from. */
export const FEWEST_TO_TRAIN = 2;
const [NO_FOLD, SEVERAL_FOLDS] = [-1, -2];

/**
 * Shares out whole groups so that each part's class counts come near their targets, by the chi-square distance.
 * Groups are numbered as they appear, so the numbers that they were given change nothing.
 */
export class GroupedRows {
  /** How many groups hold each class. */
  readonly groupsOfClass: Int32Array;
  private readonly rowsOfClass: Int32Array;
  private readonly groupOfPlace: Int32Array;
  private readonly groupCount: number;
  /** A group has one cell for each of its classes. They are linked from `firstCell` through `nextCell` to -1. */
  private readonly firstCell: Int32Array;
  private readonly nextCell: Int32Array;
  private readonly cellClass: Int32Array;
  private readonly cellRows: Int32Array;

  constructor(
    private readonly labels: Int32Array,
    private readonly classCount: number,
    groups: Int32Array,
    private readonly rows: Int32Array,
  ) {
    const list = (): Int32Array => new Int32Array(rows.length);
    const [groupOfPlace, firstCell, nextCell, cellClass, cellRows] = [list(), list().fill(-1), list(), list(), list()];
    const [groupsOfClass, rowsOfClass] = [new Int32Array(classCount), new Int32Array(classCount)];
    const numbers = new Int32Array(labels.length).fill(-1);
    let [groupCount, cellCount] = [0, 0];
    for (let at = 0; at < rows.length; at++) {
      const given = groups[rows[at]];
      const label = labels[rows[at]];
      if (numbers[given] < 0) numbers[given] = groupCount++;
      const group = (groupOfPlace[at] = numbers[given]);
      let cell = firstCell[group];
      while (cell >= 0 && cellClass[cell] !== label) cell = nextCell[cell];
      if (cell < 0) {
        cell = cellCount++;
        nextCell[cell] = firstCell[group];
        firstCell[group] = cell;
        cellClass[cell] = label;
        groupsOfClass[label]++;
      }
      cellRows[cell]++;
      rowsOfClass[label]++;
    }
    this.groupsOfClass = groupsOfClass;
    this.rowsOfClass = rowsOfClass;
    this.groupOfPlace = groupOfPlace;
    this.groupCount = groupCount;
    this.firstCell = firstCell;
    this.nextCell = nextCell;
    this.cellClass = cellClass;
    this.cellRows = cellRows;
  }

  /** For each row of the table, 1 if it is held out and else 0. */
  holdOut(share: number, random: Random): Int32Array {
    const { firstCell, nextCell, cellClass, cellRows } = this;
    const order = this.shuffledGroups(random);
    const isHeld = new Int32Array(this.groupCount);
    const spare = this.groupsOfClass.map((groups) => groups - FEWEST_TO_TRAIN);
    const excess = Float64Array.from(this.rowsOfClass, (size) => -Math.round(share * size));
    const isAnyWanted = excess.some((rows) => rows < 0);
    const mayTake = (group: number, mostExcess: number): boolean => {
      for (let cell = firstCell[group]; cell >= 0; cell = nextCell[cell]) {
        if (spare[cellClass[cell]] <= 0 || excess[cellClass[cell]] + cellRows[cell] > mostExcess) return false;
      }
      return !isHeld[group];
    };
    const take = (group: number): void => {
      isHeld[group] = 1;
      this.add(group, excess);
      for (let cell = firstCell[group]; cell >= 0; cell = nextCell[cell]) spare[cellClass[cell]]--;
    };

    // First the groups that fit, so that a large one overshoots only where small ones cannot fill the share.
    for (const group of order) if (mayTake(group, 0)) take(group);
    for (const group of order) if (mayTake(group, Infinity) && this.cost(group, excess) < 0) take(group);
    if (isAnyWanted && !isHeld.includes(1)) {
      const allowed = order.filter((group) => mayTake(group, Infinity));
      if (allowed.length > 0) take(allowed.reduce((a, b) => (this.cost(b, excess) < this.cost(a, excess) ? b : a)));
    }
    return this.byRow(isHeld);
  }

  /** For each row of the table, its fold. A group that no fold can spare has -1. */
  deal(folds: number, random: Random): Int32Array {
    const { firstCell, nextCell, cellClass, cellRows, classCount } = this;
    const held = Array.from({ length: folds }, () => new Float64Array(classCount));
    const sizes = new Int32Array(folds);
    const foldOf = new Int32Array(this.groupCount);
    const undealt = this.groupsOfClass.slice();
    const onlyFold = new Int32Array(classCount).fill(NO_FOLD);
    const takesWholeClass = (group: number, fold: number): boolean => {
      for (let cell = firstCell[group]; cell >= 0; cell = nextCell[cell]) {
        const label = cellClass[cell];
        if (undealt[label] === 1 && (onlyFold[label] === NO_FOLD || onlyFold[label] === fold)) return true;
      }
      return false;
    };

    for (const group of this.largestFirst(this.shuffledGroups(random))) {
      let best = NO_FOLD;
      for (let fold = 0, least = Infinity; fold < folds; fold++) {
        const cost = this.cost(group, held[fold]);
        if (cost > least || (cost === least && sizes[fold] >= sizes[best]) || takesWholeClass(group, fold)) continue;
        best = fold;
        least = cost;
      }
      foldOf[group] = best;
      if (best !== NO_FOLD) this.add(group, held[best]);
      for (let cell = firstCell[group]; cell >= 0; cell = nextCell[cell]) {
        const label = cellClass[cell];
        const isAlone = best !== NO_FOLD && (onlyFold[label] === NO_FOLD || onlyFold[label] === best);
        onlyFold[label] = isAlone ? best : SEVERAL_FOLDS;
        undealt[label]--;
        if (best !== NO_FOLD) sizes[best] += cellRows[cell];
      }
    }
    return this.byRow(foldOf);
  }

  /** How much the group would add to the sum of the squared `counts`, each over the size of its class. */
  private cost(group: number, counts: Float64Array): number {
    const { nextCell, cellClass, cellRows, rowsOfClass } = this;
    let cost = 0;
    for (let cell = this.firstCell[group]; cell >= 0; cell = nextCell[cell]) {
      cost += (cellRows[cell] * (2 * counts[cellClass[cell]] + cellRows[cell])) / rowsOfClass[cellClass[cell]];
    }
    return cost;
  }

  private add(group: number, counts: Float64Array): void {
    for (let cell = this.firstCell[group]; cell >= 0; cell = this.nextCell[cell]) {
      counts[this.cellClass[cell]] += this.cellRows[cell];
    }
  }

  private shuffledGroups(random: Random): Int32Array {
    const order = new Int32Array(this.groupCount).map((_, group) => group);
    shuffle(order, random);
    return order;
  }

  /** Small groups come last, to even the folds out. Sizes are compared roughly, so that the seed still matters. */
  private largestFirst(order: Int32Array): number[] {
    const nothing = new Float64Array(this.classCount);
    const ranks: number[][] = [];
    for (const group of order) {
      (ranks[Math.floor(Math.log2(this.rows.length / this.cost(group, nothing) + 1))] ??= []).push(group);
    }
    return ([] as number[]).concat(...Object.values(ranks));
  }

  private byRow(ofGroup: Int32Array): Int32Array {
    const { rows, groupOfPlace } = this;
    const marks = new Int32Array(this.labels.length);
    for (let at = 0; at < rows.length; at++) marks[rows[at]] = ofGroup[groupOfPlace[at]];
    return marks;
  }
}
