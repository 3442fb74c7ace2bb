import { setImmediate } from 'node:timers/promises';
import * as vscode from 'vscode';
import { columnCard, hintOf } from '../catalog/cards.js';
import type { Catalog } from '../catalog/catalog.js';
import type { LoadedModel } from '../catalog/loaded-model.js';
import { CODE_DOCUMENTS, isOn, lineReader } from '../documents.js';
import { Mentions } from './mentions.js';

const SLICE_LINES = 25;

/** Hovers and inlay hints for the names of the active model's features in source code. */
export class CodeProviders implements vscode.HoverProvider, vscode.InlayHintsProvider {
  readonly onDidChangeInlayHints: vscode.Event<void>;

  constructor(private readonly catalog: Catalog) {
    this.onDidChangeInlayHints = catalog.changed.event;
  }

  register(): vscode.Disposable {
    return vscode.Disposable.from(
      vscode.languages.registerHoverProvider(CODE_DOCUMENTS, this),
      vscode.languages.registerInlayHintsProvider(CODE_DOCUMENTS, this),
    );
  }

  async provideHover(
    document: vscode.TextDocument,
    { line, character }: vscode.Position,
  ): Promise<vscode.Hover | null> {
    const loaded = isOn('hovers', document) && (await this.catalog.tryLoad(this.catalog.active));
    if (!loaded) return null;
    const mention = mentionsIn(document, loaded)
      .on(line)
      .find(({ start, end }) => start <= character && character <= end);
    if (!mention) return null;
    const range = new vscode.Range(line, mention.start, line, mention.end);
    return new vscode.Hover(new vscode.MarkdownString(columnCard(loaded, mention.name)), range);
  }

  async provideInlayHints(
    document: vscode.TextDocument,
    range: vscode.Range,
    token: vscode.CancellationToken,
  ): Promise<vscode.InlayHint[]> {
    const loaded = isOn('inlayHints', document) && (await this.catalog.tryLoad(this.catalog.active));
    if (!loaded) return [];
    const mentions = mentionsIn(document, loaded);
    const hints: vscode.InlayHint[] = [];
    for (let line = range.start.line; line <= range.end.line && !token.isCancellationRequested; line++) {
      for (const { name, end } of mentions.on(line)) {
        const hint = new vscode.InlayHint(new vscode.Position(line, end), hintOf(loaded, name));
        hints.push(Object.assign(hint, { paddingLeft: true }));
      }
      if (line % SLICE_LINES === 0) await setImmediate();
    }
    return hints;
  }
}

function mentionsIn(document: vscode.TextDocument, { vocabulary }: LoadedModel): Mentions {
  const lineAt = lineReader(document);
  return new Mentions({ language: document.languageId, lineCount: document.lineCount, lineAt }, vocabulary);
}
