import type { Worker } from 'node:worker_threads';
import { fromFailure } from '../engine/errors.js';
import { unpack, type Parcel } from './parcel.js';
import type { Requests, Source } from './requests.js';
import { startThread, type Order, type Pending, type Reply } from './thread.js';

export interface RequestOptions<Event> {
  signal?: AbortSignal;
  onEvent?: (event: Event) => void;
}

/** How long a coordinator may take to remove an unfinished output file before it is terminated. */
const CLOSING_MS = 500;

/** Reads and trains in the background. The calling thread sees events and results, and never the table. */
export class Trainer {
  private coordinator: Worker | undefined;
  private source: Source | undefined;
  private readonly pending: Map<number, Pending> = new Map();
  private nextId: number = 0;
  private disposed: boolean = false;

  /** No thread starts before the first request. */
  constructor(private readonly workerScript: string) {}

  /** Rejects with a `DataError`, a `UsageError` or an `Error`, or at once with the reason of an aborted signal. */
  async request<Name extends keyof Requests>(
    name: Name,
    input: Requests[Name]['input'],
    { signal, onEvent }: RequestOptions<Requests[Name]['event']> = {},
  ): Promise<Requests[Name]['result']> {
    signal?.throwIfAborted();
    if (this.disposed) throw closedError();
    const id = this.nextId++;
    const abort = (): void => this.cancel(id, signal?.reason);
    this.coordinator ??= this.start();
    this.post({ type: 'request', id, name, input });
    if (name === 'load') this.source = (input as Requests['load']['input']).source;
    signal?.addEventListener('abort', abort);
    try {
      return await new Promise((resolve, reject) => this.pending.set(id, { onEvent, resolve, reject }));
    } finally {
      signal?.removeEventListener('abort', abort);
    }
  }

  /** Rejects what is under way and ends every thread. */
  dispose(): void {
    this.disposed = true;
    this.source = undefined;
    for (const id of this.pending.keys()) this.cancel(id, closedError());
    this.post({ type: 'close' });
    const { coordinator } = this;
    setTimeout(() => void coordinator?.terminate(), CLOSING_MS).unref();
  }

  private start(): Worker {
    const script = this.workerScript;
    const worker = startThread(script, { role: 'coordinator', script, source: this.source }, (error) => {
      this.coordinator = undefined;
      for (const id of this.pending.keys()) this.cancel(id, error);
    });
    // Replies are unpacked in turn, so that a small one never overtakes a large one.
    let inbox = Promise.resolve();
    return worker.on('message', (parcel: Parcel<Reply & { id: number }>) => {
      const { id } = parcel.value;
      inbox = inbox
        .then(async () => (this.pending.has(id) ? this.receive(id, await unpack(parcel)) : undefined))
        .catch((error: unknown) => this.cancel(id, error));
    });
  }

  private receive(id: number, { events, outcome }: Reply): void {
    // Looked up each time, since a listener may abort the request.
    for (const event of events) this.pending.get(id)?.onEvent?.(event);
    const pending = this.pending.get(id);
    if (!pending || !outcome) return;
    this.pending.delete(id);
    if ('result' in outcome) pending.resolve(outcome.result);
    else pending.reject(fromFailure(outcome.failure));
  }

  private cancel(id: number, reason: unknown): void {
    this.pending.get(id)?.reject(reason);
    if (this.pending.delete(id)) this.post({ type: 'abort', id });
  }

  private post(order: Order): void {
    this.coordinator?.postMessage(order);
  }
}

function closedError(): Error {
  return new DOMException('The trainer was closed.', 'AbortError');
}
