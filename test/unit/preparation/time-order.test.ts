import { describe, expect, it } from 'vitest';
import { findTimeOrder, readTimes } from '../../../src/engine/preparation/time-order.js';
import { casePath, readPath } from '../../support/train.js';
import { range, read } from '../table/support.js';
import { dice, examine, readRows } from './support.js';

const day = (days) => new Date((19_000 + days) * 864e5).toISOString().slice(0, 10);
async function orderOf(rowOf, arrange = (rows) => rows) {
  const d = dice(1);
  const rows = range(1000, (row) => ({ x: d.normal().toFixed(4), ...rowOf(row, d) }));
  return examine(await readRows(arrange(rows, d))).order;
}

describe('time order', () => {
  it.each([
    ['oldest-first', 'dates', (row, d) => ({ when: day(row >> 2), y: d.flip() })],
    ['newest-first', 'falling dates', (row, d) => ({ when: day(-row), y: d.flip() })],
    ['oldest-first', 'late entries', (row, d) => ({ when: day(row - d.below(20)), y: d.flip() })],
    ['oldest-first', 'timestamps', (row, d) => ({ timestamp: 1.7e9 + 60 * row, y: d.flip() })],
    ['drift', 'a rising rate', (row, d) => ({ y: d.flip(0.2 + row / 3000) })],
    ['drift', 'a rising rate beside a counter', (row, d) => ({ n: 3 * row, y: d.flip(0.2 + row / 3000) })],
    ['drift', 'a season', (row, d) => ({ y: d.flip(row > 300 && row < 700 ? 0.5 : 0.2) })],
  ])('is %s with %s', async (cause, _, rowOf) => {
    expect((await orderOf(rowOf)).cause).toBe(cause);
    expect(await orderOf(rowOf, (rows, d) => d.shuffled(rows))).toBeUndefined();
  });

  it.each([
    ['sorted by class', (row) => ({ y: Number(row > 700) })],
    ['in blocks of classes', (row) => ({ y: Math.floor(row / 40) % 3 })],
    ['with one class appended', (row, d) => ({ y: row > 850 ? 1 : d.flip(0.2) })],
    ['sorted by age', (row, d) => ({ age: 20 + (row >> 4), y: d.flip(row / 1000) })],
    ['sorted by a measure', (row, d) => ({ v: row / 7, y: d.flip(row / 1000) })],
    ['sorted by a category', (row, d) => ({ v: row < 400 ? 'b' : 'a', y: d.flip(row < 400 ? 0.2 : 0.6) })],
    ['sorted by date of birth', (row, d) => ({ birth_date: day(row), y: d.flip(row / 1000) })],
    ['with dates that start again', (row, d) => ({ when: day(row % 250), y: d.flip() })],
  ])('is not found in a file %s', async (_, rowOf) => {
    expect(await orderOf(rowOf)).toBeUndefined();
  });

  it('is seldom found by chance', () => {
    const d = dice(1);
    const found = range(1000, (turn) => {
      const labels = new Int32Array(400).map(() => d.flip(turn % 2 ? 0.5 : 0.07));
      return findTimeOrder({ rowCount: 400, columns: [] }, { labels, classCount: 2 }, []);
    });
    expect(found.filter(Boolean).length).toBeLessThanOrEqual(1);
  });

  it('gives dates as days, and a blank the date above it', async () => {
    const { times } = await orderOf((row, d) => ({ when: row % 10 === 5 ? '' : day(row), y: d.flip() }));
    expect([...times.subarray(4, 7)]).toEqual([19_004, 19_004, 19_006]);
    expect(examine(await readPath(casePath('drift.csv'))).order.reason).toBe('the rows are in order of "day"');
  });
});

describe('a named time column', () => {
  it('holds dates or numbers in every row that has a class', async () => {
    const table = await read('a,b,c\n1970-01-03,2.5,early\n1970-01-02,,late\n');
    const both = Int32Array.of(0, 1);
    expect([...readTimes(table, both, 0)]).toEqual([2, 1]);
    expect(readTimes(table, Int32Array.of(0, -1), 1)[0]).toBe(2.5);
    expect(() => readTimes(table, both, 1)).toThrow('"b" is blank in 1 row, first in data row 2');
    expect(() => readTimes(table, both, 2)).toThrow('"c" holds text');
  });
});
