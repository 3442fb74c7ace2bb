import { randomUUID } from 'node:crypto';
import { constants, rmSync, writeFileSync } from 'node:fs';
import { access, chmod, open, realpath, rename, stat, writeFile } from 'node:fs/promises';
import { dirname, isAbsolute, join, relative, resolve, sep } from 'node:path';
import { buffer } from 'node:stream/consumers';
import { UsageError } from '../engine/errors.js';
import { checkIsModel, checkModelSize, parseModel, serializeModel } from '../engine/model/file.js';
import type { Model } from '../engine/model/model.js';
import { explainFileError } from './file-errors.js';
import { sourceChunks, sourceSize } from './source.js';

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
    // Opening a folder to write gives the system's own refusal.
    if (existing !== null && (await stat(path)).isDirectory()) await open(path, 'r+');
    await access(existing === null ? dirname(path) : path, constants.W_OK);
  } catch (error) {
    throw explainFileError(error, 'write', path);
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
  try {
    // A pipe or a device, such as /dev/stdout, is written to and never replaced.
    if (existing && !existing.isFile()) await writeFile(path, content, { signal });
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
    await rename(draft, path);
  } finally {
    signal?.removeEventListener('abort', discard);
    discard();
  }
}

/** The same for every link to a file and every spelling of its path. Null where there is no file. */
async function identityOf(path: string): Promise<string | null> {
  const stats = await stat(path, { bigint: true }).catch(() => null);
  if (!stats) return null;
  // Some network file systems number no files.
  return stats.ino === 0n ? realpath(path) : `${stats.dev}:${stats.ino}`;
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
