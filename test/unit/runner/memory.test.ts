import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { defaultThreads, footprintOf } from '../../../src/runner/sizing.js';
import { Trainer } from '../../../src/runner/trainer.js';
import { builtPath, numbersCsv } from './built.js';
import { scratchFolders } from './scratch.js';

const newFolder = scratchFolders();

it('keeps memory flat over 100 runs, each of which reads the file anew', async () => {
  const path = join(newFolder(), 'data.csv');
  writeFileSync(path, numbersCsv(20_000, 25));
  const trainer = new Trainer(builtPath('worker.js'));
  const megabytes = [];
  for (let run = 0; run < 100; run++) {
    await trainer.request('load', { source: { path }, options: {} });
    await trainer.request('train', { options: { lambdaCount: 3, folds: 2 }, threads: 2 });
    megabytes.push(process.memoryUsage.rss() / 1e6);
  }
  trainer.dispose();
  // Keeping each table would add 120 MB between the two stretches.
  expect(Math.min(...megabytes.slice(80)) - Math.min(...megabytes.slice(20, 40))).toBeLessThan(60);
});

it('uses fewer threads where their copies of the table would not fit', () => {
  const footprint = (cells, columns) => ({ cellBytes: 4 * cells, heapBytes: 1000 * columns });
  expect(defaultThreads(footprint(1e6, 100), 8, 16e9)).toBe(8);
  expect(defaultThreads(footprint(1e6, 100), 128, 16e9)).toBe(11);
  expect(defaultThreads(footprint(1e8, 100), 8, 8.1e9)).toBe(5);
  expect(defaultThreads(footprint(1e6, 700_000), 16, 64e9)).toBe(2);
  expect(defaultThreads(footprint(2.5e8, 100), 8, 2e9)).toBe(1);
});

it('counts the text of levels against the heap that all threads share', () => {
  const review = { kind: 'text', codes: new Int32Array(1e6), levels: Array(1e6).fill('word '.repeat(40)) };
  expect(defaultThreads(footprintOf({ columns: [review] }), 12, 64e9)).toBe(1);
  expect(defaultThreads(footprintOf({ columns: [{ ...review, levels: ['a', 'b'] }] }), 12, 64e9)).toBe(11);
});
