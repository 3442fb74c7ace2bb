// Keeps each open panel's results on disk, so that a window reload brings them back without training.
import { createHash } from 'node:crypto';
import { mkdir, readdir, readFile, rm, stat } from 'node:fs/promises';
import { join } from 'node:path';
import type * as vscode from 'vscode';
import { writeAtomically } from '../../runner/files.js';
import { workspaceAddress } from '../files/source.js';
import { framesOf, snapshotOf, type Snapshot } from './snapshot-format.js';

/** A tab that is closed before it is ever shown again leaves its snapshot behind. */
const KEPT_MS = 30 * 24 * 60 * 60 * 1000;

/** Snapshots are found by the panel's title, which is all that the host can have VS Code remember of a panel. */
export class Snapshots {
  private readonly folder: string;
  private readonly version: string;
  /** Changes take turns. One that fails costs only the restoring of a panel. */
  private changes: Promise<unknown> = Promise.resolve();
  private readonly waiting: Set<string> = new Set();
  private closed: boolean = false;

  constructor({ globalStorageUri, extension }: vscode.ExtensionContext) {
    // Workspace storage moves to a new folder while the last extension host still holds its lock.
    this.folder = join(globalStorageUri.fsPath, 'panels');
    this.version = extension.packageJSON.version;
    this.change(() => this.prune());
  }

  /** `take` is called when the snapshot's turn comes. */
  save(title: string, take: () => Snapshot): void {
    if (this.waiting.has(title)) return;
    this.waiting.add(title);
    this.change(async () => {
      if (this.waiting.delete(title)) await writeAtomically(this.pathOf(title), framesOf(take()));
    });
  }

  remove(title: string): void {
    this.waiting.delete(title);
    this.change(() => rm(this.pathOf(title), { force: true }));
  }

  async load(title: string): Promise<Snapshot | undefined> {
    await this.changes;
    return readFile(this.pathOf(title))
      .then(snapshotOf)
      .catch(() => undefined);
  }

  /** Finishes the changes that were asked for, and takes no more. */
  async close(): Promise<void> {
    this.closed = true;
    await this.changes;
  }

  private change(action: () => Promise<void>): void {
    if (!this.closed) this.changes = this.changes.then(action).catch(console.error);
  }

  private pathOf(title: string): string {
    const key = JSON.stringify([this.version, workspaceAddress(), title]);
    return join(this.folder, createHash('sha256').update(key).digest('hex'));
  }

  private async prune(): Promise<void> {
    await mkdir(this.folder, { recursive: true });
    for (const name of await readdir(this.folder)) {
      const path = join(this.folder, name);
      if (Date.now() - (await stat(path)).mtimeMs > KEPT_MS) await rm(path, { force: true });
    }
  }
}
