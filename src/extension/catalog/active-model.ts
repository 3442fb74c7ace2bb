import * as vscode from 'vscode';
import { isTableOrCode } from '../documents.js';
import { separator } from '../ui/pick.js';
import { oneLine, withoutIcons } from '../ui/plain-text.js';
import type { Catalog, Choice } from './catalog.js';
import { factsOf, type Entry } from './entry.js';

type EntryItem = vscode.QuickPickItem & { entry?: Entry };

/** Names the active model while a table or a source file has the focus, in workspaces that have a model. */
export function showActiveModel(catalog: Catalog): vscode.Disposable {
  const item = vscode.window.createStatusBarItem('model', vscode.StatusBarAlignment.Right, 101);
  item.name = 'Logit Lab Model';
  item.command = 'logitlab.switchModel';
  const update = (): void => {
    const { active, entries } = catalog;
    const document = vscode.window.activeTextEditor?.document;
    if (!document || !isTableOrCode(document) || !entries.some(({ summary }) => summary)) return item.hide();
    const facts = active?.summary ? `${oneLine(factsOf(active.summary).join(', '), 200)}. ` : '';
    item.text = `$(graph-line) ${active ? withoutIcons(oneLine(active.label, 40)) : 'No model'}`;
    item.tooltip = `Logit Lab: ${facts}Click to switch the model.`;
    item.show();
  };
  return vscode.Disposable.from(item, catalog.changed.event(update), vscode.window.onDidChangeActiveTextEditor(update));
}

export async function switchModel(catalog: Catalog): Promise<void> {
  await catalog.settled();
  const current = catalog.choice;
  const options: (EntryItem & { choice?: Choice })[] = [
    { label: 'Newest', description: 'whichever was trained or saved last', choice: 'newest' },
    { label: 'None', description: 'no hovers, hints or dimming', choice: 'none' },
    ...entryItems(catalog.entries).map((item) => ({ ...item, choice: item.entry?.uri })),
  ];
  const items = options.map((item) => ({
    ...item,
    iconPath: new vscode.ThemeIcon(item.choice === current ? 'check' : 'blank'),
  }));
  const chosen = await vscode.window.showQuickPick(items, {
    title: 'Switch the Active Model',
    placeHolder: 'Which model should hovers and hints describe?',
    matchOnDescription: true,
  });
  if (chosen?.choice) await catalog.choose(chosen.choice);
}

/** The models that can be read, as rows of a quick pick. */
export function entryItems(entries: Entry[]): EntryItem[] {
  const group = (title: string, kind: Entry['kind']): EntryItem[] => [
    separator(title),
    ...entries.flatMap((entry) => {
      if (entry.kind !== kind || !entry.summary) return [];
      const place = kind === 'saved' ? [vscode.workspace.asRelativePath(entry.uri)] : [];
      const description = withoutIcons(oneLine([...factsOf(entry.summary), ...place].join(' · '), 200));
      return { label: withoutIcons(entry.label), description, entry };
    }),
  ];
  return [...group('saved models', 'saved'), ...group('runs', 'run')];
}
