import { setTimeout } from 'node:timers/promises';
import * as vscode from 'vscode';
import { showActiveModel } from './catalog/active-model.js';
import { Catalog } from './catalog/catalog.js';
import { catalogCommands } from './catalog/commands.js';
import { CodeProviders } from './code/providers.js';
import { Dimming } from './csv/dimming.js';
import { TableProviders } from './csv/providers.js';
import { Sheets } from './csv/sheets.js';
import { LessonPanels } from './lessons/panels.js';
import { getStartedCommand } from './lessons/walkthrough.js';
import { exportCommand, predictCommand, saveModelCommand } from './models/commands.js';
import { showComparison } from './runs/compare.js';
import { RunStore } from './runs/run-store.js';
import { runsTree, type RunsItem } from './runs/tree.js';
import { TrainingPanels } from './training/panels.js';
import { sampleCommand } from './training/samples.js';
import { trainCommand, type Train } from './training/train.js';
import { Activities } from './ui/activities.js';
import { showError } from './ui/messages.js';
import { ModelViewer } from './viewer/viewer.js';

/** Time for a worker to remove an unfinished file. */
const TIDYING_MS = 500;

/** Puts the parts together. Each part declares the few others that it needs, and none imports this file. */
export class App {
  readonly activities: Activities = new Activities();
  readonly catalog: Catalog;
  readonly sheets: Sheets;
  readonly panels: TrainingPanels;
  readonly lessons: LessonPanels;
  readonly train: Train = (argument) => trainCommand(this, argument);
  /** One for each command in package.json. */
  readonly commands: Record<string, (...given: never[]) => unknown>;

  constructor(readonly context: vscode.ExtensionContext) {
    const { activities, train } = this;
    const catalog = (this.catalog = new Catalog(context.workspaceState, new RunStore(context)));
    const sheets = (this.sheets = new Sheets(catalog));
    this.panels = new TrainingPanels(context, { activities, catalog });
    this.lessons = new LessonPanels({ activities, train, state: context.workspaceState });
    context.subscriptions.push(
      activities,
      catalog,
      showActiveModel(catalog),
      new TableProviders(sheets, catalog).register(),
      new CodeProviders(catalog).register(),
      new Dimming(sheets, catalog),
    );
    this.commands = {
      'logitlab.train': train,
      'logitlab.trySample': (file) => sampleCommand(train, file),
      'logitlab.getStarted': () => getStartedCommand(context.extension.id),
      'logitlab.lesson.overfitting': () => this.lessons.show('overfitting'),
      'logitlab.lesson.geometry': () => this.lessons.show('geometry'),
      'logitlab.lesson.mccaffrey': () => this.lessons.show('mccaffrey'),
      'logitlab.lesson.knime': () => this.lessons.show('knime'),
      'logitlab.stop': () => activities.stopAll(),
      'logitlab.saveModel': (request) => saveModelCommand(this, request),
      'logitlab.predict': (request) => predictCommand(this, request),
      'logitlab.export': (request) => exportCommand(this, request),
      ...catalogCommands(catalog),
    };
  }

  /** Runs a command, and tells the user if it fails. */
  async execute(command: string, ...given: unknown[]): Promise<void> {
    try {
      await this.commands[command](...(given as never[]));
    } catch (error) {
      void showError(error);
    }
  }

  async viewModel(uri: vscode.Uri, panel: vscode.WebviewPanel): Promise<void> {
    await this.catalog.runsLoaded;
    new ModelViewer(this, uri, panel);
  }

  /** After a reload. `addresses` are what the page kept, if it had loaded. */
  async restoreComparison(panel: vscode.WebviewPanel, addresses: string[] | undefined): Promise<void> {
    if (addresses) await showComparison(this.catalog, panel, addresses).catch((error) => void showError(error));
    else panel.dispose();
  }

  runsTree(): Promise<RunsItem[]> {
    return runsTree(this.catalog);
  }

  /** The window is closing or reloading. Its panels stay as they are, to be restored. */
  async close(): Promise<void> {
    const busy = this.activities.count > 0;
    const saved = this.panels.snapshots.close();
    this.activities.stopAll();
    await Promise.all([saved, this.catalog.settled(), busy && setTimeout(TIDYING_MS)]);
  }
}
