// The documents that the extension has something to say about. Activation loads this, so it stays small.
import * as vscode from 'vscode';
import { globOf, TABLES } from './files/kinds.js';

export const TABLE_DOCUMENTS: vscode.DocumentSelector = [{ pattern: globOf(TABLES) }, 'csv', 'tsv'];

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
  return [TABLE_DOCUMENTS, CODE_DOCUMENTS].some((selector) => vscode.languages.match(selector, document) > 0);
}

export function isOn(
  setting: 'hovers' | 'inlayHints' | 'codeLens' | 'dimDroppedColumns',
  document: vscode.TextDocument,
): boolean {
  return vscode.workspace.getConfiguration('logitlab', document).get(setting) === true;
}
