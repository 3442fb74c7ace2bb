import fc from 'fast-check';
import { expect, test, vi } from 'vitest';
import { Channel } from '../../../src/extension/panel/channel.js';
import { ownBuffers } from '../../../src/extension/panel/own-buffers.js';
import { Journal } from '../../../src/extension/training/journal.js';

const flat = (messages) => messages.flatMap((message) => message.events ?? message);

test('a journal keeps every point since the last reset, and only the last of what supersedes itself', () => {
  const types = fc.constantFrom('reset', 'status', 'progress', 'grid', 'point', 'epoch', 'cross-validation', 'fit');
  fc.assert(
    fc.property(fc.array(types, { maxLength: 60 }), (sequence) => {
      const entries = sequence.map((type, id) => ({ type, id }));
      const journal = new Journal();
      for (const entry of entries) journal.add(entry);
      const expected = entries
        .slice(Math.max(0, sequence.lastIndexOf('reset')))
        .filter(({ type, id }) => ['grid', 'point', 'epoch'].includes(type) || sequence.lastIndexOf(type) === id);
      expect(flat(journal.take())).toEqual(expected);
      expect(journal.take()).toEqual([]);
    }),
    { seed: 1 },
  );
});

test('a channel holds messages until it opens, and until the view has taken the last batch', async () => {
  const journal = new Journal();
  const posted = [];
  let taken;
  const channel = new Channel(journal, (message) => {
    posted.push(message);
    return new Promise((resolve) => (taken = resolve));
  });
  const report = async (fraction) => {
    journal.add({ type: 'progress', label: '', fraction });
    channel.flush();
    await Promise.resolve();
  };
  const fractions = () => flat(posted).map(({ fraction }) => fraction);

  await report(0.1);
  expect(fractions()).toEqual([]);
  channel.setOpen(true);
  await Promise.resolve();
  for (const fraction of [0.2, 0.3, 0.4]) await report(fraction);
  expect(fractions()).toEqual([0.1]);
  taken();
  await vi.waitFor(() => expect(fractions()).toEqual([0.1, 0.4]), 30_000);
});

test('typed arrays leave large and shared buffers behind', () => {
  const whole = Float32Array.of(1, 2, 3, 4);
  const message = { parts: [{ view: whole.subarray(1, 3) }], whole, shared: new Int32Array(new SharedArrayBuffer(8)) };
  ownBuffers(message);
  expect([...new Float32Array(message.parts[0].view.buffer)]).toEqual([2, 3]);
  expect(message.shared.buffer).toBeInstanceOf(ArrayBuffer);
  expect(message.whole).toBe(whole);
});
