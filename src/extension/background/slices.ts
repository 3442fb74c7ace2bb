import { setImmediate } from 'node:timers/promises';

const SLICE_ITEMS = 1000;

/** A list in slices, between which the host's event loop gets a turn. */
export async function* inTurns<Item>(items: readonly Item[]): AsyncGenerator<Item[]> {
  for (let start = 0; start < items.length; start += SLICE_ITEMS) {
    yield items.slice(start, start + SLICE_ITEMS);
    await setImmediate();
  }
}
