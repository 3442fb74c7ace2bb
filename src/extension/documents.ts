// The documents that the extension has something to say about. Activation loads this, so it stays small.
import * as vscode from 'vscode';
import { globOf, TEXT_TABLES } from './files/kinds.js';

export const TABLE_DOCUMENTS: vscode.DocumentSelector = [{ pattern: globOf(TEXT_TABLES) }, 'csv', 'tsv'];

export const CODE_DOCUMENTS: vscode.DocumentSelector = [
  'typescript',
  'typescriptreact',
  'javascript',
  'javascriptreact',
  'python',
  'r',
  'sql',
];

export function isTableOrCode(document: vscode.TextDocument): boolean {
  return isTable(document) || vscode.languages.match(CODE_DOCUMENTS, document) > 0;
}

export function isOn(
  setting: 'hovers' | 'inlayHints' | 'codeLens' | 'dimDroppedColumns',
  document: vscode.TextDocument,
): boolean {
  return vscode.workspace.getConfiguration('logitlab', document).get(setting) === true;
}

/** Empty past the end, since an edit may shorten a document while it is scanned in slices. */
export function lineReader(document: vscode.TextDocument): (line: number) => string {
  return (line) => (line < document.lineCount ? document.lineAt(line).text : '');
}

export function isTable(document: vscode.TextDocument): boolean {
  return vscode.languages.match(TABLE_DOCUMENTS, document) > 0;
}
