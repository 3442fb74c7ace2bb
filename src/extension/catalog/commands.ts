import * as vscode from 'vscode';
import type { App } from '../app.js';
import { activeFile } from '../files/choose.js';
import { compareModels } from '../runs/compare.js';
import type { RunsItem } from '../runs/tree.js';
import { MODEL_VIEW } from '../view-types.js';
import { switchModel } from './active-model.js';
import type { Entry } from './entry.js';

/** A row's menu gives the row, and the whole selection if the row is part of it. */
function entriesOf(item?: RunsItem, selection?: RunsItem[]): Entry[] {
  return (selection ?? [item]).flatMap((row) => row?.entry ?? []);
}

function openWith(editor: string, uri: vscode.Uri | undefined = activeFile()): unknown {
  return uri && vscode.commands.executeCommand('vscode.openWith', uri, editor);
}

export const modelCommands = {
  'logitlab.openModel': (_: App, uri?: vscode.Uri) => openWith(MODEL_VIEW, uri),
  'logitlab.openJson': (_: App, uri?: vscode.Uri) => openWith('default', uri),
  'logitlab.switchModel': ({ models }: App) => switchModel(models.catalog),
  'logitlab.useModel': ({ models }: App, { entry }: RunsItem) => models.catalog.choose(entry!.uri),
  'logitlab.compareModels': (app: App, item?: RunsItem, selection?: RunsItem[]) =>
    compareModels(app, entriesOf(item, selection)),
  'logitlab.deleteRun': ({ models }: App, item: RunsItem, selection?: RunsItem[]) =>
    models.catalog.removeRuns(entriesOf(item, selection)),
  'logitlab.toggleInlayHints': () => {
    const settings = vscode.workspace.getConfiguration('logitlab');
    const inWorkspace = settings.inspect('inlayHints')?.workspaceValue !== undefined;
    return settings.update('inlayHints', !settings.get('inlayHints'), !inWorkspace);
  },
};
