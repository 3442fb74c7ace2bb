import { randomUUID } from 'node:crypto';
import { constants, fstat, rmSync, writeFileSync } from 'node:fs';
import { access, chmod, open, realpath, rename, stat, writeFile } from 'node:fs/promises';
import { basename, dirname, isAbsolute, join, relative, resolve, sep } from 'node:path';
import { buffer } from 'node:stream/consumers';
import { setTimeout } from 'node:timers/promises';
import { promisify } from 'node:util';
import { UsageError } from '../engine/errors.js';
import { checkIsModel, checkModelSize, parseModel, serializeModel } from '../engine/model/file.js';
import type { Model } from '../engine/model/model.js';
import { explainFileError, isHeldOpen } from './file-errors.js';
import { sourceChunks, sourceSize } from './source.js';

const [STDIN, STDOUT, STDERR] = [0, 1, 2];

/** How long to wait for another program to let go of a file. Finished work is worth the minute that VS Code gives it. */
const PATIENCE_MS = { check: 1000, rename: 60_000 };

export interface WriteOptions {
  /** Files that must not be replaced, under any name. */
  inputs?: readonly (string | undefined)[];
  signal?: AbortSignal;
}

/** Fails if `path` is one of the inputs or cannot be written. Long work can ask before it starts. */
export async function checkOutput(path: string, inputs: WriteOptions['inputs'] = []): Promise<void> {
  const existing = await identityOf(path);
  for (const input of inputs) {
    if (input !== undefined && existing !== null && existing === (await identityOf(input))) {
      throw new UsageError(`"${path}" is an input file, and will not be replaced. Choose another name.`);
    }
  }
  try {
    if (existing === null) return await access(dirname(path), constants.W_OK);
    if ((await descriptorOf(path)) !== undefined) return;
    await access(path, constants.W_OK);
    const stats = await stat(path);
    if (!stats.isFile() && !stats.isDirectory()) return;
    // Opening gives the system's own refusal of a folder, and of a file that Excel holds.
    await (await retryWhileHeld(() => open(path, 'r+'), PATIENCE_MS.check)).close();
    await access(dirname(await realpath(path)), constants.W_OK);
  } catch (error) {
    throw explainFileError(error, 'write', path);
  }
}

/** Fails if the shell sends standard output to one of the inputs, of which `-` is standard input. */
export async function checkStandardOutput(inputs: readonly (string | undefined)[]): Promise<void> {
  const output = await identityOf(STDOUT);
  for (const input of inputs) {
    if (input !== undefined && output !== null && output === (await identityOf(input === '-' ? STDIN : input))) {
      throw new UsageError(`The output goes to "${input}", which is an input file. Send it to another file.`);
    }
  }
}

/** Writes the whole of `content` or nothing: a failure leaves what was at `path` as it was. */
export async function writeAtomically(
  path: string,
  content: string | Uint8Array | AsyncIterable<string | Uint8Array>,
  { inputs, signal }: WriteOptions = {},
): Promise<void> {
  await checkOutput(path, inputs);
  const existing = await stat(path).catch(() => null);
  const descriptor = await descriptorOf(path);
  try {
    // Only the shell's own descriptor knows whether to append, and where the next output goes.
    if (descriptor !== undefined) {
      const pieces = typeof content === 'string' || content instanceof Uint8Array ? [content] : content;
      for await (const piece of pieces) writeFileSync(descriptor, piece);
    }
    // A pipe or a device is written to and never replaced.
    else if (existing && !existing.isFile()) await writeFile(path, content, { signal });
    else await replaceFile(existing ? await realpath(path) : path, content, existing?.mode, signal);
  } catch (error) {
    signal?.throwIfAborted();
    throw explainFileError(error, 'write', path);
  }
}

async function replaceFile(
  path: string,
  content: Parameters<typeof writeAtomically>[1],
  mode: number | undefined,
  signal: AbortSignal | undefined,
): Promise<void> {
  const draft = join(dirname(path), `.logitlab-${randomUUID()}.tmp`);
  // Made and removed without waiting, so that a process may exit right after it aborts.
  const discard = (): void => rmSync(draft, { force: true });
  writeFileSync(draft, '', { flag: 'wx', mode });
  signal?.addEventListener('abort', discard);
  try {
    const file = await open(draft, 'r+');
    await writeFile(file, content, { signal })
      .then(() => file.sync())
      .finally(() => file.close());
    // The umask may have taken permissions that the old file had. Some file systems keep none.
    if (mode !== undefined) await chmod(draft, mode).catch(() => {});
    await retryWhileHeld(() => rename(draft, path), PATIENCE_MS.rename, signal);
  } finally {
    signal?.removeEventListener('abort', discard);
    discard();
  }
}

async function retryWhileHeld<Result>(
  act: () => Promise<Result>,
  patienceMs: number,
  signal?: AbortSignal,
): Promise<Result> {
  const end = Date.now() + patienceMs;
  for (let attempt = 0; ; attempt++) {
    try {
      return await act();
    } catch (error) {
      if (!isHeldOpen(error) || Date.now() >= end) throw error;
    }
    await setTimeout(Math.min(100, 10 * attempt), undefined, { signal });
  }
}

/** The descriptor by which the shell has opened this regular file for us, as it may /dev/stdout or /dev/fd/3. */
async function descriptorOf(path: string): Promise<number | undefined> {
  const identity = await identityOf(path);
  const named = /^\/(dev|proc\/self)\/fd\/\d+$/.test(path) ? [Number(basename(path))] : [];
  for (const descriptor of [...named, STDOUT, STDERR]) {
    if (identity !== null && identity === (await identityOf(descriptor))) return descriptor;
  }
  return undefined;
}

/** The same for every link to a file and every spelling of its path. Null where there is no file. */
async function identityOf(file: string | number): Promise<string | null> {
  const isPath = typeof file === 'string';
  const stats = await (isPath ? stat(file, { bigint: true }) : promisify(fstat)(file, { bigint: true })).catch(
    () => null,
  );
  // A terminal may well be both input and output.
  if (!stats || !(isPath || stats.isFile())) return null;
  // Some network file systems number no files.
  if (stats.ino === 0n) return isPath ? realpath(file) : null;
  return `${stats.dev}:${stats.ino}`;
}

/** Saves a model atomically, and never over its data. The file names the data by paths relative to itself. */
export async function saveModel(model: Model, path: string, { signal }: { signal?: AbortSignal } = {}): Promise<void> {
  checkIsModel(model);
  const portable = mapDataPaths(model, (file) =>
    isAbsolute(file) ? relative(dirname(path), file).replaceAll(sep, '/') : file,
  );
  await writeAtomically(path, serializeModel(portable), { inputs: [model.data.file, model.data.testFile], signal });
}

/** Opens a model file. The paths of its data become absolute. */
export async function loadModel(path: string): Promise<Model> {
  checkModelSize(await sourceSize({ path }));
  const model = parseModel(new TextDecoder().decode(await buffer(sourceChunks({ path }))));
  return mapDataPaths(model, (file) => resolve(dirname(path), file));
}

function mapDataPaths(model: Model, map: (file: string) => string): Model {
  const { file, testFile } = model.data;
  return { ...model, data: { ...model.data, file: file && map(file), testFile: testFile && map(testFile) } };
}
