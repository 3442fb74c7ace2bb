import { initParser, type Parser } from 'udsv';
import type { Place } from '../errors.js';
import { count } from '../notes.js';
import { LIMITS } from './limits.js';
import { withoutLineEnd } from './lines.js';
import { errorAt, pastLimit } from './problems.js';
import { Tally } from './tally.js';

/** The reader refuses text that holds it, so it can end a record whose cells hold line ends. */
const END = '\0';
const QUOTED_CELL = /^"[^"]*(?:""[^"]*)*"$/;

/**
 * Turns lines into records of cells. uDSV trusts every row to have the header's width and every quote to close, and
 * reads on into the next row if not. So it is given one checked record at a time.
 *
 * Tab-separated files are often written with no quoting at all. There a quote is an ordinary character if it cannot
 * enclose a cell, or if it would join lines that are each a whole row.
 */
export class RecordParser {
  /** The line on which the latest record starts. */
  line = 0;
  /** The lines whose quotes were taken as ordinary characters. */
  readonly unquoted = new Tally();
  private linesSeen = 0;
  private readonly exact: Parser;
  private readonly trimming: Parser;
  /** The lines so far of a record whose quote is still open. */
  private open = '';
  /** Where in the record the open quote is. */
  private quoteStart = 0;
  private padded = false;
  /** Whether the file has shown that its writer quotes cells. */
  private quotesCells = false;
  private latestWidth = 0;

  /** @param width The cells in a row. Until that is known, each record is held against the one before. */
  constructor(
    private readonly delimiter: string,
    private readonly onRecord: (cells: string[], line: number) => void,
    private readonly width?: number,
  ) {
    // With no columns in its schema, uDSV returns as many cells as there are.
    const schema = { col: delimiter, row: END, encl: '"', esc: '"', skip: 0, cols: [] };
    this.exact = initParser({ ...schema, trim: false });
    this.trimming = initParser({ ...schema, trim: true });
  }

  push(line: string): void {
    this.linesSeen++;
    if (!this.open) {
      this.line = this.linesSeen;
      this.padded = false;
    }
    const quotes = this.open || line.includes('"') ? this.followQuotes(line) : 'closed';
    const text = this.open + line;
    if (text.length > LIMITS.lineLength) throw pastLimit('lineLength', { line: this.line });
    if (quotes === 'closed') this.close(text);
    else if (quotes === 'broken') {
      if (this.delimiter === '\t' && !this.open) this.readUnquoted(text);
      else this.giveUpQuote(text, 'is not closed at its end. Write a quote inside a cell twice ("").');
    } else if (text.length - this.quoteStart > LIMITS.cellLength) {
      this.giveUpQuote(text, `is not closed within ${count(LIMITS.cellLength, 'character')}, the limit of a cell.`);
    } else this.open = text;
  }

  /** Passes over a line that the `Scanner` has read, and returns its number. */
  skip(): number {
    return (this.line = ++this.linesSeen);
  }

  get isInQuotes(): boolean {
    return this.open !== '';
  }

  end(): void {
    while (this.open) this.giveUpQuote(this.open, 'is never closed.');
  }

  private close(text: string): void {
    const isSeveralLines = this.open !== '';
    const cells = this.split(withoutLineEnd(text));
    if (this.delimiter === '\t' && text.includes('"')) {
      const width = this.width ?? this.latestWidth;
      const joins = isSeveralLines || cells.length < width;
      if (joins && this.unquotedWidth(text) === width) return this.readUnquoted(text);
      this.quotesCells ||=
        isSeveralLines || (this.line === 1 && tabbedCells(text).every((cell) => QUOTED_CELL.test(cell)));
    }
    this.open = '';
    this.emit(cells);
  }

  private giveUpQuote(text: string, problem: string): void {
    if (this.unquotedWidth(text) === undefined) this.failAtQuote(text, problem);
    this.readUnquoted(text);
  }

  /** The cells that each of these lines has without quoting, if they may be such rows. */
  private unquotedWidth(text: string): number | undefined {
    if (this.delimiter !== '\t' || this.quotesCells) return undefined;
    const [width, ...others] = linesOf(text)
      .filter((line) => !isBlank(line))
      .map((line) => tabbedCells(line).length);
    return width > 1 && others.every((other) => other === width) ? width : undefined;
  }

  /** Takes the first of these lines as a record, and reads the others anew. */
  private readUnquoted(text: string): void {
    const [first, ...others] = linesOf(text);
    this.open = '';
    this.linesSeen = this.line;
    this.unquoted.add(this.line);
    // A cell in quotes means the same whatever else its line holds.
    this.emit(tabbedCells(first).map((cell) => (QUOTED_CELL.test(cell) ? this.split(cell)[0] : cell)));
    for (const line of others) this.push(line);
  }

  private emit(cells: string[]): void {
    if (cells.length > 1) this.latestWidth = cells.length;
    this.onRecord(cells, this.line);
  }

  private split(record: string): string[] {
    // Spaces also align columns, so a run of them is one separator.
    const text = this.delimiter === ' ' ? record.trim().replace(/("[^"]*")|[ \t]+/g, (_, cell) => cell ?? ' ') : record;
    if (text.length > LIMITS.columns && text.split(this.delimiter, LIMITS.columns + 1).length > LIMITS.columns) {
      throw pastLimit('columns', { line: this.line });
    }
    const [cells = ['', '']] = (this.padded ? this.trimming : this.exact).stringArrs<string[]>(
      text + this.delimiter + END,
    );
    cells.pop();
    return cells;
  }

  private followQuotes(line: string): 'open' | 'closed' | 'broken' {
    let inside = this.open !== '';
    for (let at = line.indexOf('"'); at >= 0; at = line.indexOf('"', at + 1)) {
      if (!inside) {
        // A quote in the middle of a cell, as in 5'10", is an ordinary character.
        inside = this.isAtEdge(line, at, -1);
        if (inside) this.quoteStart = this.open.length + at;
      } else if (line[at + 1] === '"') at++;
      else if (this.isAtEdge(line, at, 1)) inside = false;
      else return 'broken';
    }
    return inside ? 'open' : 'closed';
  }

  /** Whether only spaces lie between a quote and the edge of its cell in the given direction. */
  private isAtEdge(line: string, quote: number, step: 1 | -1): boolean {
    let at = quote + step;
    while (line[at] === ' ' && this.delimiter !== ' ') at += step;
    const next = line[at];
    const atEdge = next === this.delimiter || next === undefined || next === '\n' || next === '\r';
    if (atEdge && at !== quote + step) this.padded = true;
    return atEdge || (at === 0 && next === '\ufeff');
  }

  private failAtQuote(text: string, problem: string): never {
    const place: Place = { line: this.line, column: this.split(`${text.slice(0, this.quoteStart)}x`).length };
    this.open = '';
    throw errorAt('unclosed-quote', place, `the quote that opens this cell ${problem}`);
  }
}

function linesOf(text: string): string[] {
  return text.split(/(?<=\n|\r(?!\n))/);
}

function tabbedCells(line: string): string[] {
  return withoutLineEnd(line).split('\t', LIMITS.columns + 1);
}

export function isBlank(cell: string): boolean {
  return cell.trim() === '';
}

/** The number of cells up to the last one that is not blank. */
export function usedWidth(cells: readonly string[]): number {
  return cells.findLastIndex((cell) => !isBlank(cell)) + 1;
}

/** Dashes under the header, as database clients print them and as a row of units has them. */
export function isRule(cells: string[]): boolean {
  return cells.length > 1 && cells.every((cell) => /^[-=\s]*$/.test(cell));
}
