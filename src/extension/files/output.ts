// Asks where to write, and writes there: to disk atomically, or through a virtual file system.
import { mkdtemp, readFile, rm } from 'node:fs/promises';
import { homedir, tmpdir } from 'node:os';
import { join, posix } from 'node:path';
import * as vscode from 'vscode';
import { DataError, toFailure, UsageError } from '../../engine/errors.js';
import { checkOutput } from '../../runner/files.js';
import { resource } from '../installation.js';
import { nameOf, sameUri } from './source.js';

/** Proposes a file beside `origin` and named after it: data.csv and ".logit.json" give data.logit.json. */
export async function chooseOutput(title: string, origin: vscode.Uri, suffix: string): Promise<vscode.Uri | undefined> {
  const isSample = origin.toString().startsWith(resource('media/').toString());
  const folder =
    isSample || origin.scheme === 'untitled' || isReadOnly(origin)
      ? (vscode.workspace.workspaceFolders?.[0]?.uri ?? vscode.Uri.file(homedir()))
      : vscode.Uri.joinPath(origin, '..');
  const defaultUri = vscode.Uri.joinPath(folder, posix.parse(origin.path.replace(/\.gz$/i, '')).name + suffix);
  return vscode.window.showSaveDialog({ title, defaultUri });
}

/** Has `write` fill a path on disk, which becomes `output`. It never replaces one of the inputs. */
export async function writeOutput<Result>(
  output: vscode.Uri,
  inputs: vscode.Uri[],
  write: (path: string) => Promise<Result>,
): Promise<Result> {
  if (output.scheme === 'file') {
    const paths = inputs.filter(({ scheme }) => scheme === 'file').map(({ fsPath }) => fsPath);
    await checkOutput(output.fsPath, paths);
    return write(output.fsPath);
  }
  if (inputs.some((input) => sameUri(input, output))) {
    throw new UsageError(`"${nameOf(output)}" is an input file, and will not be replaced. Choose another name.`);
  }
  const refuse = (reason: string): never => {
    throw new DataError('cannot-write', `Cannot write "${nameOf(output)}": ${reason}`);
  };
  if (isReadOnly(output)) refuse('its file system is read-only.');
  const folder = await mkdtemp(join(tmpdir(), 'logitlab-'));
  try {
    const draft = join(folder, 'output');
    const result = await write(draft);
    await vscode.workspace.fs
      .writeFile(output, await readFile(draft))
      .then(undefined, (error) => refuse(reasonOf(error)));
    return result;
  } finally {
    await rm(folder, { recursive: true, force: true });
  }
}

function isReadOnly({ scheme }: vscode.Uri): boolean {
  return vscode.workspace.fs.isWritableFileSystem(scheme) === false;
}

/** A provider that refuses often gives the file's address as its whole message. */
function reasonOf(error: unknown): string {
  const denied = error instanceof vscode.FileSystemError && error.code === 'NoPermissions';
  return denied ? 'permission is denied.' : toFailure(error).message;
}
