// The part of the model views that activation loads. The rest is woken when there is something to show.
import * as vscode from 'vscode';
import type { App } from './app.js';
import { isTableOrCode } from './documents.js';
import type { RunsItem } from './runs/tree.js';
import { COMPARISON_VIEW, MODEL_VIEW, RUNS_VIEW } from './view-types.js';

export function registerModelViews(app: () => Promise<App>): vscode.Disposable {
  const wake = (): void => {
    if (vscode.window.visibleTextEditors.some(({ document }) => isTableOrCode(document))) void app();
  };
  const timer = setTimeout(wake);
  const changed = new vscode.EventEmitter<void>();
  let following: vscode.Disposable | undefined;
  const treeDataProvider: vscode.TreeDataProvider<RunsItem> = {
    onDidChangeTreeData: changed.event,
    getTreeItem: (item) => item,
    getChildren: async (item) => {
      const loaded = await app();
      following ??= loaded.catalog.changed.event(() => changed.fire());
      return item ? item.children : loaded.runsTree();
    },
  };
  const viewer: vscode.CustomReadonlyEditorProvider = {
    openCustomDocument: (uri) => ({ uri, dispose: () => {} }),
    resolveCustomEditor: async ({ uri }, panel) => (await app()).viewModel(uri, panel),
  };
  return vscode.Disposable.from(
    { dispose: () => clearTimeout(timer) },
    changed,
    vscode.window.onDidChangeVisibleTextEditors(wake),
    vscode.window.createTreeView(RUNS_VIEW, { treeDataProvider, canSelectMany: true }),
    vscode.window.registerWebviewPanelSerializer(COMPARISON_VIEW, {
      deserializeWebviewPanel: async (panel, addresses?: string[]) => (await app()).restoreComparison(panel, addresses),
    }),
    vscode.window.registerCustomEditorProvider(MODEL_VIEW, viewer, {
      webviewOptions: { retainContextWhenHidden: true },
    }),
  );
}
