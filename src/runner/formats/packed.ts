// What the compressed formats share: their limit, and the words for a broken file.
import { DataError, UsageError } from '../../engine/errors.js';

/** Below this size, any ratio is harmless. */
const SMALL_BYTES = 1 << 24;

/** Refuses a decompression bomb long before its contents reach the limits of a table. */
export function checkExpansion(packed: number, unpacked: number, mostTimes: number, cure: string): void {
  if (unpacked > SMALL_BYTES && unpacked > mostTimes * packed) {
    throw new DataError('too-large', `The file unpacks to more than ${mostTimes} times its size, the limit. ${cure}`);
  }
}

/** Words a library's complaint for the user. Our own errors and a stop are returned as they are. */
export function damaged(error: unknown, what: string): unknown {
  if (error instanceof DataError || error instanceof UsageError) return error;
  if (!(error instanceof Error) || error.name === 'AbortError') return error;
  return new DataError('damaged-file', `This ${what} is damaged or incomplete (${error.message}).`);
}
