import fc from 'fast-check';
import { expect, test, vi } from 'vitest';
import { Channel } from '../../../src/extension/panel/channel.js';
import { packArrays } from '../../../src/extension/panel/pack-arrays.js';
import { Journal } from '../../../src/extension/training/journal.js';

const flat = (messages) => messages.flat();

test('a journal keeps every point since the last reset, and only the last of what supersedes itself', () => {
  const types = fc.constantFrom('reset', 'status', 'progress', 'grid', 'point', 'epoch', 'cross-validation', 'fit');
  fc.assert(
    fc.property(fc.array(types, { maxLength: 60 }), (sequence) => {
      const updates = sequence.map((type, id) => ({ type, id, point: { values: [] } }));
      const journal = new Journal();
      for (const update of updates) journal.add(update);
      const expected = updates
        .slice(Math.max(0, sequence.lastIndexOf('reset')))
        .filter(({ type, id }) => ['grid', 'point', 'epoch'].includes(type) || sequence.lastIndexOf(type) === id);
      expect(flat(journal.take())).toEqual(expected);
      expect(journal.take()).toEqual([]);
    }),
    { seed: 1 },
  );
});

test('a journal spreads dense points over messages', () => {
  const journal = new Journal();
  for (let index = 0; index < 7; index++)
    journal.add({ type: 'point', index, point: { values: new Float32Array(20_000) } });
  expect(journal.take().map(({ length }) => length)).toEqual([3, 3, 1]);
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

test('packed arrays keep their values, share one buffer, and leave the rest of their old buffers behind', () => {
  const arrays = fc.array(fc.oneof(fc.uint8Array(), fc.int32Array(), fc.float32Array(), fc.float64Array()));
  fc.assert(
    fc.property(arrays, (parts) => {
      const slice = new Int32Array(new SharedArrayBuffer(1e6)).fill(7).subarray(5, 7);
      const message = { type: 'any', slice, nested: parts.map((array) => ({ array })) };
      const packed = packArrays(message);
      expect(packed).toEqual(message);
      expect(packed.nested.every(({ array }) => array.buffer === packed.slice.buffer)).toBe(true);
      expect(packed.slice.buffer.byteLength).toBeLessThanOrEqual(
        parts.reduce((sum, part) => sum + part.byteLength + 7, 8),
      );
    }),
    { seed: 1 },
  );
});
