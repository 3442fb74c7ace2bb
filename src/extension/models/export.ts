import * as vscode from 'vscode';
import { EXPORT_FORMATS, type ExportFormat } from '../../engine/export/index.js';
import { inBackground } from '../background/background.js';
import type { ChosenModel } from './chosen.js';

/** Opens the export as an untitled document, to be copied from or saved. */
export async function exportModelAs({ model }: ChosenModel, id?: ExportFormat): Promise<void> {
  const format =
    EXPORT_FORMATS.find((candidate) => candidate.id === id) ??
    (await vscode.window.showQuickPick(EXPORT_FORMATS, { title: 'Export', matchOnDescription: true }));
  if (!format) return;
  const content = await inBackground('export', { model, format: format.id }, model.json.length);
  const document = await vscode.workspace.openTextDocument({ language: format.language, content });
  await vscode.window.showTextDocument(document, vscode.ViewColumn.One);
}
