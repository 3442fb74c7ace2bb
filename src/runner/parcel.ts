import { setImmediate } from 'node:timers/promises';
import { deserialize, serialize } from 'node:v8';

const SLICE_ITEMS = 2000;

/**
 * A value for a thread that must stay responsive. Receiving a model of 50,000 features in one piece would block it for
 * 100 ms, so long lists arrive empty, and are filled a slice at a time.
 */
export interface Parcel<Value> {
  value: Value;
  /** `list` is the very array that sits in `value`. */
  slices: { list: unknown[]; items: Uint8Array }[];
}

/** Leaves `value` as it is. */
export function pack<Value>(value: Value): Parcel<Value> {
  const slices: Parcel<Value>['slices'] = [];
  // A fit is both an event and a result, and should be sent once.
  const copies = new Map<object, unknown>();

  function copy(part: unknown): unknown {
    if (typeof part !== 'object' || part === null) return part;
    if (!copies.has(part)) copies.set(part, Array.isArray(part) ? copyList(part) : copyObject(part));
    return copies.get(part);
  }

  function copyObject(object: object): object {
    if (Object.getPrototypeOf(object) !== Object.prototype) return object;
    return Object.fromEntries(Object.entries(object).map(([key, part]) => [key, copy(part)]));
  }

  function copyList(items: unknown[]): unknown[] {
    if (items.length <= SLICE_ITEMS) return items.map(copy);
    const list: unknown[] = [];
    for (let start = 0; start < items.length; start += SLICE_ITEMS) {
      slices.push({ list, items: serialize(items.slice(start, start + SLICE_ITEMS)) });
    }
    return list;
  }

  return { value: copy(value) as Value, slices };
}

export async function unpack<Value>({ value, slices }: Parcel<Value>): Promise<Value> {
  for (const { list, items } of slices) {
    await setImmediate();
    list.push(...(deserialize(items) as unknown[]));
  }
  return value;
}
