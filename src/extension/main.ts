// All that activation loads. Everything else is in app.ts, a bundle of its own that is read on first use.
import * as vscode from 'vscode';
import type { App } from './app.js';
import { registerModelViews } from './model-views.js';
import { LESSON_VIEW, TRAINING_VIEW } from './view-types.js';

interface Exports {
  app(): Promise<App>;
}

let loading: Promise<App> | undefined;

export function activate(context: vscode.ExtensionContext): Exports {
  const app = (): Promise<App> => (loading ??= import('./app.js').then(({ App }) => new App(context)));

  const commands: { command: string }[] = context.extension.packageJSON.contributes.commands;
  context.subscriptions.push(
    ...commands.map(({ command }) =>
      vscode.commands.registerCommand(command, async (...given) => (await app()).execute(command, ...given)),
    ),
    registerModelViews(app),
    vscode.window.registerWebviewPanelSerializer(LESSON_VIEW, {
      deserializeWebviewPanel: async (panel) => (await app()).lessons.restore(panel),
    }),
    vscode.window.registerWebviewPanelSerializer(TRAINING_VIEW, {
      deserializeWebviewPanel: async (panel) => (await app()).panels.restore(panel),
    }),
  );
  return { app };
}

export async function deactivate(): Promise<void> {
  await (await loading)?.close();
}
