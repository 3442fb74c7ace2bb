import * as vscode from 'vscode';
import { toFailure } from '../../engine/errors.js';
import type { ViewerMessage, ViewerRequest } from '../../shared/protocol.js';
import { sourceSize } from '../../runner/source.js';
import type { EncodedModel } from '../../shared/encoded.js';
import { inBackground } from '../background/background.js';
import type { Catalog } from '../catalog/catalog.js';
import type { Entry } from '../catalog/entry.js';
import { readModel } from '../catalog/model-files.js';
import type { Sheets } from '../csv/sheets.js';
import { chooseTable } from '../files/choose.js';
import { revealPlace } from '../files/reveal.js';
import { nameOf, sameUri, sourceOf } from '../files/source.js';
import { modelInFile, type ChosenModel } from '../models/chosen.js';
import { exportModelAs } from '../models/export.js';
import { predictWith } from '../models/predict.js';
import { saveImage, saveModelAs } from '../models/save.js';
import { loadView } from '../panel/html.js';
import { packArrays } from '../panel/pack-arrays.js';
import type { Train } from '../training/train.js';
import type { Activities } from '../ui/activities.js';
import { showError } from '../ui/messages.js';
import { DataLink } from './data-link.js';

const TYPING_MS = 300;

interface Parts {
  catalog: Catalog;
  sheets: Sheets;
  activities: Activities;
  train: Train;
}

/** Joins a model file to a webview, and keeps the view true to the file and to its data. */
export class ModelViewer {
  private readonly data: DataLink;
  private readonly run: Entry | undefined;
  private model: EncodedModel | undefined;
  private showing: AbortController = new AbortController();
  private checking: AbortController = new AbortController();
  private picking: AbortController = new AbortController();
  private dataWatcher: vscode.Disposable | undefined;
  private timer: NodeJS.Timeout | undefined;

  constructor(
    private readonly parts: Parts,
    readonly uri: vscode.Uri,
    private readonly view: vscode.WebviewPanel,
  ) {
    this.run = parts.catalog.runAt(uri);
    this.data = new DataLink(uri, this.run);
    const showSoon = (): void => {
      clearTimeout(this.timer);
      this.timer = setTimeout(() => void this.show(), TYPING_MS);
    };
    const listeners = vscode.Disposable.from(
      watchFile(uri, showSoon),
      vscode.workspace.onDidChangeTextDocument(({ document }) => sameUri(document.uri, uri) && showSoon()),
      view.onDidChangeViewState(() => view.active && this.checkData()),
      view.webview.onDidReceiveMessage((request: ViewerRequest) => this.receive(request).catch(showError)),
    );
    view.onDidDispose(() => {
      clearTimeout(this.timer);
      listeners.dispose();
      this.dataWatcher?.dispose();
      for (const work of [this.showing, this.checking, this.picking]) work.abort();
    });
    loadView(view, 'model');
  }

  private async receive(request: ViewerRequest): Promise<unknown> {
    const { parts, data, model, uri } = this;
    if (request.type === 'ready') return this.show();
    if (request.type === 'open-json') return vscode.commands.executeCommand('logitlab.openJson', uri);
    if (!model) return undefined;
    switch (request.type) {
      case 'retrain':
        return parts.train({
          uri: await data.table(model),
          testUri: await data.testFile(model),
          options: { ...model.options, target: model.target },
        });
      case 'allow-data':
      case 'locate-data': {
        const table = await (request.type === 'allow-data'
          ? data.place(model)
          : chooseTable('Locate the Data', 'Choose the table that this model was trained on'));
        if (table) data.grant(model, table);
        return this.checkData();
      }
      case 'pick-row':
        return this.pickRow(model, request.row);
      case 'reveal-column':
        return this.revealColumn(model, request.column);
      case 'save-model':
        return saveModelAs(parts.catalog, this.chosen(model));
      case 'predict':
        return predictWith(parts.activities, this.chosen(model));
      case 'export':
        return exportModelAs(this.chosen(model));
      case 'save-image':
        return saveImage(parts.catalog.homeOf(uri), request.name, request.png);
      case 'copy':
        return vscode.env.clipboard.writeText(request.text);
    }
  }

  private post(message: ViewerMessage, signal: AbortSignal): void {
    if (!signal.aborted) void this.view.webview.postMessage(packArrays(message));
  }

  private async show(): Promise<void> {
    this.showing.abort();
    const { signal } = (this.showing = new AbortController());
    const name = this.run?.label ?? nameOf(this.uri);
    const outcome = await readModel(this.uri).catch(toFailure);
    if (signal.aborted) return;
    this.model = 'json' in outcome ? outcome : undefined;
    if ('json' in outcome) this.post({ type: 'model', name, isRun: Boolean(this.run), json: outcome.json }, signal);
    else this.post({ type: 'unreadable', name, message: outcome.message }, signal);
    await this.checkData();
  }

  private async checkData(): Promise<void> {
    this.checking.abort();
    const { signal } = (this.checking = new AbortController());
    const { model } = this;
    if (!model) return;
    const place = this.data.place(model);
    // A file that changes while it is hashed is checked again by its watcher.
    const state = await this.data.check(model, signal).catch(() => 'unknown' as const);
    if (signal.aborted) return;
    const watcher = place && state !== 'outside' ? watchFile(place, () => void this.checkData()) : undefined;
    this.dataWatcher?.dispose();
    this.dataWatcher = watcher;
    this.post({ type: 'data', state, path: place ? vscode.workspace.asRelativePath(place) : null }, signal);
  }

  private async pickRow(model: EncodedModel, row: number): Promise<void> {
    this.picking.abort();
    const { signal } = (this.picking = new AbortController());
    try {
      const source = await sourceOf(await this.data.table(model), model.options.encoding);
      const bytes = model.json.length + (await sourceSize(source));
      const cells = await inBackground('row', { json: model.json, source, row }, bytes, signal);
      this.post({ type: 'row', row, cells }, signal);
    } catch (error) {
      this.post({ type: 'no-row', message: toFailure(error).message }, signal);
    }
  }

  /** The column is looked for in the file as it is now, where that is small enough for the editor to share. */
  private async revealColumn(model: EncodedModel, name: string): Promise<void> {
    const table = await this.data.table(model).catch(() => undefined);
    if (!table) return;
    const document = await vscode.workspace.openTextDocument(table).then(undefined, () => undefined);
    const head = document && (await this.parts.sheets.of(document))?.head;
    const position = head ? head.names.indexOf(name) - Number(head.start.headerIsShort) : -1;
    const place = { line: head?.start.line ?? 1, column: position < 0 ? undefined : position + 1 };
    const beside = this.view.viewColumn === vscode.ViewColumn.One ? vscode.ViewColumn.Two : vscode.ViewColumn.One;
    await revealPlace(table, place, head?.delimiter, beside);
  }

  private chosen(model: EncodedModel): ChosenModel {
    return modelInFile(this.parts.catalog, this.uri, model, this.data.place(model));
  }
}

function watchFile(uri: vscode.Uri, onChange: () => void): vscode.Disposable {
  // Its own name would be read as a pattern.
  const watcher = vscode.workspace.createFileSystemWatcher(
    new vscode.RelativePattern(vscode.Uri.joinPath(uri, '..'), '*'),
  );
  for (const event of [watcher.onDidCreate, watcher.onDidChange, watcher.onDidDelete]) {
    event((changed) => sameUri(changed, uri) && onChange());
  }
  return watcher;
}
