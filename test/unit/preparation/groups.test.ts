import { describe, expect, it } from 'vitest';
import { findGroups, groupByColumn } from '../../../src/engine/preparation/groups.js';
import { findTimeOrder } from '../../../src/engine/preparation/time-order.js';
import { tableFromColumns } from '../../../src/engine/table/build.js';
import { casePath, readPath } from '../../support/train.js';
import { range, read } from '../table/support.js';
import { dice, examine, named, readRows } from './support.js';

const SEEDS = [1, 2];
const word = (number) => `w${number.toString(26).replace(/\d/g, (digit) => 'qrstuvwxyz'[digit])}`;

/** Shuffled visits. `spread` is how far a visit strays from its patient, or Infinity if they are unrelated. */
function visits(d, idOf, { people = 80, each = 4, spread = Infinity, sharesOutcome = false } = {}) {
  const rows = range(people, (person) => {
    const [centre, outcome, id] = [range(6, d.normal), d.flip(), idOf(person)];
    const measure = (mean) => (spread === Infinity ? d.normal() : mean + spread * d.normal()).toFixed(2);
    return range(each, () => ({ ...id, ...named(centre.map(measure)), y: sharesOutcome ? outcome : d.flip() }));
  });
  return d.shuffled(rows.flat());
}

describe('an identifier', () => {
  const hex = (d) => range(16, () => d.below(16).toString(16)).join('');
  it.each([
    ['patient_id', (p) => p, {}],
    ['CustomerID', (p) => 1000 + p, {}],
    ['Account No.', (p) => 7 * p, {}],
    ['subject', (p) => p + 1, { people: 8, each: 40 }],
    ['user_id', word, { people: 12, each: 50 }],
    ['order_id', (p) => p, {}],
    ['id', (p) => p, {}],
    ['who', (p) => `p${p}@example.com`, {}],
    ['token', (_, d) => hex(d), {}],
    ['ref', (p) => `CUS-${100000 + p}`, { each: 12 }],
    ['v', word, { spread: 0.2 }],
    ['v', (p) => 13 * p, { spread: 0.2 }],
    ['v', (p) => p, { spread: 0.2, people: 25, each: 60 }],
    ['v', (p) => p, { spread: 0.5 }],
    ['v', word, { sharesOutcome: true }],
    ['v', (p) => p, { sharesOutcome: true }],
    ['v', (p) => p, { sharesOutcome: true, people: 4000, each: 2 }],
  ])('is found as %s (case %#)', async (name, valueOf, options) => {
    for (const d of SEEDS.map(dice)) {
      const found = examine(await readRows(visits(d, (person) => ({ [name]: valueOf(person, d) }), options)));
      expect(found).toMatchObject({ names: [name], groupCount: options.people ?? 80, order: undefined });
    }
  });

  it('leaves what is constant within a patient as a feature', async () => {
    const d = dice(1);
    const idOf = (person) => ({ q: d.below(90_000), patient_id: person, r: word(d.below(60)) });
    expect(examine(await readRows(visits(d, idOf, { spread: 0.1, sharesOutcome: true }))).names).toEqual([
      'patient_id',
    ]);
  });

  it.each(['', 'unknown', '0'])('leaves rows alone where it is "%s"', async (blank) => {
    const idOf = (person) => ({ user_id: person < 30 ? blank : blank === '0' ? person : word(person) });
    expect(examine(await readRows(visits(dice(1), idOf))).groupCount).toBe(50 + 30 * 4);
  });

  it('ties the few rows that repeat it, even when excluded', async () => {
    const d = dice(1);
    const table = await readRows(range(200, (row) => ({ id: row % 197, ...d.measures(1, 4), y: d.flip() })));
    const { groups, groupCount } = findGroups(table, examine(table).labels, [1], [0]);
    expect([groupCount, ...groups.slice(196)]).toEqual([197, 196, 0, 1, 2]);
  });

  it('is joined with another, unless that makes a giant', async () => {
    const d = dice(1);
    const nested = visits(d, (person) => ({ patient_id: person, household_id: person >> 1 }));
    expect(examine(await readRows(nested))).toMatchObject({ groupCount: 40, names: ['patient_id', 'household_id'] });
    const crossed = visits(d, (person) => ({ user_id: person })).map((row) => ({ movie_id: d.below(100), ...row }));
    const { names, groupCount, note } = examine(await readRows(crossed));
    expect([names, groupCount]).toEqual([['user_id'], 80]);
    expect(note.message).toContain('"movie_id" as well');
  });

  it('is joined with copies', async () => {
    const rows = visits(dice(1), (person) => ({ patient_id: person }));
    const twice = [...rows, ...rows.map((row) => ({ ...row, patient_id: row.patient_id + 80 }))];
    expect(examine(await readRows(twice)).groupCount).toBe(80);
  });

  it('is named in the note, but none of its values is', async () => {
    const { note, groupCount, names } = examine(await readPath(casePath('visits.csv')));
    expect([names, groupCount]).toEqual([['patient_id'], 70]);
    expect(note.message).toMatch(/"patient_id".*350 rows form 70 groups.*Data tab, --group-by or --independent-rows/);
    expect(note.message).not.toMatch(/P\d/);
  });
});

describe('no group is', () => {
  const effect = (level) => 2 * Math.sin(level * level);
  const category = (name, levels, spell) => (d) => {
    const level = d.below(levels);
    return { [name]: spell(level), ...d.measures(4), y: d.logistic(effect(level)) };
  };
  const oneHot = (d, levels, prefix) => {
    const level = d.below(levels);
    return named(
      range(levels, (at) => Number(at === level)),
      prefix,
    );
  };
  it.each([
    ['a city', 600, category('city', 200, word)],
    ['a zip code', 900, category('zip', 300, (level) => 10_000 + level)],
    ['a category with a number', 900, category('product_type_id', 40, (level) => level)],
    ['a few stores', 900, category('store_id', 12, (level) => level)],
    ['a school subject', 900, category('subject', 12, word)],
    ['300 levels with an effect', 3000, category('v', 300, word)],
    ['300 numbered levels with an effect', 3000, category('v', 300, (level) => `L${100 + level}`)],
    ['300 levels in few rows', 700, category('v', 300, word)],
    ['a date', 900, category('v', 300, (level) => new Date(level * 864e5).toISOString().slice(0, 10))],
    ['a leak with few levels', 300, (d, level = d.below(12)) => ({ v: word(level), ...d.measures(4), y: level % 2 })],
    ['a leak with 30 levels', 3000, (d, level = d.below(30)) => ({ v: word(level), ...d.measures(4), y: level % 2 })],
    ['a leaking number', 900, (d, v = d.below(200)) => ({ v, ...d.measures(4), y: Number(v > 120) })],
    [
      'a number that the others follow',
      900,
      (d, v = d.below(70)) => ({ v, ...named(range(5, () => (v + d.normal()).toFixed(2))), y: d.flip() }),
    ],
    [
      'a city with its own columns',
      900,
      (d, at = d.below(50)) => ({
        city: word(at),
        ...named(range(4, (k) => effect(at + k))),
        ...d.measures(1),
        y: d.flip(),
      }),
    ],
    ['equal rows of 4 ratings', 2000, (d) => ({ ...named(range(4, () => d.below(5))), y: d.flip() })],
    ['equal rows of 7 ratings', 2000, (d) => ({ ...named(range(7, () => d.below(5))), y: d.flip() })],
    ['equal rows of 16 flags', 2000, (d) => ({ ...named(range(16, () => d.flip())), y: d.flip() })],
    ['equal rows of rare flags', 2000, (d) => ({ ...named(range(60, () => d.flip(0.03))), y: d.flip() })],
    [
      'equal one-hot rows',
      2000,
      (d) => ({ ...oneHot(d, 5, 'a'), ...oneHot(d, 12, 'b'), ...oneHot(d, 20, 'c'), y: d.flip() }),
    ],
    ['equal rows of 3 rounded numbers', 2000, (d) => ({ ...d.measures(3, 1), y: d.flip() })],
    [
      'equal answers that follow one trait',
      2000,
      (d, trait = 2 * d.normal()) => ({ ...named(range(20, () => d.logistic(trait))), y: d.flip() }),
    ],
  ])('%s', async (_, rows, rowOf) => {
    for (const d of SEEDS.map(dice)) expect(examine(await readRows(range(rows, () => rowOf(d)))).note).toBeUndefined();
  });

  it('equal rows of a two-by-two table', async () => {
    expect(examine(await readPath(casePath('two-by-two.csv'))).note).toBeUndefined();
  });
});

describe('copies', () => {
  it.each([
    ['as they are', (row) => row],
    ['with a counter', (row, at) => ({ n: at + 1, ...row })],
    ['with keys of their own', ({ y, ...row }, at) => ({ ...row, v: word(at), y })],
    ['with other labels', (row, at) => ({ ...row, y: at % 2 })],
  ])('are tied %s', async (_, change) => {
    for (const [rows, columns] of [
      [31, 300],
      [300, 4],
      [4000, 6],
    ]) {
      const d = dice(rows);
      const once = range(rows, () => ({ ...d.measures(columns), y: d.flip() }));
      const found = examine(await readRows(d.shuffled([...once, ...once]).map(change)));
      expect(found).toMatchObject({ groupCount: rows, columns: [] });
    }
  });

  it('are tied in an oversampled table, whose rate does not drift', async () => {
    const found = examine(await readPath(casePath('oversampled.csv')));
    expect(found).toMatchObject({ groupCount: 200 + 200 / 8, order: undefined });
  });

  it('are tied where a few rounded columns hold them', async () => {
    const d = dice(1);
    const once = range(400, (row) => ({ ...d.measures(5, 1), y: Number(row % 10 === 0) }));
    const rows = once.flatMap((row) => Array(row.y ? 8 : 1).fill(row));
    expect(examine(await readRows(rows)).groupCount).toBe(400);
  });

  it('are tied in a sparse table, except for empty rows', async () => {
    const d = dice(1);
    const lines = range(150, () => range(12, (at) => `${100 * at + 1 + d.below(100)}:1`).join(' '));
    const text = [...lines, ...lines, ...Array(100).fill('')].map((line) => `${d.flip()} ${line}`).join('\n');
    const table = await read(text);
    const target = table.columns.findIndex(({ name }) => name === 'label');
    expect(examine(table, target).groupCount).toBe(150 + 100);
  });

  it('are found when there is one among many rows', async () => {
    const d = dice(1);
    const columns = range(16, (at) => ({ name: `x${at}`, values: range(30_000, d.normal) }));
    for (const { values } of columns) values[29_000] = values[17];
    const { groups, groupCount } = examine(
      tableFromColumns([...columns, { name: 'y', values: range(30_000, () => d.flip()) }]),
    );
    expect([groupCount, groups[29_000]]).toEqual([29_999, 17]);
  });
});

describe('a named group column', () => {
  const labels = Int32Array.of(0, 1, 0, 1, 0, -1);
  const by = (values) => groupByColumn(tableFromColumns([{ name: 'site', values }]), labels, 0);

  it('ties equal values, and leaves blanks alone', () => {
    expect([...by(['a', '', 'a', '', 'b', 'b']).groups]).toEqual([0, 1, 0, 3, 4, 5]);
    expect([...by([0, 0.5, -0, 0.5, NaN, 1]).groups]).toEqual([0, 1, 0, 1, 4, 5]);
  });

  it('is refused if constant or empty', () => {
    expect(() => by(Array(6).fill(3))).toThrow('same value');
    expect(() => by(Array(6).fill(NaN))).toThrow('is empty');
  });
});

describe('the unasked checks', () => {
  it.each([
    ['tall', 40_000, 100, (d) => d.normal(), 0.03],
    ['tall and whole', 40_000, 100, (d) => d.below(1000), 0.1],
    ['wide', 200, 5000, (d) => d.normal(), 0.02],
    ['wide and whole', 200, 5000, (d) => d.below(1000), 0.1],
  ])('read few cells of a %s table', (_, rowCount, width, draw, mostShare) => {
    const d = dice(1);
    let reads = 0;
    const counted = (values) => new Proxy(values, { get: (target, key) => (reads++, target[key]) });
    const columns = range(width, (at) => {
      const values = counted(new Float64Array(rowCount).map(() => draw(d)));
      return { kind: 'number', name: `x${at}`, divisor: 1, values };
    });
    const [table, features] = [{ rowCount, columns }, [...columns.keys()]];
    const labels = new Int32Array(rowCount).map(() => d.flip());
    expect(findGroups(table, labels, features)).toBeUndefined();
    expect(findTimeOrder(table, { labels, classCount: 2 }, features)).toBeUndefined();
    expect(reads).toBeLessThan(mostShare * rowCount * width);
  });
});
