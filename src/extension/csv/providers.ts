import * as vscode from 'vscode';
import { inBackground } from '../background/background.js';
import type { Catalog } from '../catalog/catalog.js';
import { columnCard, rowCard } from '../catalog/cards.js';
import { isOn, TABLE_DOCUMENTS } from '../documents.js';
import { withoutIcons } from '../ui/plain-text.js';
import { sizeOf, type Sheet, type Sheets } from './sheets.js';

/** Hovers on a table's header and rows, and the lenses above its header. */
export class TableProviders implements vscode.HoverProvider, vscode.CodeLensProvider {
  readonly onDidChangeCodeLenses: vscode.Event<void>;

  constructor(
    private readonly sheets: Sheets,
    private readonly catalog: Catalog,
  ) {
    this.onDidChangeCodeLenses = catalog.changed.event;
  }

  register(): vscode.Disposable {
    return vscode.Disposable.from(
      vscode.languages.registerHoverProvider(TABLE_DOCUMENTS, this),
      vscode.languages.registerCodeLensProvider(TABLE_DOCUMENTS, this),
    );
  }

  async provideHover(
    document: vscode.TextDocument,
    position: vscode.Position,
    token: vscode.CancellationToken,
  ): Promise<vscode.Hover | undefined> {
    const sheet = isOn('hovers', document) ? await this.sheets.of(document) : undefined;
    if (!sheet?.loaded || position.line < sheet.firstLine) return undefined;
    const { loaded, head, request } = sheet;
    const record = await sheet.recordAt(position.line);
    if (head.start.header && record.start.line === sheet.firstLine)
      return headerHover(document, sheet, record, position);
    if (token.isCancellationRequested) return undefined;
    const leaving = new AbortController();
    token.onCancellationRequested(() => leaving.abort());
    const lines = document.getText(record).split(/(?<=\n)/);
    const input = { ...request, json: loaded.json, record: lines, line: record.start.line + 1 };
    const answer = await inBackground('explain', input, sizeOf(request, loaded), leaving.signal).catch(() => null);
    return answer ? new vscode.Hover(new vscode.MarkdownString(rowCard(loaded, answer)), record) : undefined;
  }

  async provideCodeLenses(document: vscode.TextDocument): Promise<vscode.CodeLens[]> {
    const sheet = isOn('codeLens', document) ? await this.sheets.of(document) : undefined;
    if (!sheet || sheet.head.start.width < 2) return [];
    const lens = (title: string, command: string, argument: vscode.Uri): vscode.CodeLens =>
      new vscode.CodeLens(new vscode.Range(sheet.firstLine, 0, sheet.firstLine, 0), {
        title,
        command,
        arguments: [argument],
      });
    const train = lens('$(graph-line) Train a model…', 'logitlab.train', document.uri);
    const entry = sheet.loaded?.entry ?? this.catalog.trainedOn(document.uri);
    if (!entry) return [train];
    return [train, lens(`Open ${withoutIcons(entry.label)}`, 'logitlab.openModel', entry.uri)];
  }
}

function headerHover(
  document: vscode.TextDocument,
  sheet: Sheet,
  header: vscode.Range,
  position: vscode.Position,
): vscode.Hover | undefined {
  const offset = document.offsetAt(position);
  const cell = sheet.cellsOf(header).find(({ start, end }) => start <= offset && offset <= end);
  if (!cell) return undefined;
  const range = new vscode.Range(document.positionAt(cell.start), document.positionAt(cell.end));
  return new vscode.Hover(new vscode.MarkdownString(columnCard(sheet.loaded!, cell.name)), range);
}
