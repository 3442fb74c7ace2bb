import * as vscode from 'vscode';
import type { App } from '../app.js';

export function getStartedCommand({ context }: App): Thenable<unknown> {
  return vscode.commands.executeCommand('workbench.action.openWalkthrough', `${context.extension.id}#getStarted`);
}
