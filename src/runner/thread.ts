import { parentPort, Worker } from 'node:worker_threads';
import { toFailure } from '../engine/errors.js';
import { Client, serve, type Order, type Reply, type Service } from '../shared/rpc.js';
import type { Source } from './source.js';

/** What the worker script is started as. A coordinator that replaces a dead one is told what that one had loaded. */
export type Role = { role: 'task' } | { role: 'coordinator'; script: string; source?: Source };

const OUT_OF_MEMORY = 'There is not enough memory for this. Use fewer threads, rows or columns.';
const ALLOCATION_FAILURE = /allocation failed|could not allocate|unable to grow|out of memory|memory limit/i;

/** A worker thread that serves requests. */
export class Thread<Handlers extends Service> extends Client<Handlers> {
  private readonly worker: Worker;

  /** `onEnd` is called once, however the thread ends, with the error that its requests were rejected with. */
  constructor(script: string, role?: Role, onEnd?: (error: Error) => void) {
    super((order) => this.worker.postMessage(order));
    // The host's own flags, such as --inspect or --input-type, do not suit a worker.
    this.worker = new Worker(script, { workerData: role, execArgv: [] });
    let cause: Error | undefined;
    this.worker.on('message', (reply: Reply) => this.receive(reply));
    this.worker.on('error', (error) => (cause = error));
    this.worker.on('exit', (code) => {
      const reason = cause ? toFailure(cause).message : `exit code ${code}`;
      const message = `A worker thread stopped unexpectedly (${reason}). Try again.`;
      const error = new Error(ALLOCATION_FAILURE.test(reason) ? OUT_OF_MEMORY : message, { cause });
      this.cancelAll(error);
      onEnd?.(error);
    });
  }

  terminate(): void {
    void this.worker.terminate();
  }
}

/** The other end of a `Thread`. */
export function serveParent(handlers: Service): void {
  const answer = serve(handlers, (reply) => {
    const failure = reply.outcome && 'failure' in reply.outcome ? reply.outcome.failure : undefined;
    if (failure?.kind === 'internal' && ALLOCATION_FAILURE.test(failure.message)) failure.message = OUT_OF_MEMORY;
    parentPort!.postMessage(reply);
  });
  parentPort!.on('message', (order: Order) => void answer(order));
}
