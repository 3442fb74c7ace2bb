import { Worker } from 'node:worker_threads';
import { toFailure, type Failure } from '../engine/errors.js';
import { Batcher } from './batcher.js';
import type { Requests, Source } from './requests.js';

/** What the worker script is started as. A coordinator that replaces a dead one is told what that one had loaded. */
export type Role = { role: 'task' } | { role: 'coordinator'; script: string; source?: Source };

/** What a `Trainer` tells its coordinator. */
export type Order =
  | { type: 'request'; id: number; name: keyof Requests; input: unknown }
  | { type: 'abort'; id: number }
  /** Follows the abort of every request. The thread ends once they have tidied up. */
  | { type: 'close' };

/** The last reply to a piece of work has its outcome. */
export interface Reply<Event = unknown, Result = unknown> {
  events: Event[];
  outcome?: { result: Result } | { failure: Failure };
}

const OUT_OF_MEMORY = 'There is not enough memory for this. Use fewer threads, rows or columns.';
const ALLOCATION_FAILURE = /allocation failed|could not allocate|unable to grow|out of memory|memory limit/i;

/** Starts a worker. `onEnd` is called once, however it ends, with an error to give whoever waited for it. */
export function startThread(script: string, role: Role, onEnd: (error: Error) => void): Worker {
  // The host's own flags, such as --inspect or --input-type, do not suit a worker.
  const worker = new Worker(script, { workerData: role, execArgv: [] });
  let cause: Error | undefined;
  worker.on('error', (error) => (cause = error));
  worker.on('exit', (code) => {
    const reason = cause ? toFailure(cause).message : `exit code ${code}`;
    const message = `A worker thread stopped unexpectedly (${reason}). Try again.`;
    onEnd(new Error(ALLOCATION_FAILURE.test(reason) ? OUT_OF_MEMORY : message, { cause }));
  });
  return worker;
}

/** Does a piece of work for another thread, and sends it the events and the outcome. */
export async function answer<Event, Result>(
  work: (emit: (event: Event) => void) => Result | Promise<Result>,
  send: (reply: Reply<Event, Result>) => void,
): Promise<void> {
  const batcher = new Batcher<Event>((events) => send({ events }));
  try {
    const result = await work(batcher.add);
    send({ events: batcher.take(), outcome: { result } });
  } catch (error) {
    const failure = toFailure(error);
    if (failure.kind === 'internal' && ALLOCATION_FAILURE.test(failure.message)) failure.message = OUT_OF_MEMORY;
    send({ events: batcher.take(), outcome: { failure } });
  }
}

/** Work that another thread is doing. */
export interface Pending<Event = unknown, Result = unknown> {
  onEvent?(event: Event): void;
  resolve(result: Result): void;
  reject(error: unknown): void;
}
