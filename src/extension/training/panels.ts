import * as vscode from 'vscode';
import type { Failure } from '../../engine/errors.js';
import type { TrainOptions } from '../../engine/options.js';
import { nameOf, sameUri } from '../files/source.js';
import { TRAINING_VIEW } from '../view-types.js';
import { Experiment, type Lab } from './experiment.js';
import { TrainingPanel } from './panel.js';
import { Snapshots } from './snapshots.js';
import { TableFile } from './table-file.js';

const INTERRUPTED: Failure = {
  kind: 'usage',
  code: 'interrupted',
  message: 'The window was closed or reloaded before this run finished. Run it again.',
};

/** The open training panels, one for each file. */
export class TrainingPanels {
  /** The one that was used last comes first. */
  all: TrainingPanel[] = [];
  readonly snapshots: Snapshots;

  constructor(
    context: vscode.ExtensionContext,
    private readonly lab: Lab,
  ) {
    this.snapshots = new Snapshots(context);
  }

  find(uri: vscode.Uri): TrainingPanel | undefined {
    return this.all.find(({ experiment }) => sameUri(experiment.file.uri, uri));
  }

  /** Shows a new experiment in its file's panel, which opens beside the editor if there is none. */
  open(file: TableFile, options: TrainOptions, testUri: vscode.Uri | undefined): Experiment {
    const experiment = new Experiment(this.lab, file, options, testUri);
    const existing = this.find(file.uri);
    existing?.replace(experiment);
    if (existing) existing.view.reveal();
    else this.add(this.newView(file.uri), experiment);
    return experiment;
  }

  /** Refills a panel that VS Code brought back after a reload. Results that were not kept are computed again. */
  async restore(view: vscode.WebviewPanel): Promise<void> {
    const snapshot = await this.snapshots.load(view.title);
    const uri = snapshot && vscode.Uri.parse(snapshot.uri);
    if (!snapshot || !uri || this.find(uri)) return view.dispose();
    const testUri = snapshot.testUri === undefined ? undefined : vscode.Uri.parse(snapshot.testUri);
    const experiment = new Experiment(this.lab, new TableFile(uri), snapshot.options, testUri);
    experiment.stamp = snapshot.stamp;
    for (const update of snapshot.updates) experiment.journal.add(update);
    if (experiment.status?.state === 'running') {
      experiment.journal.add({ type: 'status', status: { state: 'failed', failure: INTERRUPTED } });
    }
    this.add(view, experiment);
    if (snapshot.updates.length === 0) void experiment.run();
  }

  private add(view: vscode.WebviewPanel, experiment: Experiment): void {
    const { title } = view;
    const panel = new TrainingPanel(this.lab, view, experiment, () =>
      this.snapshots.save(title, () => {
        const { file, testUri, options, stamp, journal } = panel.experiment;
        return { uri: file.uri.toString(), testUri: testUri?.toString(), options, stamp, updates: journal.updates };
      }),
    );
    const others = (): TrainingPanel[] => this.all.filter((other) => other !== panel);
    this.all = [panel, ...this.all];
    view.onDidChangeViewState(() => {
      if (view.active) this.all = [panel, ...others()];
    });
    view.onDidDispose(() => {
      this.all = others();
      this.snapshots.remove(title);
    });
  }

  private newView(uri: vscode.Uri): vscode.WebviewPanel {
    const editorOpen = vscode.window.tabGroups.activeTabGroup.activeTab !== undefined;
    const column = this.all[0]?.view.viewColumn ?? (editorOpen ? vscode.ViewColumn.Beside : vscode.ViewColumn.Active);
    return vscode.window.createWebviewPanel(TRAINING_VIEW, this.titleFor(uri), column, {
      retainContextWhenHidden: true,
    });
  }

  private titleFor(uri: vscode.Uri): string {
    const titles = [nameOf(uri), vscode.workspace.asRelativePath(uri), uri.toString(true)].map(
      (name) => `${name} · Logit Lab`,
    );
    return titles.find((title) => this.all.every(({ view }) => view.title !== title))!;
  }
}
