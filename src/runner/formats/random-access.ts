// Bytes that are read in any order, as formats that list their contents at the end need.
import { readSync } from 'node:fs';
import { open } from 'node:fs/promises';
import { setImmediate } from 'node:timers/promises';
import { DataError } from '../../engine/errors.js';
import { checkUnchanged, explainFileError } from '../file-errors.js';
import { readingLabel, type Source, type Watch } from '../source.js';

const MOST_GATHERED_BYTES = 1e9;
const PROGRESS_BYTES = 1 << 20;

export interface RandomAccess {
  size: number;
  /** Fills `target`, or as much of it as the file has. */
  read(target: Uint8Array, start: number): Promise<void>;
  /** Fails if the file changed on the way. */
  close(): Promise<void>;
}

export async function gathered(chunks: AsyncIterable<Uint8Array>): Promise<Buffer> {
  const all: Uint8Array[] = [];
  let size = 0;
  for await (const chunk of chunks) {
    if ((size += chunk.length) > MOST_GATHERED_BYTES) {
      throw new DataError(
        'too-large',
        'A workbook, or a Parquet file that is piped or gzipped, may have at most 1 GB.',
      );
    }
    all.push(chunk);
  }
  return Buffer.concat(all);
}

export function bytesInMemory(bytes: Uint8Array, watch: Watch): RandomAccess {
  return {
    size: bytes.length,
    async read(target, start) {
      await allowStop(watch);
      target.set(bytes.subarray(start, start + target.length));
    },
    close: async () => {},
  };
}

export async function openBytes(source: Source, watch: Watch): Promise<RandomAccess> {
  if (!('path' in source)) return bytesInMemory(source.bytes, watch);
  const { path } = source;
  const fail = (error: unknown): never => {
    throw explainFileError(error, 'read', path);
  };
  const file = await open(path).catch(fail);
  const before = await file.stat();
  let [done, reported] = [0, 0];
  return {
    size: before.size,
    async read(target, start) {
      try {
        // Pages are small and many, and a trip to another thread for each would take longer than reading it.
        done += readSync(file.fd, target, 0, target.length, start);
      } catch (error) {
        fail(error);
      }
      if (done - reported < PROGRESS_BYTES) return;
      reported = done;
      await allowStop(watch);
      watch.onEvent?.({ type: 'progress', label: readingLabel(source), fraction: Math.min(1, done / before.size) });
    },
    async close() {
      await file.close();
      await checkUnchanged(path, before);
    },
  };
}

async function allowStop({ signal }: Watch): Promise<void> {
  await setImmediate();
  signal?.throwIfAborted();
}
