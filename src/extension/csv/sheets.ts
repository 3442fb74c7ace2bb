import * as vscode from 'vscode';
import { DataError } from '../../engine/errors.js';
import { inBackground } from '../background/background.js';
import type { Catalog } from '../catalog/catalog.js';
import type { LoadedModel } from '../catalog/loaded-model.js';
import { lineReader } from '../documents.js';
import { cellSpans } from '../files/cell-spans.js';
import type { Head, HeadRequest } from './head.js';
import { RecordFinder } from './record-finder.js';

const HEAD = { lines: 200, fewestLines: 8, characters: 1 << 20 };

/** One version of a table's document, and the model that speaks about it. */
export class Sheet {
  private readonly finder: RecordFinder;

  constructor(
    private readonly document: vscode.TextDocument,
    readonly request: HeadRequest,
    readonly head: Head,
    readonly loaded: LoadedModel | undefined,
  ) {
    this.finder = new RecordFinder(lineReader(document), document.lineCount, head.delimiter, head.start.width);
  }

  /** The header's line, or the first row's where there is none, counted from 0. */
  get firstLine(): number {
    return this.head.start.line - 1;
  }

  async recordAt(line: number): Promise<vscode.Range> {
    const [first, last] = await this.finder.around(line);
    return this.document.validateRange(new vscode.Range(first, 0, last, Number.MAX_SAFE_INTEGER));
  }

  /** The cells that start within `characters` of a record's start, as offsets into the document, by column. */
  cellsOf(record: vscode.Range, characters: number = Infinity): { name: string; start: number; end: number }[] {
    const { delimiter, start, names } = this.head;
    const shift = Number(start.headerIsShort && record.start.line === this.firstLine);
    const offset = this.document.offsetAt(record.start);
    return cellSpans(this.document.getText(record).slice(0, characters), delimiter)
      .slice(0, names.length - shift)
      .map(([from, to], position) => ({ name: names[position + shift], start: offset + from, end: offset + to }));
  }
}

/** Keeps each open table's sheet until the document or the models change. */
export class Sheets {
  private known: WeakMap<vscode.TextDocument, { version: number; sheet: Promise<Sheet | undefined> }> = new WeakMap();

  constructor(private readonly catalog: Catalog) {
    catalog.changed.event(() => (this.known = new WeakMap()));
  }

  async of(document: vscode.TextDocument): Promise<Sheet | undefined> {
    await this.catalog.settled();
    const { version } = document;
    if (this.known.get(document)?.version !== version)
      this.known.set(document, { version, sheet: this.read(document) });
    return this.known.get(document)!.sheet;
  }

  /** A model that was trained on the file comes first. Failing that, the active one, if the file has its columns. */
  private async read(document: vscode.TextDocument): Promise<Sheet | undefined> {
    const { catalog } = this;
    const lines = firstLines(document);
    const own = catalog.active && catalog.trainedOn(document.uri);
    const loaded = await catalog.tryLoad(own ?? catalog.active);
    const { delimiter, header, headerRows } = (own && loaded?.model.options) ?? {};
    const request = { lines, given: { delimiter, header, headerRows } };
    const head = loaded && (await this.headOf(request, loaded));
    if (head && (own || head.complete)) return new Sheet(document, request, head, loaded);
    const plain = await this.headOf(request);
    return plain && new Sheet(document, request, plain, undefined);
  }

  private async headOf(request: HeadRequest, loaded?: LoadedModel): Promise<Head | undefined> {
    try {
      const input = { ...request, json: loaded?.json };
      return (await inBackground('head', input, sizeOf(request, loaded))) ?? undefined;
    } catch (error) {
      if (error instanceof DataError) return undefined;
      throw error;
    }
  }
}

export function sizeOf({ lines }: HeadRequest, loaded?: LoadedModel): number {
  return lines.reduce((sum, line) => sum + line.length, loaded?.json.length ?? 0);
}

function firstLines(document: vscode.TextDocument): string[] {
  const lines: string[] = [];
  for (let characters = 0; lines.length < Math.min(document.lineCount, HEAD.lines);) {
    if (characters >= HEAD.characters && lines.length >= HEAD.fewestLines) break;
    lines.push(`${document.lineAt(lines.length).text}\n`);
    characters += lines.at(-1)!.length;
  }
  return lines;
}
