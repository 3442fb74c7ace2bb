import * as vscode from 'vscode';
import { toFailure } from '../../engine/errors.js';
import { withoutLinks } from './plain-text.js';

/** A notification's buttons, by title. */
export type Buttons = Record<string, () => unknown>;

type Show = (message: string, ...titles: string[]) => Thenable<string | undefined>;

/** Says nothing of work that the user stopped. It settles only when the notification closes, so do not await it. */
export async function showError(error: unknown, buttons: Buttons = {}): Promise<void> {
  if (error instanceof Error && error.name === 'AbortError') return;
  await notify(vscode.window.showErrorMessage, toFailure(error).message, buttons);
}

export function showInfo(message: string, buttons: Buttons = {}): Promise<void> {
  return notify(vscode.window.showInformationMessage, message, buttons);
}

async function notify(show: Show, message: string, buttons: Buttons): Promise<void> {
  const title = await show(withoutLinks(message), ...Object.keys(buttons));
  try {
    if (title !== undefined) await buttons[title]();
  } catch (error) {
    await showError(error);
  }
}
