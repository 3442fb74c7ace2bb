import * as vscode from 'vscode';
import type { Place } from '../../engine/errors.js';
import { cellSpans, likelyDelimiter } from './cell-spans.js';
import { BINARY_TABLES, isKind } from './kinds.js';
import { sameUri } from './source.js';

/** More lines than a record is likely to span. */
const RECORD_LINES = 100;

/** Opens a text table with one cell, or the start of one line, selected. */
export async function revealPlace(
  uri: vscode.Uri,
  place: Place,
  delimiter?: string,
  group: vscode.ViewColumn = vscode.ViewColumn.One,
): Promise<void> {
  if (isKind(uri, BINARY_TABLES)) return;
  const visible = vscode.window.visibleTextEditors.find(({ document }) => sameUri(document.uri, uri));
  const options: vscode.TextDocumentShowOptions = {
    viewColumn: visible?.viewColumn ?? group,
    selection: await rangeOf(uri, place, delimiter),
  };
  await vscode.commands.executeCommand('vscode.open', uri, options);
}

async function rangeOf(uri: vscode.Uri, { line, column }: Place, delimiter?: string): Promise<vscode.Range> {
  const start = new vscode.Position(line - 1, 0);
  // Extensions cannot read very large or binary documents, though the editor can still show the line.
  const document = await vscode.workspace.openTextDocument(uri).then(undefined, () => undefined);
  if (!document || column === undefined) return new vscode.Range(start, start);
  const text = document.getText(new vscode.Range(start, start.translate(RECORD_LINES)));
  const spans = cellSpans(text, delimiter ?? likelyDelimiter(text));
  const [from, to] = spans[Math.min(column, spans.length) - 1];
  const offset = document.offsetAt(start);
  return new vscode.Range(document.positionAt(offset + from), document.positionAt(offset + to));
}
