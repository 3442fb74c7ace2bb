import { findGroups } from '../../../src/engine/preparation/groups.js';
import { readTarget } from '../../../src/engine/preparation/target.js';
import { findTimeOrder } from '../../../src/engine/preparation/time-order.js';
import { seededRandom, shuffle } from '../../../src/engine/random.js';
import { gaussian } from '../../support/generate.js';
import { range, read } from '../table/support.js';

export function dice(seed) {
  const random = seededRandom(seed);
  const normal = () => gaussian(random);
  return {
    normal,
    below: (limit) => Math.floor(random() * limit),
    flip: (chance = 0.5) => Number(random() < chance),
    logistic: (score) => Number(random() < 1 / (1 + Math.exp(-score))),
    measures: (count, digits = 2) => named(range(count, () => normal().toFixed(digits))),
    shuffled: (rows) => (shuffle(rows, random), rows),
  };
}

export const named = (values, prefix = 'x') => Object.fromEntries(values.map((value, at) => [prefix + at, value]));

export const readRows = (rows) =>
  read([Object.keys(rows[0]), ...rows.map(Object.values)].map((cells) => cells.join(',')).join('\n'), { header: true });

/** Both unasked checks. The target is the last column unless its index is given. */
export function examine(table, target = table.columns.length - 1) {
  const { labels, classes } = readTarget(table.columns[target], table.rowCount, undefined);
  const features = [...table.columns.keys()].filter((index) => index !== target);
  const grouping = findGroups(table, labels, features);
  const order = findTimeOrder(table, { labels, classCount: classes.length, groups: grouping?.groups }, features);
  return { ...grouping, names: grouping?.columns.map((index) => table.columns[index].name), order, labels, features };
}
