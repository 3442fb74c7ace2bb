import { setImmediate } from 'node:timers/promises';
import * as vscode from 'vscode';
import type { Catalog } from '../catalog/catalog.js';
import { isOn, isTable } from '../documents.js';
import type { Sheet, Sheets } from './sheets.js';

/** Lines above and below the view that are dimmed too, so that scrolling does not flicker. */
const SPARE_LINES = 60;
/** The editor draws no more of a line than this. */
const DRAWN_CHARACTERS = 10_000;
const MOST_RANGES = 5000;
const DELAY_MS = 40;

/** Dims the cells of the columns whose weights are all zero, in the visible part of each table. */
export class Dimming {
  private readonly style: vscode.TextEditorDecorationType = vscode.window.createTextEditorDecorationType({
    opacity: '0.4',
    rangeBehavior: vscode.DecorationRangeBehavior.ClosedClosed,
  });
  private readonly listeners: vscode.Disposable;
  private timer: NodeJS.Timeout | undefined;

  constructor(
    private readonly sheets: Sheets,
    catalog: Catalog,
  ) {
    const ifTable = (document: vscode.TextDocument): unknown => isTable(document) && this.schedule();
    this.listeners = vscode.Disposable.from(
      catalog.changed.event(() => this.schedule()),
      vscode.window.onDidChangeVisibleTextEditors(() => this.schedule()),
      vscode.window.onDidChangeTextEditorVisibleRanges(({ textEditor }) => ifTable(textEditor.document)),
      vscode.workspace.onDidChangeTextDocument(({ document }) => ifTable(document)),
    );
    this.schedule();
  }

  dispose(): void {
    clearTimeout(this.timer);
    this.listeners.dispose();
    this.style.dispose();
  }

  private schedule(): void {
    this.timer ??= setTimeout(() => {
      this.timer = undefined;
      for (const editor of vscode.window.visibleTextEditors) if (isTable(editor.document)) void this.update(editor);
    }, DELAY_MS);
  }

  private async update(editor: vscode.TextEditor): Promise<void> {
    const { document, visibleRanges } = editor;
    const { version } = document;
    const sheet = isOn('dimDroppedColumns', document) ? await this.sheets.of(document) : undefined;
    const ranges = sheet && visibleRanges.length > 0 ? await droppedCells(document, sheet, visibleRanges) : [];
    if (document.version === version) editor.setDecorations(this.style, ranges);
  }
}

async function droppedCells(
  document: vscode.TextDocument,
  sheet: Sheet,
  visible: readonly vscode.Range[],
): Promise<vscode.Range[]> {
  const { loaded } = sheet;
  if (!loaded?.dropsColumns) return [];
  const spans: { start: number; end: number }[] = [];
  const [top, bottom] = [visible[0].start.line, visible.at(-1)!.end.line];
  // What is in view comes first, in case the limit is reached.
  for (const [from, to] of [
    [top, bottom + SPARE_LINES],
    [top - SPARE_LINES, top - 1],
  ]) {
    let line = Math.max(from, sheet.firstLine);
    while (line <= Math.min(to, document.lineCount - 1) && spans.length < MOST_RANGES) {
      const record = await sheet.recordAt(line);
      line = Math.max(line, record.end.line) + 1;
      let run: (typeof spans)[number] | undefined;
      for (const cell of sheet.cellsOf(record, DRAWN_CHARACTERS)) {
        if (!loaded.isDropped(cell.name)) run = undefined;
        else if (run) run.end = cell.end;
        else spans.push((run = cell));
      }
      if (line % 10 === 0) await setImmediate();
    }
  }
  return spans.map(({ start, end }) => new vscode.Range(document.positionAt(start), document.positionAt(end)));
}
