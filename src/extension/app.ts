import * as vscode from 'vscode';
import type { Model } from '../engine/model/model.js';
import { Trainer } from '../runner/trainer.js';
import { commands } from './commands.js';
import type { FinishedRun } from './training/experiment.js';
import { TrainingPanels } from './training/panels.js';
import { Activities } from './ui/activities.js';
import { showError } from './ui/messages.js';

/** What the commands and views share. */
export class App {
  readonly activities: Activities = new Activities();
  readonly runFinished: vscode.EventEmitter<FinishedRun> = new vscode.EventEmitter();
  readonly modelSaved: vscode.EventEmitter<{ uri: vscode.Uri; model: Model }> = new vscode.EventEmitter();
  readonly panels: TrainingPanels;

  constructor(readonly context: vscode.ExtensionContext) {
    this.panels = new TrainingPanels(this);
    context.subscriptions.push(this.activities, this.runFinished, this.modelSaved);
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
  async execute(command: string, argument?: unknown): Promise<void> {
    try {
      await commands[command](this, argument as never);
    } catch (error) {
      void showError(error);
    }
  }
}
