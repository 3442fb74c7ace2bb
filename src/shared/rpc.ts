// Requests and replies between two threads, or between a page and the host. A service is an object of handlers.
import { fromFailure, toFailure, type Failure } from '../engine/errors.js';
import { Batcher } from './batcher.js';

export type Order = { type: 'request'; id: number; name: string; input: unknown } | { type: 'abort'; id: number };

/** The last reply to a request has its outcome. */
export interface Reply {
  type: 'reply';
  id: number;
  events: unknown[];
  outcome?: { result: unknown } | { failure: Failure };
}

/** A request under way, as both ends see it. */
export interface Call<Event> {
  signal: AbortSignal;
  onEvent: (event: Event) => void;
}

type Handler = (input: never, call: never) => unknown;
export type Service = Record<string, Handler>;
export type InputOf<Handle extends Handler> = Parameters<Handle>[0];
export type ResultOf<Handle extends Handler> = Awaited<ReturnType<Handle>>;
type EventOf<Handle extends Handler> = Parameters<Handle>[1] extends Call<infer Event> ? Event : never;

interface Pending {
  onEvent?(event: unknown): void;
  resolve(result: unknown): void;
  reject(error: unknown): void;
}

/** The asking end. Its owner gives it the replies. */
export class Client<Handlers extends Service> {
  private readonly pending: Map<number, Pending> = new Map();

  constructor(private readonly post: (order: Order) => void) {}

  /** Rejects with the handler's error, with that of `onEvent`, or at once with the reason of an aborted signal. */
  async request<Name extends keyof Handlers & string>(
    name: Name,
    input: InputOf<Handlers[Name]>,
    { signal, onEvent }: Partial<Call<EventOf<Handlers[Name]>>> = {},
  ): Promise<ResultOf<Handlers[Name]>> {
    signal?.throwIfAborted();
    // Not a count, since a reloaded page may still get replies to what it asked before.
    const id = Math.random();
    const abort = (): void => this.cancel(id, signal?.reason);
    signal?.addEventListener('abort', abort);
    return new Promise<ResultOf<Handlers[Name]>>((resolve, reject) => {
      this.pending.set(id, { onEvent, resolve, reject });
      this.post({ type: 'request', id, name, input });
    }).finally(() => {
      this.pending.delete(id);
      signal?.removeEventListener('abort', abort);
    });
  }

  receive({ id, events, outcome }: Reply): void {
    try {
      // Looked up each time, since a listener may abort the request.
      for (const event of events) this.pending.get(id)?.onEvent?.(event);
    } catch (error) {
      this.cancel(id, error);
    }
    if (!outcome) return;
    if ('result' in outcome) this.pending.get(id)?.resolve(outcome.result);
    else this.pending.get(id)?.reject(fromFailure(outcome.failure));
  }

  cancelAll(reason: unknown): void {
    for (const id of this.pending.keys()) this.cancel(id, reason);
  }

  private cancel(id: number, reason: unknown): void {
    this.pending.get(id)?.reject(reason);
    if (this.pending.delete(id)) this.post({ type: 'abort', id });
  }
}

/** The answering end, as a listener for orders. A handler's signal also aborts when it ends, to stop what it left. */
export function serve(handlers: Service, post: (reply: Reply) => void): (order: Order) => Promise<void> {
  const active = new Map<number, AbortController>();
  return async (order) => {
    const { id } = order;
    if (order.type === 'abort') return active.get(id)?.abort();
    const controller = new AbortController();
    const { signal } = controller;
    const reply = (events: unknown[], outcome?: Reply['outcome']): void => {
      if (!signal.aborted) post({ type: 'reply', id, events, outcome });
    };
    const batcher = new Batcher(reply);
    active.set(id, controller);
    try {
      const result = await handlers[order.name](order.input as never, { signal, onEvent: batcher.add } as never);
      reply(batcher.take(), { result });
    } catch (error) {
      reply(batcher.take(), { failure: toFailure(error) });
    }
    active.delete(id);
    controller.abort();
  };
}
