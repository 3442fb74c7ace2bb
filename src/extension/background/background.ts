import { once } from 'node:events';
import { Worker } from 'node:worker_threads';
import { fromFailure } from '../../engine/errors.js';
import { unpack } from '../../runner/parcel.js';
import type { Reply } from '../../runner/thread.js';
import { runJob, type JobInput, type JobName, type JobResult } from './jobs.js';

/** A job on fewer bytes than this is over before a thread could start. */
const SMALL_BYTES = 100_000;

/** Keeps large jobs off the extension host's thread. */
export class Background {
  constructor(private readonly workerScript: string) {}

  async run<Name extends JobName>(
    name: Name,
    input: JobInput<Name>,
    bytes: number,
    signal?: AbortSignal,
  ): Promise<JobResult<Name>> {
    if (bytes < SMALL_BYTES) return runJob(name, input);
    const worker = new Worker(this.workerScript, { workerData: { name, input }, execArgv: [] });
    try {
      const [parcel] = await once(worker, 'message', { signal });
      const outcome = (await unpack<Reply<never, JobResult<Name>>>(parcel)).outcome!;
      if ('failure' in outcome) throw fromFailure(outcome.failure);
      return outcome.result;
    } finally {
      void worker.terminate();
    }
  }
}
