import type { InputOf, ResultOf } from '../../shared/rpc.js';
import { Thread } from '../../runner/thread.js';
import { resource } from '../installation.js';
import { operations } from './operations.js';

type Operations = typeof operations;

/** Work on fewer bytes than this is over before a thread could start. */
const SMALL_BYTES = 100_000;

/** Keeps large work off the extension host's thread. */
export async function inBackground<Name extends keyof Operations>(
  name: Name,
  input: InputOf<Operations[Name]>,
  bytes: number,
  signal?: AbortSignal,
): Promise<ResultOf<Operations[Name]>> {
  if (bytes < SMALL_BYTES) return operations[name](input as never) as ResultOf<Operations[Name]>;
  const thread = new Thread<Operations>(resource('dist/background.cjs').fsPath);
  return thread.request(name, input, { signal }).finally(() => thread.terminate());
}
