// Asks the user for a file to read.
import { posix } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import * as vscode from 'vscode';
import { pick, separator } from '../ui/pick.js';
import { withoutIcons } from '../ui/plain-text.js';
import { globOf, isKind, TABLES, type FileKind } from './kinds.js';
import { nameOf, sameUri } from './source.js';

const MOST_FILES = 2000;
const VIRTUAL_SEARCH_MS = 3000;
const LIBRARY_FOLDERS = '**/{node_modules,.git,.venv,venv,site-packages}/**';

export interface FileItem extends vscode.QuickPickItem {
  uri?: vscode.Uri;
}

const BROWSE: FileItem = { label: '$(folder-opened) Browse…', alwaysShow: true };

/** Tabs also know files that are too large for a text editor, or are open in another extension's viewer. */
export function activeFile(): vscode.Uri | undefined {
  return fileOf(vscode.window.tabGroups.activeTabGroup.activeTab);
}

/** A table by its name, or a buffer that may hold a pasted one. */
export function looksLikeTable(uri: vscode.Uri): boolean {
  const language = vscode.workspace.textDocuments.find((document) => sameUri(document.uri, uri))?.languageId ?? '';
  return isKind(uri, TABLES) || /csv|tsv/.test(language) || (uri.scheme === 'untitled' && language === 'plaintext');
}

export async function chooseTable(title: string, placeholder: string): Promise<vscode.Uri | undefined> {
  const tabs = vscode.window.tabGroups.all.flatMap((group) => group.tabs);
  const open = unique(tabs.flatMap((tab) => fileOf(tab) ?? [])).filter(
    (uri) => looksLikeTable(uri) || uri.scheme === 'untitled' || /\.(txt|dat)$/i.test(uri.path),
  );
  const chosen = await pick<FileItem>({
    title,
    placeholder,
    items: open.length > 0 ? [separator('open'), ...open.map(fileItem)] : [],
    later: () => workspaceItems(TABLES, open),
  });
  return chosen && (chosen.uri ?? browse(title, TABLES));
}

export async function findFiles(kind: FileKind): Promise<vscode.Uri[]> {
  // A virtual file system without a search provider may never answer.
  const search = vscode.workspace.findFiles(globOf(kind), LIBRARY_FOLDERS, MOST_FILES);
  const searchable = vscode.workspace.workspaceFolders?.every(({ uri }) => uri.scheme === 'file');
  return searchable ? search : Promise.race([search, setTimeout<vscode.Uri[]>(VIRTUAL_SEARCH_MS, [])]);
}

/** The workspace's files of one kind, and then a row to browse for another. */
export async function workspaceItems(kind: FileKind, except: vscode.Uri[] = []): Promise<FileItem[]> {
  const found = await findFiles(kind);
  const others = found.filter((uri) => !except.some((listed) => sameUri(listed, uri)));
  others.sort((first, second) => first.path.localeCompare(second.path));
  return [separator('workspace'), ...others.map(fileItem), separator(''), BROWSE];
}

export async function browse(title: string, { name, extensions }: FileKind): Promise<vscode.Uri | undefined> {
  // Dialogs filter by the last extension only.
  const filters = {
    [name]: [...new Set(extensions.map((extension) => extension.split('.').at(-1)!))],
    'All files': ['*'],
  };
  return (await vscode.window.showOpenDialog({ title, filters }))?.[0];
}

function fileItem(uri: vscode.Uri): FileItem {
  const folder = posix.dirname(vscode.workspace.asRelativePath(uri).replaceAll('\\', '/'));
  return { label: withoutIcons(nameOf(uri)), description: folder === '.' ? '' : withoutIcons(folder), uri };
}

function fileOf(tab: vscode.Tab | undefined): vscode.Uri | undefined {
  const input = tab?.input;
  return input instanceof vscode.TabInputText || input instanceof vscode.TabInputCustom ? input.uri : undefined;
}

function unique(uris: vscode.Uri[]): vscode.Uri[] {
  return [...new Map(uris.map((uri) => [uri.toString(), uri])).values()];
}
