import * as vscode from 'vscode';
import type { App } from '../app.js';

export async function getStartedCommand({ context }: App): Promise<void> {
  const open = (): Thenable<unknown> =>
    vscode.commands.executeCommand('workbench.action.openWalkthrough', `${context.extension.id}#getStarted`);
  // The editor registers extensions' walkthroughs only when the first one is opened, and meanwhile shows its own.
  await open();
  await open();
}
