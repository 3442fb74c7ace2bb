import * as vscode from 'vscode';
import type { Failure } from '../../engine/errors.js';
import type { App } from '../app.js';
import { nameOf, sameUri } from '../files/source.js';
import { TRAINING_VIEW } from '../view-types.js';
import { Experiment } from './experiment.js';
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

  constructor(private readonly app: App) {
    this.snapshots = new Snapshots(app.context);
  }

  find(uri: vscode.Uri): TrainingPanel | undefined {
    return this.all.find(({ experiment }) => sameUri(experiment.file.uri, uri));
  }

  /** Shows an experiment in its file's panel, which opens beside the editor if there is none. */
  show(experiment: Experiment): void {
    const { uri } = experiment.file;
    const existing = this.find(uri);
    if (existing) {
      existing.replace(experiment);
      return existing.view.reveal();
    }
    const editorOpen = vscode.window.tabGroups.activeTabGroup.activeTab !== undefined;
    const column = this.all[0]?.view.viewColumn ?? (editorOpen ? vscode.ViewColumn.Beside : vscode.ViewColumn.Active);
    const options = { retainContextWhenHidden: true };
    this.add(vscode.window.createWebviewPanel(TRAINING_VIEW, this.titleFor(uri), column, options), experiment);
  }

  /** Refills a panel that VS Code brought back after a reload. */
  async restore(view: vscode.WebviewPanel): Promise<void> {
    const snapshot = await this.snapshots.load(view.title);
    const uri = snapshot && vscode.Uri.parse(snapshot.uri);
    if (!snapshot || !uri || this.find(uri)) return view.dispose();
    const experiment = new Experiment(this.app, new TableFile(uri, this.app.newTrainer()), snapshot.options);
    experiment.testUri = snapshot.testUri === undefined ? undefined : vscode.Uri.parse(snapshot.testUri);
    experiment.stamp = snapshot.stamp;
    for (const entry of snapshot.entries) experiment.journal.add(entry);
    if (experiment.status?.state === 'running') {
      experiment.journal.add({ type: 'status', status: { state: 'failed', failure: INTERRUPTED } });
    }
    this.add(view, experiment);
  }

  private add(view: vscode.WebviewPanel, experiment: Experiment): void {
    const { title } = view;
    const panel = new TrainingPanel(this.app, view, experiment, () =>
      this.snapshots.save(title, () => {
        const { file, testUri, options, stamp, journal } = panel.experiment;
        return { uri: file.uri.toString(), testUri: testUri?.toString(), options, stamp, entries: journal.entries };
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

  private titleFor(uri: vscode.Uri): string {
    const titles = [nameOf(uri), vscode.workspace.asRelativePath(uri), uri.toString(true)].map(
      (name) => `${name} · Logit Lab`,
    );
    return titles.find((title) => this.all.every(({ view }) => view.title !== title))!;
  }
}
