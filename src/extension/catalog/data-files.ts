// A model file may come from anyone, so the paths in it are data: nothing follows them out of the project unasked.
import { realpath } from 'node:fs/promises';
import { dirname, isAbsolute, relative, resolve, sep } from 'node:path';
import * as vscode from 'vscode';

/** The file that a model names, which is not touched. */
export function resolveData(model: vscode.Uri, path: string | undefined): vscode.Uri | undefined {
  if (!path) return undefined;
  // An earlier version in a diff names the data as the working copy does.
  return model.scheme === 'file' || model.scheme === 'git'
    ? vscode.Uri.file(resolve(dirname(model.fsPath), path))
    : vscode.Uri.joinPath(model, '..', path);
}

/** Whether a file lies in one of the folders, both by its name and once links are followed. */
export async function liesWithin(file: vscode.Uri, folders: vscode.Uri[]): Promise<boolean> {
  const alike = folders.filter(({ scheme, authority }) => scheme === file.scheme && authority === file.authority);
  if (!alike.some(({ fsPath }) => contains(fsPath, file.fsPath))) return false;
  if (file.scheme !== 'file') return true;
  const real = ({ fsPath }: vscode.Uri): Promise<string | null> => realpath(fsPath).catch(() => null);
  const [target, ...roots] = await Promise.all([file, ...alike].map(real));
  return target === null || roots.some((root) => root !== null && contains(root, target));
}

function contains(folder: string, path: string): boolean {
  const way = relative(folder, path);
  return !isAbsolute(way) && way.split(sep)[0] !== '..';
}
