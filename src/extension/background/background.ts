import { once } from 'node:events';
import { buffer } from 'node:stream/consumers';
import { Worker } from 'node:worker_threads';
import { fromFailure } from '../../engine/errors.js';
import type { Model } from '../../engine/model/model.js';
import { unpack } from '../../runner/parcel.js';
import type { Reply } from '../../runner/thread.js';
import { runJob, type JobInput, type JobName, type JobResult } from './jobs.js';
import { jsonPieces } from './slices.js';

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
      const ended = once(worker, 'exit').then(() => {
        throw new Error('A worker thread stopped unexpectedly. Try again.');
      });
      const [parcel] = await Promise.race([once(worker, 'message', { signal }), ended]);
      const outcome = (await unpack<Reply<never, JobResult<Name>>>(parcel)).outcome!;
      if ('failure' in outcome) throw fromFailure(outcome.failure);
      return outcome.result;
    } finally {
      void worker.terminate();
    }
  }

  /** Hands the model over as text that is made in slices, since cloning it for a thread would block the host too. */
  async runOn<Name extends 'save' | 'export'>(
    model: Model,
    name: Name,
    input: Omit<JobInput<Name>, 'json'>,
  ): Promise<JobResult<Name>> {
    const json = await buffer(jsonPieces(model));
    return this.run(name, { ...input, json } as never, json.length);
  }
}
