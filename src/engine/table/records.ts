import { initParser, type Parser } from 'udsv';
import type { Place } from '../errors.js';
import { count } from '../notes.js';
import { LIMITS } from './limits.js';
import { withoutLineEnd } from './lines.js';
import { errorAt, pastLimit } from './problems.js';

/** The reader refuses text that holds it, so it can end a record whose cells hold line ends. */
const END = '\0';

/**
 * Turns lines into records of cells. uDSV trusts every row to have the header's width and every quote to close, and
 * reads on into the next row if not. So it is given one checked record at a time.
 */
export class RecordParser {
  /** The line on which the latest record starts. */
  line = 0;
  private linesSeen = 0;
  private readonly exact: Parser;
  private readonly trimming: Parser;
  /** The lines so far of a record whose quote is still open. */
  private open = '';
  /** Where in the record the open quote is. */
  private quoteStart = 0;
  private padded = false;

  constructor(private readonly delimiter: string) {
    // With no columns in its schema, uDSV returns as many cells as there are.
    const schema = { col: delimiter, row: END, encl: '"', esc: '"', skip: 0, cols: [] };
    this.exact = initParser({ ...schema, trim: false });
    this.trimming = initParser({ ...schema, trim: true });
  }

  /** The record that this line completes, or null inside a quoted cell. */
  push(line: string): string[] | null {
    this.linesSeen++;
    if (!this.open) {
      this.line = this.linesSeen;
      this.padded = false;
    }
    const quotes = this.open || line.includes('"') ? this.followQuotes(line) : 'closed';
    const text = this.open + line;
    if (quotes === 'broken') {
      // Tab-separated files are often written with no quoting at all.
      if (this.delimiter === '\t' && !this.open) return withoutLineEnd(line).split('\t', LIMITS.columns + 1);
      this.failAtQuote(text, 'is not closed at its end. Write a quote inside a cell twice ("").');
    }
    this.open = quotes === 'open' ? text : '';
    if (text.length > LIMITS.lineLength) throw pastLimit('lineLength', { line: this.line });
    if (quotes === 'closed') return this.split(withoutLineEnd(text));
    if (text.length - this.quoteStart > LIMITS.cellLength) {
      this.failAtQuote(text, `is not closed within ${count(LIMITS.cellLength, 'character')}, the limit of a cell.`);
    }
    return null;
  }

  /** Passes over a line that the `Scanner` has read, and returns its number. */
  skip(): number {
    return (this.line = ++this.linesSeen);
  }

  get isInQuotes(): boolean {
    return this.open !== '';
  }

  end(): void {
    if (this.open) this.failAtQuote(this.open, 'is never closed.');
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

export function isBlank(cell: string): boolean {
  return cell.trim() === '';
}

/** The number of cells up to the last one that is not blank. */
export function usedWidth(cells: readonly string[]): number {
  return cells.findLastIndex((cell) => !isBlank(cell)) + 1;
}
