import { createHash } from 'node:crypto';
import { createReadStream } from 'node:fs';
import { stat } from 'node:fs/promises';
import { basename, resolve } from 'node:path';
import { setImmediate } from 'node:timers/promises';
import type { TrainEvent } from '../engine/training/events.js';
import { checkUnchanged, explainFileError } from './file-errors.js';

const CHUNK_BYTES = 1 << 20;

/** The path that stands for standard input. */
export const STANDARD_INPUT = '-';

/** A file on disk, standard input, or the bytes of an unsaved or virtual document. */
export type Source = { path: string } | { name: string; bytes: Uint8Array };

export interface Watch {
  signal?: AbortSignal;
  onEvent?: (event: TrainEvent) => void;
}

/** The absolute path of a file, or the name given to bytes. Standard input has none. */
export function sourceName(source: Source): string | undefined {
  if (!('path' in source)) return source.name;
  return source.path === STANDARD_INPUT ? undefined : resolve(source.path);
}

export function readingLabel(source: Source): string {
  return `Reading ${basename(sourceName(source) ?? 'standard input')}`;
}

/** The size in bytes, or 0 where it is unknown. */
export async function sourceSize(source: Source): Promise<number> {
  if (!('path' in source)) return source.bytes.length;
  return source.path === STANDARD_INPUT ? 0 : ((await stat(source.path).catch(() => null))?.size ?? 0);
}

/** A source's bytes, with progress. They end in an error if the file changed on the way. */
export async function* sourceChunks(source: Source, { signal, onEvent }: Watch = {}): AsyncGenerator<Uint8Array> {
  const size = await sourceSize(source);
  const label = readingLabel(source);
  let done = 0;
  for await (const chunk of 'path' in source ? fileChunks(source.path) : slices(source.bytes)) {
    signal?.throwIfAborted();
    onEvent?.({ type: 'progress', label, fraction: done < size ? done / size : 0 });
    done += chunk.length;
    yield chunk;
  }
  signal?.throwIfAborted();
}

/** Gives a source's bytes to `consume`, and takes their SHA-256 on the way. */
export async function readHashed<Result>(
  source: Source,
  watch: Watch,
  consume: (chunks: AsyncIterable<Uint8Array>) => Promise<Result>,
): Promise<{ result: Result; sha256: string }> {
  const hash = createHash('sha256');
  async function* hashed(): AsyncGenerator<Uint8Array> {
    for await (const chunk of sourceChunks(source, watch)) {
      hash.update(chunk);
      yield chunk;
    }
  }
  return { result: await consume(hashed()), sha256: hash.digest('hex') };
}

async function* slices(bytes: Uint8Array): AsyncGenerator<Uint8Array> {
  for (let start = 0; start < bytes.length; start += CHUNK_BYTES) {
    // Lets an abort arrive.
    await setImmediate();
    yield bytes.subarray(start, start + CHUNK_BYTES);
  }
}

async function* fileChunks(path: string): AsyncGenerator<Uint8Array> {
  try {
    if (path === STANDARD_INPUT) return yield* process.stdin;
    const before = await stat(path);
    for await (const chunk of createReadStream(path, { highWaterMark: CHUNK_BYTES })) {
      // Before each chunk, so that a mix of two versions is never blamed on the data.
      await checkUnchanged(path, before);
      yield chunk as Uint8Array;
    }
    await checkUnchanged(path, before);
  } catch (error) {
    throw explainFileError(error, 'read', path);
  }
}
