// Cross-validation on one worker and on two, beside what this machine's two cores give to two separate jobs.
import { join } from 'node:path';
import { foldRows } from '../src/engine/evaluation/split.js';
import { parseTrainOptions } from '../src/engine/options.js';
import { prepare } from '../src/engine/preparation/prepare.js';
import { Search } from '../src/engine/training/search.js';
import { Pool } from '../src/runner/pool.js';
import type { BenchTable } from './tables.js';
import { figure, geometricMean, median, printHeading, printRow, secondsOf } from './timing.js';

const TURNS = 3;

export async function timeThreads(tables: BenchTable[], seed: number): Promise<void> {
  printHeading('Cross-validation on two threads', 'Table', 'One (s)', 'Two (s)', 'Ratio', 'Two separate jobs');
  const pool = new Pool(join(import.meta.dirname, '..', 'dist', 'worker.js'));
  const ratios: number[] = [];
  const ceilings: number[] = [];
  for (const source of tables) {
    const table = await source.load(seed);
    const { recipe, split } = prepare(table, parseTrainOptions({ ...source.options, testFraction: 0 }));
    const folds = foldRows({ ...recipe, seed }, split.train, 10);
    const validate = async (threads: number): Promise<void> => {
      const ended = new AbortController();
      const job = { executor: pool.executor(ended.signal, threads), onEvent: (): void => {} };
      await new Search(table, recipe, split.train).run(job, folds, { count: 100 }, 'log-loss');
      ended.abort();
    };
    await validate(2);
    // In turns, so that a slow spell of the machine hits all three alike.
    const jobs = [() => validate(1), () => validate(2), () => Promise.all([validate(1), validate(1)])];
    const times = jobs.map((): number[] => []);
    for (let turn = 0; turn < TURNS; turn++)
      for (const [at, job] of jobs.entries()) times[at].push(await secondsOf(job));
    const [one, two, separate] = times.map(median);
    ratios.push(one / two);
    ceilings.push((2 * one) / separate);
    printRow(source.name, figure(one), figure(two), `${figure(one / two)}x`, `${figure((2 * one) / separate)}x`);
  }
  printRow('Geometric mean', '', '', `**${figure(geometricMean(ratios))}x**`, `${figure(geometricMean(ceilings))}x`);
  pool.release();
}
