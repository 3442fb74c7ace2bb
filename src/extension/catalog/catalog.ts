import * as vscode from 'vscode';
import { toFailure } from '../../engine/errors.js';
import { type EncodedModel } from '../../shared/encoded.js';
import { inBackground } from '../background/background.js';
import { findFiles } from '../files/choose.js';
import { globOf, MODELS } from '../files/kinds.js';
import { nameOf, sameUri } from '../files/source.js';
import type { RunStore } from '../runs/run-store.js';
import { oneLine } from '../ui/plain-text.js';
import { resolveData } from './data-files.js';
import type { Entry } from './entry.js';
import { LoadedModel } from './loaded-model.js';
import { readModel, statOf } from './model-files.js';

/** The newest model, no model, or the address of one. */
export type Choice = 'newest' | 'none' | vscode.Uri;

const CHOICE_KEY = 'activeModel';
const MOST_LOADED = 3;

/** The workspace's saved models and runs, and which of them is active. */
export class Catalog {
  /** Also fires when a setting of the extension changes, since whatever shows a model must then be redrawn. */
  readonly changed: vscode.EventEmitter<void> = new vscode.EventEmitter();
  /** Newest first. */
  entries: Entry[] = [];
  /** Sooner than `settled`, which also waits for a search of the workspace. */
  readonly runsLoaded: Promise<void>;
  private readonly saved: Map<string, Entry> = new Map();
  private readonly loaded: Map<Entry, Promise<LoadedModel | undefined>> = new Map();
  private readonly listeners: vscode.Disposable;
  private changes: Promise<void> = Promise.resolve();

  constructor(
    private readonly state: vscode.Memento,
    private readonly runs: RunStore,
  ) {
    const watcher = vscode.workspace.createFileSystemWatcher(globOf(MODELS));
    const search = (): Promise<void> => this.change(() => this.search());
    this.listeners = vscode.Disposable.from(
      watcher,
      ...[watcher.onDidCreate, watcher.onDidChange, watcher.onDidDelete].map((event) => event((uri) => this.add(uri))),
      // A folder that is moved or deleted is reported without its files.
      vscode.workspace.onDidRenameFiles(search),
      vscode.workspace.onDidDeleteFiles(search),
      vscode.workspace.onDidChangeWorkspaceFolders(search),
      vscode.workspace.onDidChangeConfiguration(
        (event) => event.affectsConfiguration('logitlab') && this.changed.fire(),
      ),
    );
    this.runsLoaded = this.change(() => runs.load());
    void search();
  }

  get choice(): Choice {
    const stored = this.state.get<string>(CHOICE_KEY, 'newest');
    if (stored === 'none') return stored;
    return this.entries.find(({ uri, summary }) => summary && uri.toString() === stored)?.uri ?? 'newest';
  }

  get active(): Entry | undefined {
    const { choice } = this;
    if (choice === 'none') return undefined;
    return choice === 'newest' ? this.entries.find(({ summary }) => summary) : this.find(choice);
  }

  async choose(choice: Choice): Promise<void> {
    if (choice instanceof vscode.Uri && !this.find(choice)) await this.add(choice);
    await this.change(async () => this.state.update(CHOICE_KEY, choice.toString()));
  }

  find(uri: vscode.Uri): Entry | undefined {
    return this.entries.find((entry) => sameUri(entry.uri, uri));
  }

  /** Undefined for a saved model. */
  runAt(uri: vscode.Uri): Entry | undefined {
    const entry = this.find(uri);
    return entry?.kind === 'run' ? entry : undefined;
  }

  /** The file beside which outputs of this model belong. A run's own file lies in the extension's storage. */
  homeOf(model: vscode.Uri): vscode.Uri {
    return this.runAt(model)?.data ?? model;
  }

  /** The active model if it was trained on this table, else the newest that was. */
  trainedOn(table: vscode.Uri): Entry | undefined {
    return [this.active, ...this.entries].find((entry) => entry?.data && sameUri(entry.data, table));
  }

  /** Undefined for a model that can no longer be read. */
  async tryLoad(entry: Entry | undefined): Promise<LoadedModel | undefined> {
    if (!entry) return undefined;
    const loading =
      this.loaded.get(entry) ??
      readModel(entry.uri, 'saved')
        .then(async ({ json }) => LoadedModel.index(entry, await inBackground('outline', json, json.length), json))
        .catch(() => undefined);
    this.loaded.delete(entry);
    this.loaded.set(entry, loading);
    if (this.loaded.size > MOST_LOADED) this.loaded.delete(this.loaded.keys().next().value!);
    return loading;
  }

  /** Takes note of a model file that has come, changed or gone. */
  add(uri: vscode.Uri): Promise<void> {
    return this.change(() => this.read(uri));
  }

  addRun(table: vscode.Uri, model: EncodedModel): Promise<void> {
    return this.change(() => this.runs.add(table, model, this.choice));
  }

  removeRuns(runs: Entry[]): Promise<void> {
    return this.change(() => this.runs.remove(runs));
  }

  /** Waits for the changes that are under way. */
  settled(): Promise<void> {
    return this.changes;
  }

  dispose(): void {
    this.listeners.dispose();
    this.changed.dispose();
  }

  /** Changes take turns. */
  private change(action: () => Promise<void>): Promise<void> {
    const publish = (): void => {
      this.entries = [...this.saved.values(), ...this.runs.entries].sort((first, second) => second.time - first.time);
      this.changed.fire();
    };
    return (this.changes = this.changes.then(action).catch(console.error).then(publish));
  }

  private async search(): Promise<void> {
    const known = [...this.saved.values()].map(({ uri }) => uri);
    for (const uri of [...known, ...(await findFiles(MODELS))]) await this.read(uri);
  }

  private async read(uri: vscode.Uri): Promise<void> {
    const key = uri.toString();
    const time = (await statOf(uri))?.mtime;
    if (time === undefined) return void this.saved.delete(key);
    if (time !== 0 && time === this.saved.get(key)?.time) return;
    const details = await readModel(uri, 'saved').then(
      ({ summary, data }) => ({ summary, data: resolveData(uri, data.file) }),
      (error: unknown) => ({ problem: toFailure(error).message }),
    );
    this.saved.set(key, { kind: 'saved', uri, label: oneLine(nameOf(uri)), time, ...details });
  }
}
