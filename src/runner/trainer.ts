import type { Coordinator } from './coordinator.js';
import type { Source } from './source.js';
import { Thread } from './thread.js';

/** How long a coordinator may take to remove an unfinished output file before it is terminated. */
const CLOSING_MS = 500;

/** Reads and trains in the background. The calling thread sees events and results, and never the table. */
export class Trainer {
  private coordinator: Thread<Coordinator> | undefined;
  private source: Source | undefined;
  private closed: Error | undefined;

  /** No thread starts before the first request. */
  constructor(private readonly script: string) {}

  readonly request: Thread<Coordinator>['request'] = (name, input, call) => {
    const refusal: unknown = call?.signal?.reason ?? this.closed;
    if (refusal) return Promise.reject(refusal);
    const { script, source } = this;
    this.coordinator ??= new Thread(
      script,
      { role: 'coordinator', script, source },
      () => (this.coordinator = undefined),
    );
    if (name === 'load') this.source = (input as { source: Source }).source;
    return this.coordinator.request(name, input, call);
  };

  /** Rejects what is under way and ends every thread. */
  dispose(): void {
    const { coordinator } = this;
    this.closed = new DOMException('The trainer was closed.', 'AbortError');
    this.source = undefined;
    coordinator?.cancelAll(this.closed);
    // The thread ends without replying.
    coordinator?.request('close', null).catch(() => {});
    setTimeout(() => coordinator?.terminate(), CLOSING_MS).unref();
  }
}
