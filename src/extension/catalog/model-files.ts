import { stat } from 'node:fs/promises';
import * as vscode from 'vscode';
import { DataError } from '../../engine/errors.js';
import { checkModelSize } from '../../engine/model/file.js';
import type { EncodedModel } from '../../shared/encoded.js';
import { inBackground } from '../background/background.js';
import { nameOf, sourceOf } from '../files/source.js';

/** Reads and checks a model: as the user sees it, unsaved edits included, or as it was last saved. */
export async function readModel(uri: vscode.Uri, version: 'shown' | 'saved' = 'shown'): Promise<EncodedModel> {
  const found = await statOf(uri);
  if (!found) throw new DataError('cannot-read', `"${nameOf(uri)}" has been moved or deleted.`);
  checkModelSize(found.size);
  const source = version === 'shown' ? await sourceOf(uri, undefined) : undefined;
  const bytes = source && 'bytes' in source ? source.bytes : await vscode.workspace.fs.readFile(uri);
  return inBackground('parse', bytes, bytes.length);
}

/** Undefined for anything but an ordinary file: a device or a pipe might never end. */
export async function statOf(uri: vscode.Uri): Promise<vscode.FileStat | undefined> {
  if (uri.scheme !== 'file') return vscode.workspace.fs.stat(uri).then(undefined, () => undefined);
  const stats = await stat(uri.fsPath).catch(() => undefined);
  if (!stats?.isFile()) return undefined;
  return { type: vscode.FileType.File, ctime: stats.ctimeMs, mtime: stats.mtimeMs, size: stats.size };
}
