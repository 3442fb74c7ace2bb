import { setImmediate } from 'node:timers/promises';
import { DataError } from '../../engine/errors.js';
import { RecordParser } from '../../engine/table/records.js';

const SLICE_LINES = 5000;

/** Finds the lines of a record in one version of a text, where a quoted cell may hold line ends. */
export class RecordFinder {
  /** The lines that start inside a quoted cell. */
  private readonly continuing: Set<number> = new Set();
  private readonly parser: RecordParser;
  private scanned: number = 0;

  constructor(
    private readonly lineAt: (line: number) => string,
    private readonly lineCount: number,
    private readonly delimiter: string,
    width?: number,
  ) {
    this.parser = new RecordParser(
      delimiter,
      (cells, line) => this.mark(line, cells.join().split('\n').length - 1),
      width,
    );
  }

  /** The first line and the last, counted from 0. The text above is scanned once, a slice at a time. */
  async around(line: number): Promise<[first: number, last: number]> {
    while (this.scanned < this.lineCount && (this.scanned <= line || this.parser.isInQuotes)) {
      this.scan(this.lineAt(this.scanned++));
      if (this.scanned % SLICE_LINES === 0) await setImmediate();
    }
    let [first, last] = [line, line];
    while (this.continuing.has(first)) first--;
    while (this.continuing.has(last + 1)) last++;
    return [first, last];
  }

  private scan(text: string): void {
    const { parser, scanned } = this;
    try {
      // The first line may show that the file quotes its cells.
      if (scanned === 1 || parser.isInQuotes || this.mayOpenQuote(text)) parser.push(`${text}\n`);
      else parser.skip();
      if (scanned === this.lineCount) parser.end();
    } catch (error) {
      if (!(error instanceof DataError)) throw error;
      this.mark(parser.line, scanned - parser.line);
    }
  }

  private mark(from: number, lines: number): void {
    for (let line = from; line < from + lines; line++) this.continuing.add(line);
  }

  /** A last quote that follows a cell's text closes that cell or is part of it, so most lines need no parsing. */
  private mayOpenQuote(text: string): boolean {
    const at = text.lastIndexOf('"');
    return at === 0 || (at > 0 && [this.delimiter, ' ', '"'].includes(text[at - 1]));
  }
}
