import * as vscode from 'vscode';
import type { Catalog } from '../catalog/catalog.js';
import { factsOf, type Entry } from '../catalog/entry.js';
import { oneLine } from '../ui/plain-text.js';

/** A row of the Runs view: a heading with `children`, or a model. */
export interface RunsItem extends vscode.TreeItem {
  entry?: Entry;
  children?: RunsItem[];
}

export async function runsTree(catalog: Catalog): Promise<RunsItem[]> {
  await catalog.settled();
  const { entries, active } = catalog;
  const group = (label: string, kind: Entry['kind']): RunsItem[] => {
    const children = entries.filter((entry) => entry.kind === kind).map((entry) => itemOf(entry, entry === active));
    const collapsibleState = vscode.TreeItemCollapsibleState.Expanded;
    return children.length > 0 ? [{ id: kind, label, collapsibleState, children }] : [];
  };
  return [...group('Saved models', 'saved'), ...group('Runs', 'run')];
}

function itemOf(entry: Entry, isActive: boolean): RunsItem {
  const { kind, uri, label, summary, problem, time } = entry;
  const facts = (summary ? factsOf(summary) : [problem!]).map((fact) => oneLine(fact, 300));
  const title = kind === 'saved' ? oneLine(vscode.workspace.asRelativePath(uri), 300) : label;
  return {
    entry,
    id: uri.toString(),
    label,
    description: facts.join(' · '),
    tooltip: [isActive ? `${title} (active)` : title, ...facts, new Date(time).toLocaleString()].join('\n'),
    iconPath: new vscode.ThemeIcon(!summary ? 'warning' : isActive ? 'pass-filled' : 'graph-line'),
    contextValue: summary ? kind : 'damaged',
    command: { title: 'Open', command: 'logitlab.openModel', arguments: [uri] },
  };
}
