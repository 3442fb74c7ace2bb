import { setTimeout } from 'node:timers/promises';
import * as vscode from 'vscode';
import { Trainer } from '../runner/trainer.js';
import { WorkspaceModels } from './catalog/workspace-models.js';
import { commands } from './commands.js';
import { LessonPanels } from './lessons/panels.js';
import type { FinishedRun } from './training/experiment.js';
import { TrainingPanels } from './training/panels.js';
import { Activities } from './ui/activities.js';
import { showError } from './ui/messages.js';

/** Time for a worker to remove an unfinished file. */
const TIDYING_MS = 500;

/** What the commands and views share. */
export class App {
  readonly lessons: LessonPanels = new LessonPanels(this);
  readonly activities: Activities = new Activities();
  readonly runFinished: vscode.EventEmitter<FinishedRun> = new vscode.EventEmitter();
  readonly panels: TrainingPanels;
  readonly models: WorkspaceModels;

  constructor(readonly context: vscode.ExtensionContext) {
    this.panels = new TrainingPanels(this);
    this.models = new WorkspaceModels(this);
    context.subscriptions.push(this.activities, this.runFinished);
  }

  /** The window is closing or reloading. Its panels stay as they are, to be restored. */
  async close(): Promise<void> {
    const busy = this.activities.count > 0;
    const saved = this.panels.snapshots.close();
    this.activities.stopAll();
    await Promise.all([saved, this.models.catalog.settled(), busy && setTimeout(TIDYING_MS)]);
  }

  /** The caller disposes of it. */
  newTrainer(): Trainer {
    return new Trainer(this.context.asAbsolutePath('dist/worker.js'));
  }

  /** A file that ships with the extension. */
  resource(path: string): vscode.Uri {
    return vscode.Uri.joinPath(this.context.extensionUri, path);
  }

  /** Runs a command of package.json, and tells the user if it fails. */
  async execute(command: string, ...given: unknown[]): Promise<void> {
    try {
      await commands[command](this, ...(given as never[]));
    } catch (error) {
      void showError(error);
    }
  }
}
