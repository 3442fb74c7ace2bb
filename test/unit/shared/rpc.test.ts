import { setImmediate } from 'node:timers/promises';
import fc from 'fast-check';
import { expect, it, vi } from 'vitest';
import { DataError, UsageError } from '../../../src/engine/errors.js';
import { Client, serve } from '../../../src/shared/rpc.js';

/** Both ends, with messages that are cloned and arrive later, as between threads. */
function connect(handlers) {
  const later = (receive) => (message) => void setImmediate(structuredClone(message)).then(receive);
  const replies = [];
  const deliver = later((reply) => client.receive(reply));
  const client = new Client(later(serve(handlers, (reply) => replies.push(reply) && deliver(reply))));
  return { client, replies };
}

/** A handler that reports twice and then waits to be aborted. */
function endless() {
  const signals = [];
  const wait = async (_, { signal, onEvent }) => {
    signals.push(signal);
    onEvent('first');
    onEvent('second');
    await new Promise((resolve) => signal.addEventListener('abort', resolve));
    onEvent('late');
  };
  return { ...connect({ wait }), signals };
}

it('gives each of many requests its own events, in order, and then its result', async () => {
  const { client } = connect({
    async echo(items, { onEvent }) {
      for (const item of items) {
        onEvent(item);
        if (item % 2) await setImmediate();
      }
      return items.length;
    },
  });
  const ask = async (items) => {
    const events = [];
    const result = await client.request('echo', items, { onEvent: (event) => events.push(event) });
    expect([events, result]).toEqual([items, items.length]);
  };
  await fc.assert(
    fc.asyncProperty(fc.array(fc.array(fc.nat())), async (lists) => {
      await Promise.all(lists.map(ask));
    }),
    { seed: 1 },
  );
});

it('keeps the kind and place of an error, and the events before it', async () => {
  const errors = [new DataError('ragged', 'data', { line: 3 }), new UsageError('usage'), new Error('fault')];
  const { client } = connect({
    fail(index, { onEvent }) {
      [1, 2].forEach(onEvent);
      throw errors[index];
    },
  });
  for (const [index, error] of errors.entries()) {
    const events = [];
    await expect(client.request('fail', index, { onEvent: (event) => events.push(event) })).rejects.toEqual(error);
    expect(events).toEqual([1, 2]);
  }
});

it('rejects a request or a result that cannot be sent', async () => {
  const { client } = connect({ unsendable: () => () => {} });
  await expect(client.request('unsendable', null)).rejects.toThrow(/could not be cloned/);
  await expect(client.request('unsendable', () => {})).rejects.toThrow(/could not be cloned/);
});

const reason = new Error('stopped');
it.each([
  ['its signal', ({ controller }) => controller.abort(reason)],
  ['cancelAll', ({ client }) => client.cancelAll(reason)],
  [
    'a listener that throws',
    () => {
      throw reason;
    },
  ],
])('stops both ends by %s', async (_, stop) => {
  const { client, replies, signals } = endless();
  const controller = new AbortController();
  const onEvent = vi.fn(() => stop({ controller, client }));
  await expect(client.request('wait', null, { signal: controller.signal, onEvent })).rejects.toBe(reason);
  await expect.poll(() => signals[0].aborted).toBe(true);
  expect(onEvent.mock.calls).toEqual([['first']]);
  expect(replies.filter(({ events, outcome }) => outcome || events.includes('late'))).toEqual([]);
});

it('sends nothing under a signal that has aborted', async () => {
  const post = vi.fn();
  await expect(new Client(post).request('any', null, { signal: AbortSignal.abort(reason) })).rejects.toBe(reason);
  expect(post).not.toHaveBeenCalled();
});

it("aborts a handler's signal when it ends", async () => {
  let given;
  await connect({ quick: (_, { signal }) => void (given = signal) }).client.request('quick', null);
  expect(given.aborted).toBe(true);
});

it('ignores the reply to a client that it replaced', async () => {
  const orders = [];
  const [old, client] = [0, 1].map(() => new Client((order) => orders.push(order)));
  void old.request('any', null);
  const answered = client.request('any', null);
  orders.forEach(({ id }, result) => client.receive({ type: 'reply', id, events: [], outcome: { result } }));
  expect(await answered).toBe(1);
});
