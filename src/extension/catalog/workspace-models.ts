import * as vscode from 'vscode';
import type { App } from '../app.js';
import { Background } from '../background/background.js';
import { CodeProviders } from '../code/providers.js';
import { Dimming } from '../csv/dimming.js';
import { TableProviders } from '../csv/providers.js';
import { Sheets } from '../csv/sheets.js';
import { showComparison } from '../runs/compare.js';
import { RunStore } from '../runs/run-store.js';
import { runsTree, type RunsItem } from '../runs/tree.js';
import { showError } from '../ui/messages.js';
import { ModelViewer } from '../viewer/viewer.js';
import { showActiveModel } from './active-model.js';
import { Catalog } from './catalog.js';
import type { Entry } from './entry.js';

/** The workspace's models, and everything that shows them in the editor. */
export class WorkspaceModels {
  readonly background: Background;
  readonly catalog: Catalog;
  readonly sheets: Sheets;

  constructor(private readonly app: App) {
    const { context } = app;
    const background = (this.background = new Background(context.asAbsolutePath('dist/background.cjs')));
    const catalog = (this.catalog = new Catalog(context.workspaceState, new RunStore(context), background));
    const sheets = (this.sheets = new Sheets(catalog, background));
    context.subscriptions.push(
      catalog,
      app.runFinished.event((run) => catalog.addRun(run)),
      showActiveModel(catalog),
      new TableProviders(sheets, catalog, background).register(),
      new CodeProviders(catalog).register(),
      new Dimming(sheets, catalog),
    );
  }

  async view(uri: vscode.Uri, panel: vscode.WebviewPanel): Promise<void> {
    await this.catalog.runsLoaded;
    new ModelViewer(this.app, uri, this.runAt(uri), panel);
  }

  /** After a reload. `addresses` are what the page kept, if it had loaded. */
  async restoreComparison(panel: vscode.WebviewPanel, addresses: string[] | undefined): Promise<void> {
    if (!addresses) return panel.dispose();
    await this.catalog.runsLoaded;
    await showComparison(
      this.app,
      panel,
      addresses.map((address) => vscode.Uri.parse(address)),
    ).catch((error) => void showError(error));
  }

  async tree(): Promise<RunsItem[]> {
    await this.catalog.settled();
    return runsTree(this.catalog);
  }

  /** The file beside which outputs of this model belong. A run's own file lies in the extension's storage. */
  homeOf(model: vscode.Uri): vscode.Uri {
    return this.runAt(model)?.data ?? model;
  }

  /** Undefined for a saved model. */
  runAt(uri: vscode.Uri): Entry | undefined {
    const entry = this.catalog.find(uri);
    return entry?.kind === 'run' ? entry : undefined;
  }
}
