import { setImmediate } from 'node:timers/promises';
import { DataError } from '../../engine/errors.js';
import { RecordParser } from '../../engine/table/records.js';

const SLICE_LINES = 5000;

/** Finds the lines of a record in one version of a text, where a quoted cell may hold line ends. */
export class RecordFinder {
  /** The lines that start inside a quoted cell. */
  private readonly continuing: Set<number> = new Set();
  private parser: RecordParser;
  private scanned: number = 0;

  constructor(
    private readonly lineAt: (line: number) => string,
    private readonly lineCount: number,
    private readonly delimiter: string,
  ) {
    this.parser = new RecordParser(delimiter);
  }

  /** The first line and the last, counted from 0. The text above is scanned once, a slice at a time. */
  async around(line: number): Promise<[first: number, last: number]> {
    while (this.scanned < this.lineCount && (this.scanned <= line || this.parser.isInQuotes)) {
      this.scan(this.lineAt(this.scanned++));
      if (this.scanned % SLICE_LINES === 0) await setImmediate();
    }
    let [first, last] = [line, line];
    while (this.continuing.has(first)) first--;
    while (last + 1 < this.lineCount && this.continuing.has(last + 1)) last++;
    return [first, last];
  }

  private scan(text: string): void {
    if (!this.parser.isInQuotes && !this.mayOpenQuote(text)) return;
    try {
      this.parser.push(`${text}\n`);
    } catch (error) {
      if (!(error instanceof DataError)) throw error;
      this.parser = new RecordParser(this.delimiter);
    }
    if (this.parser.isInQuotes) this.continuing.add(this.scanned);
  }

  /** A last quote that follows a cell's text closes that cell or is part of it, so most lines need no parsing. */
  private mayOpenQuote(text: string): boolean {
    const at = text.lastIndexOf('"');
    return at === 0 || (at > 0 && [this.delimiter, ' ', '"'].includes(text[at - 1]));
  }
}
