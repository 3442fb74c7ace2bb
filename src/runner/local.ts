import { setImmediate } from 'node:timers/promises';
import { fileURLToPath } from 'node:url';
import type { TrainOptions } from '../engine/options.js';
import type { Table } from '../engine/table/table.js';
import type { Executor, Job } from '../engine/training/executor.js';
import { runTask } from '../engine/training/tasks.js';
import { Pool } from './pool.js';
import { checkThreads, isQuick, threadsToWarm } from './sizing.js';
import { sourceSize, type Source, type Watch } from './source.js';

/** Runs jobs for a thread that holds the table itself, as the command line and the library do. */
export class LocalWorkers {
  /** The build puts the worker script beside every bundle that holds this module. */
  private readonly pool: Pool = new Pool(fileURLToPath(new URL('./worker.js', import.meta.url)));

  constructor(private readonly threads: number | undefined) {
    checkThreads(threads);
  }

  /** Starts the workers that a source will need, so that they are ready when it has been read. */
  async warmFor(source: Source): Promise<void> {
    const threads = threadsToWarm(await sourceSize(source), this.threads);
    if (threads > 1) this.pool.warm(threads);
  }

  /** A job for one thread, or one that is over before a worker could start, runs on this thread. */
  async use<Result>(
    table: Table,
    options: TrainOptions,
    { signal, onEvent = () => {} }: Watch,
    work: (job: Job) => Promise<Result>,
  ): Promise<Result> {
    signal?.throwIfAborted();
    const ended = new AbortController();
    const abort = (): void => ended.abort(signal?.reason);
    signal?.addEventListener('abort', abort);
    const inline = this.threads === undefined ? isQuick(table, options) : this.threads === 1;
    const executor = inline ? takingTurns(ended.signal) : this.pool.executor(ended.signal, this.threads);
    try {
      const result = await work({ executor, onEvent });
      signal?.throwIfAborted();
      return result;
    } finally {
      signal?.removeEventListener('abort', abort);
      ended.abort();
    }
  }

  release(): void {
    this.pool.release();
  }
}

/** Runs tasks on this thread, in order. The event loop turns between them, so that an abort can arrive. */
function takingTurns(signal: AbortSignal): Executor {
  let last: Promise<unknown> = Promise.resolve();
  return {
    run(table, task, emit) {
      const result = last.then(async () => {
        await setImmediate();
        signal.throwIfAborted();
        return runTask(table, task, (event) => {
          emit(event);
          signal.throwIfAborted();
        });
      });
      last = result.catch(() => {});
      return result;
    },
  };
}
