import { pipeline } from 'node:stream';
import { checkExpansion, damaged } from './packed.js';

/** A table of nearly all zeros shrinks some 300 times, and a run of one byte 1,000 times. */
const MOST_TIMES = 500;

export async function* gunzipped(chunks: AsyncIterable<Uint8Array>, signal?: AbortSignal): AsyncGenerator<Uint8Array> {
  const { createGunzip } = await import('node:zlib');
  // A failure on either side ends the loop below.
  const gunzip = pipeline(chunks, createGunzip({ chunkSize: 1 << 18 }), () => {});
  let unpacked = 0;
  try {
    for await (const chunk of gunzip as AsyncIterable<Uint8Array>) {
      signal?.throwIfAborted();
      checkExpansion(gunzip.bytesWritten, (unpacked += chunk.length), MOST_TIMES, 'If it is a table, unpack it first.');
      yield chunk;
    }
  } catch (error) {
    signal?.throwIfAborted();
    throw damaged(error, 'gzip file');
  }
}
