import { isDeepStrictEqual } from 'node:util';
import { parseTrainOptions, readOptionsOf, type ReadInput, type ReadOptions } from '../engine/options.js';
import type { Run } from '../engine/training/run.js';
import type { Pool } from './pool.js';
import { readDataset, type Dataset } from './runs.js';
import { threadsToWarm } from './sizing.js';
import { sourceSize, type Source, type Watch } from './source.js';

/** What a coordinator keeps between requests: one source, its table and the last run on it. */
export class Workbench {
  run: Run | undefined;
  /** As the last run asked. Later work on that run uses as many. */
  threads: number | undefined;
  private kept: { source: Source; dataset: Dataset } | undefined;
  private reading: Promise<unknown> = Promise.resolve();

  constructor(
    readonly pool: Pool,
    private source?: Source,
  ) {}

  open(source: Source): void {
    this.source = source;
    this.run = undefined;
  }

  /** The open source's table. Reads take turns, so that two large tables are never built at once. */
  dataset(input: ReadInput, watch: Watch): Promise<Dataset> {
    const { source } = this;
    if (!source) throw new Error('No table has been loaded.');
    const options = readOptionsOf(parseTrainOptions(input));
    const dataset = this.reading.then(() => this.read(source, options, watch));
    this.reading = dataset.then(ignore, ignore);
    return dataset;
  }

  lastRun(): Run {
    if (!this.run) throw new Error('There is no run to continue from. Train again.');
    return this.run;
  }

  private async read(source: Source, options: ReadOptions, watch: Watch): Promise<Dataset> {
    watch.signal?.throwIfAborted();
    if (this.kept?.source === source && isDeepStrictEqual(this.kept.dataset.options, options)) return this.kept.dataset;
    this.kept = undefined;
    this.pool.releaseLarge();
    this.pool.warm(threadsToWarm(await sourceSize(source), this.threads));
    this.kept = { source, dataset: await readDataset(source, options, watch) };
    return this.kept.dataset;
  }
}

function ignore(): void {}
