import * as vscode from 'vscode';
import { UsageError } from '../../engine/errors.js';
import type { EncodedModel } from '../../shared/encoded.js';
import type { DataState } from '../../shared/protocol.js';
import { readHashed } from '../../runner/source.js';
import { liesWithin, resolveData } from '../catalog/data-files.js';
import type { Entry } from '../catalog/entry.js';
import { statOf } from '../catalog/model-files.js';
import { sameUri, sourceOf, stampOf } from '../files/source.js';
import { resource } from '../installation.js';

/** The way from a model to the table that it was trained on. */
export class DataLink {
  /** Files that the user chose or allowed, by the address that the model gives. */
  private readonly granted: Map<string, vscode.Uri> = new Map();
  private hashed: { key: string; sha256: string } | undefined;

  /** A run was made by this user, so its paths need no permission. */
  constructor(
    private readonly modelUri: vscode.Uri,
    private readonly run: Entry | undefined,
  ) {}

  /** Where the data should be. Not yet known to be safe to read. */
  place({ data }: EncodedModel): vscode.Uri | undefined {
    return this.granted.get(String(data.file)) ?? this.run?.data ?? resolveData(this.modelUri, data.file);
  }

  grant({ data }: EncodedModel, uri: vscode.Uri): void {
    this.granted.set(String(data.file), uri);
  }

  /** The table, if it may be read. */
  async table(model: EncodedModel): Promise<vscode.Uri> {
    const state = await this.access(model);
    if (state === 'outside') throw new UsageError('The data lies outside the workspace. Choose "Use this file" first.');
    if (state) throw new UsageError('The data that this model was trained on was not found. Choose "Locate…" first.');
    return this.place(model)!;
  }

  /** The test file, if there was one and it may be read. It is allowed wherever the table is. */
  async testFile(model: EncodedModel): Promise<vscode.Uri | undefined> {
    const uri = resolveData(this.modelUri, model.data.testFile);
    if (!uri || this.run || (await this.isNear(uri, vscode.Uri.joinPath(await this.table(model), '..')))) return uri;
    throw new UsageError(`The test file "${model.data.testFile}" lies outside the workspace. Move it beside the data.`);
  }

  async check(model: EncodedModel, signal: AbortSignal): Promise<DataState> {
    const obstacle = await this.access(model);
    if (obstacle) return obstacle;
    if (!model.data.sha256) return 'unknown';
    const uri = this.place(model)!;
    const key = `${uri.toString()} ${await stampOf(uri)}`;
    if (this.hashed?.key !== key) {
      const { sha256 } = await readHashed(await sourceOf(uri, model.options.encoding), { signal }, async (chunks) => {
        for await (const _ of chunks);
      });
      this.hashed = { key, sha256 };
    }
    return this.hashed.sha256 === model.data.sha256 ? 'same' : 'changed';
  }

  private async access(model: EncodedModel): Promise<'outside' | 'missing' | undefined> {
    const uri = this.place(model);
    if (!uri) return 'missing';
    if (!this.run && !this.granted.has(String(model.data.file)) && !(await this.isNear(uri))) return 'outside';
    const isOpen = vscode.workspace.textDocuments.some((document) => document.isUntitled && sameUri(document.uri, uri));
    return isOpen || (await statOf(uri)) ? undefined : 'missing';
  }

  private isNear(uri: vscode.Uri, ...more: vscode.Uri[]): Promise<boolean> {
    const workspace = vscode.workspace.workspaceFolders?.map((folder) => folder.uri) ?? [];
    return liesWithin(uri, [...workspace, vscode.Uri.joinPath(this.modelUri, '..'), resource('media'), ...more]);
  }
}
