import type { MessagePort } from 'node:worker_threads';
import { handlers, type Context } from './handlers.js';
import { pack } from './parcel.js';
import { Pool } from './pool.js';
import type { Requests } from './requests.js';
import { answer, type Order, type Role } from './thread.js';
import { Workbench } from './workbench.js';

/** Serves a `Trainer`'s requests. */
export function coordinate(port: MessagePort, { script, source }: Extract<Role, { role: 'coordinator' }>): void {
  const bench = new Workbench(new Pool(script), source);
  const active = new Map<number, AbortController>();

  async function serve(id: number, name: keyof Requests, input: unknown): Promise<void> {
    const controller = new AbortController();
    const { signal } = controller;
    const handler = handlers[name] as (input: unknown, context: Context<unknown>) => Promise<unknown>;
    active.set(id, controller);
    await answer(
      (onEvent) => {
        const job: Context<unknown>['job'] = () => ({ executor: bench.pool.executor(signal, bench.threads), onEvent });
        return handler(input, { bench, signal, onEvent, job });
      },
      (reply) => signal.aborted || port.postMessage(pack({ id, ...reply })),
    );
    active.delete(id);
    // A request that failed may have left tasks behind.
    controller.abort();
  }

  port.on('message', (order: Order) => {
    if (order.type === 'request') void serve(order.id, order.name, order.input);
    else if (order.type === 'abort') active.get(order.id)?.abort();
    else {
      bench.pool.release();
      port.close();
    }
  });
}
