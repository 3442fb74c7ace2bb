// Turns what the editor calls a file into something that a worker can read.
import { createHash } from 'node:crypto';
import { posix } from 'node:path';
import * as vscode from 'vscode';
import { DataError } from '../../engine/errors.js';
import type { Source } from '../../runner/source.js';
import { encodingLabel } from './encodings.js';

export function nameOf(uri: vscode.Uri): string {
  return posix.basename(uri.path);
}

export function sameUri(first: vscode.Uri, second: vscode.Uri): boolean {
  return first.toString() === second.toString();
}

/** The encoding that the editor has the file open in, or would open it in. */
export function encodingOf(uri: vscode.Uri): string | undefined {
  const setting = vscode.workspace.getConfiguration('files', uri).get('encoding', 'utf8');
  return encodingLabel(documentOf(uri)?.encoding ?? setting);
}

/** The file as the user sees it, unsaved edits included. `encoding` is the one that it will be read in. */
export async function sourceOf(uri: vscode.Uri, encoding: string | undefined): Promise<Source> {
  const name = uri.scheme === 'file' ? uri.fsPath : nameOf(uri);
  const text = unsavedText(uri);
  // Unsaved text goes as UTF-8. A byte-order mark says so, and overrides the encoding.
  if (text !== undefined)
    return {
      name,
      bytes: new TextEncoder().encode(encoding || documentOf(uri)?.encoding === 'utf8bom' ? `\uFEFF${text}` : text),
    };
  if (uri.scheme === 'file') return { path: uri.fsPath };
  if (uri.scheme === 'untitled') throw new DataError('cannot-read', `"${name}" was closed without being saved.`);
  return { name, bytes: await vscode.workspace.fs.readFile(uri) };
}

/** A text that changes when the file does. Undefined if the file is gone. */
export async function stampOf(uri: vscode.Uri): Promise<string | undefined> {
  const text = unsavedText(uri);
  if (text !== undefined) return createHash('sha256').update(text).digest('hex');
  return vscode.workspace.fs.stat(uri).then(
    ({ mtime, size }) => `${mtime}:${size}`,
    () => undefined,
  );
}

function unsavedText(uri: vscode.Uri): string | undefined {
  const document = documentOf(uri);
  return document && (document.isDirty || document.isUntitled) ? document.getText() : undefined;
}

function documentOf(uri: vscode.Uri): vscode.TextDocument | undefined {
  return vscode.workspace.textDocuments.find((document) => sameUri(document.uri, uri));
}

/** Tells this workspace from others in the extension's own storage. */
export function workspaceAddress(): string | undefined {
  return (vscode.workspace.workspaceFile ?? vscode.workspace.workspaceFolders?.[0]?.uri)?.toString();
}
