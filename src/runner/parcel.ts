import { setImmediate } from 'node:timers/promises';
import { deserialize, serialize } from 'node:v8';
import { replaceLongLists, slicesOf } from '../shared/slicing.js';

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
  const rest = replaceLongLists(value, (whole) => {
    const list: unknown[] = [];
    for (const items of slicesOf(whole)) slices.push({ list, items: serialize(items) });
    return list;
  });
  return { value: rest, slices };
}

export async function unpack<Value>({ value, slices }: Parcel<Value>): Promise<Value> {
  for (const { list, items } of slices) {
    await setImmediate();
    list.push(...(deserialize(items) as unknown[]));
  }
  return value;
}
