import * as vscode from 'vscode';
import { EXPORT_FORMATS, type ExportFormat } from '../../engine/model/export/index.js';
import type { App } from '../app.js';
import { chooseModel, openModel, type ChosenModel } from './choose.js';

/** The argument of `logitlab.export`. The user is asked for whatever is left out. */
interface ExportRequest {
  model?: vscode.Uri;
  format?: ExportFormat;
}

export async function exportCommand(app: App, argument: vscode.Uri | ExportRequest = {}): Promise<void> {
  const request: ExportRequest = argument instanceof vscode.Uri ? { model: argument } : argument;
  const chosen = await (request.model ? openModel(app, request.model) : chooseModel(app, 'Export'));
  if (chosen) await exportModelAs(app, chosen, request.format);
}

/** Opens the export as an untitled document, to be copied from or saved. */
export async function exportModelAs(app: App, { model }: ChosenModel, id?: ExportFormat): Promise<void> {
  const format =
    EXPORT_FORMATS.find((candidate) => candidate.id === id) ??
    (await vscode.window.showQuickPick(EXPORT_FORMATS, { title: 'Export', matchOnDescription: true }));
  if (!format) return;
  const content = await app.models.background.runOn(model, 'export', { format: format.id });
  const document = await vscode.workspace.openTextDocument({ language: format.language, content });
  await vscode.window.showTextDocument(document, vscode.ViewColumn.One);
}
