import * as vscode from 'vscode';
import { activeFile } from '../files/choose.js';
import { compareModels } from '../runs/compare.js';
import type { RunsItem } from '../runs/tree.js';
import { MODEL_VIEW } from '../view-types.js';
import { switchModel } from './active-model.js';
import type { Catalog } from './catalog.js';
import type { Entry } from './entry.js';

/** A row's menu gives the row, and the whole selection if the row is part of it. */
function entriesOf(item?: RunsItem, selection?: RunsItem[]): Entry[] {
  return (selection ?? [item]).flatMap((row) => row?.entry ?? []);
}

function openWith(editor: string, uri: vscode.Uri | undefined = activeFile()): unknown {
  return uri && vscode.commands.executeCommand('vscode.openWith', uri, editor);
}

export const catalogCommands = (catalog: Catalog): Record<string, (...given: never[]) => unknown> => ({
  'logitlab.openModel': (uri?: vscode.Uri) => openWith(MODEL_VIEW, uri),
  'logitlab.openJson': (uri?: vscode.Uri) => openWith('default', uri),
  'logitlab.switchModel': () => switchModel(catalog),
  'logitlab.useModel': ({ entry }: RunsItem) => catalog.choose(entry!.uri),
  'logitlab.compareModels': (item?: RunsItem, selection?: RunsItem[]) =>
    compareModels(catalog, entriesOf(item, selection)),
  'logitlab.deleteRun': (item: RunsItem, selection?: RunsItem[]) => catalog.removeRuns(entriesOf(item, selection)),
  'logitlab.toggleInlayHints': () => {
    const settings = vscode.workspace.getConfiguration('logitlab');
    const inWorkspace = settings.inspect('inlayHints')?.workspaceValue !== undefined;
    return settings.update('inlayHints', !settings.get('inlayHints'), !inWorkspace);
  },
});
