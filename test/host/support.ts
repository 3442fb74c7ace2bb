import assert from 'node:assert/strict';
import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import * as vscode from 'vscode';
import type { App } from '../../src/extension/app.js';
import { decodeFit } from '../../src/shared/encoded.js';

export const extension = vscode.extensions.getExtension('logitlab.logitlab')!;

export const inWorkspace = (name) => vscode.Uri.joinPath(vscode.workspace.workspaceFolders![0].uri, name);

export function write(name, contents) {
  const uri = inWorkspace(name);
  mkdirSync(dirname(uri.fsPath), { recursive: true });
  writeFileSync(uri.fsPath, contents);
  return uri;
}

export const read = async (uri) => new TextDecoder().decode(await vscode.workspace.fs.readFile(uri));

export const execute = async (command, argument?) => vscode.commands.executeCommand(`logitlab.${command}`, argument);

export const fitOf = async (experiment) => decodeFit(await experiment.currentFit());

export async function until<Value>(look: () => Value): Promise<NonNullable<Value>> {
  for (const deadline = Date.now() + 60_000; Date.now() < deadline; await setTimeout(10)) {
    const value = look();
    if (value) return value;
  }
  throw new Error(`Timed out waiting for ${look.toString()}`);
}

export function assertClose(actual, expected, tolerance = 1e-5) {
  assert.ok(Math.abs(actual - expected) <= tolerance, `${actual} is not within ${tolerance} of ${expected}`);
}

/** Gives a suite the app and what it told the user, and checks that no test leaves work or a thread behind. */
export function useLab() {
  const { showErrorMessage, showInformationMessage, createQuickPick } = vscode.window;
  const threads = new Set();
  const watchThread = (worker) => threads.add(worker.once('exit', () => threads.delete(worker)));
  const lab = {
    app: undefined as unknown as App,
    errors: [] as string[],
    infos: [] as string[],
    pickers: [] as vscode.QuickPick<vscode.QuickPickItem>[],
    threads,
    panel: (uri) => lab.app.panels.find(uri)!,
    /** Trains to the end, and gives the file's experiment. */
    async train(uri, options, testUri?) {
      await execute('train', { uri, options, testUri });
      return lab.panel(uri).experiment;
    },
    /** The labels of the newest quick pick, once it is filled. */
    async labels() {
      await until(() => lab.pickers.at(-1)?.busy === false);
      return lab.pickers.at(-1)!.items.flatMap(({ kind, label }) => (kind ? [] : label));
    },
  };
  beforeEach(async () => {
    lab.app = await (await extension.activate()).app();
    Object.assign(lab, { errors: [], infos: [], pickers: [] });
    Object.assign(vscode.window, {
      showErrorMessage: async (message) => void lab.errors.push(message),
      showInformationMessage: async (message) => void lab.infos.push(message),
      createQuickPick: () => lab.pickers[lab.pickers.push(createQuickPick()) - 1],
    });
    process.on('worker', watchThread);
  });
  afterEach(async () => {
    Object.assign(vscode.window, { showErrorMessage, showInformationMessage, createQuickPick });
    process.off('worker', watchThread);
    await vscode.commands.executeCommand('workbench.action.closeQuickOpen');
    for (const { view } of lab.app.panels.all) view.dispose();
    for (const document of vscode.workspace.textDocuments.filter(({ isDirty }) => isDirty)) {
      await vscode.window.showTextDocument(document);
      await vscode.commands.executeCommand('workbench.action.revertAndCloseActiveEditor');
    }
    await vscode.commands.executeCommand('workbench.action.closeAllEditors');
    await until(() => lab.app.activities.count === 0 && threads.size === 0);
  });
  return lab;
}

/** A file system in memory, for the length of a suite. Every path without a dot is a folder. */
export function useVirtualFiles(scheme, options = {}) {
  const disk = {
    files: new Map<string, Uint8Array>(),
    /** What a write fails with. */
    refusal: undefined as Error | undefined,
    uri: (name) => vscode.Uri.parse(`${scheme}:/${name}`),
  };
  const readFile = (uri) => {
    if (!disk.files.has(uri.path)) throw vscode.FileSystemError.FileNotFound(uri);
    return disk.files.get(uri.path)!;
  };
  const provider = {
    onDidChangeFile: new vscode.EventEmitter().event,
    watch: () => ({ dispose() {} }),
    stat: (uri) =>
      !uri.path.includes('.')
        ? { type: vscode.FileType.Directory, ctime: 0, mtime: 0, size: 0 }
        : { type: vscode.FileType.File, ctime: 0, mtime: 0, size: readFile(uri).length },
    readFile,
    readDirectory: () => [...disk.files.keys()].map((path) => [path.slice(1), vscode.FileType.File]),
    createDirectory: assert.fail,
    delete: assert.fail,
    rename: assert.fail,
    writeFile(uri, bytes) {
      if (disk.refusal) throw disk.refusal;
      disk.files.set(uri.path, bytes);
    },
  };
  let registration;
  before(() => void (registration = vscode.workspace.registerFileSystemProvider(scheme, provider as never, options)));
  after(() => registration.dispose());
  return disk;
}
