import * as vscode from 'vscode';

export async function getStartedCommand(extensionId: string): Promise<void> {
  const open = (): Thenable<unknown> =>
    vscode.commands.executeCommand('workbench.action.openWalkthrough', `${extensionId}#getStarted`);
  // The editor registers extensions' walkthroughs only when the first one is opened, and meanwhile shows its own.
  await open();
  await open();
}
