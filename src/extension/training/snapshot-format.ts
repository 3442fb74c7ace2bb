import { deserialize, serialize } from 'node:v8';
import { MODEL_VERSION } from '../../engine/model/schema.js';
import { parseTrainOptions, type TrainOptions } from '../../engine/options.js';
import type { Update } from '../../shared/protocol.js';

/** Raise the first number whenever an update, or anything inside one, changes its shape. */
const FORMAT = `updates 3, model ${MODEL_VERSION}`;

export interface Snapshot {
  uri: string;
  testUri: string | undefined;
  options: TrainOptions;
  stamp: string | undefined;
  updates: Update[];
}

/** The head and then each update, after its length. They are made one by one, so that the host's event loop turns. */
export async function* framesOf({ updates, ...head }: Snapshot): AsyncGenerator<Uint8Array> {
  for (const value of [{ ...head, format: FORMAT }, ...updates]) {
    const bytes = serialize(value);
    yield Buffer.concat([new Uint8Array(Uint32Array.of(bytes.length).buffer), bytes]);
  }
}

/** A snapshot in another format gives its files and options, and no updates. */
export function snapshotOf(bytes: Buffer): Snapshot {
  const values = valuesOf(bytes);
  const { format, options, ...head } = values.next().value as Snapshot & { format?: string };
  return { ...head, options: parseTrainOptions(options), updates: format === FORMAT ? ([...values] as Update[]) : [] };
}

function* valuesOf(bytes: Buffer): Generator<unknown> {
  // Each frame is copied, since its typed arrays would otherwise take the whole file along to a worker.
  for (let at = 0; at < bytes.length;)
    yield deserialize(new Uint8Array(bytes.subarray(at + 4, (at += 4 + bytes.readUInt32LE(at)))));
}
