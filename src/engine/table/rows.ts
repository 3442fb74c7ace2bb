import { count, type Note } from '../notes.js';
import type { TableStart } from './header.js';
import { errorAt, quoted } from './problems.js';
import { readCell } from './readings.js';
import { isBlank, usedWidth } from './records.js';

const TOTAL = /^(grand )?(totals?|sum):?$/i;
const MOST_FOOTER_LINES = 20;

/** Picks the rows of data out of a file's records, and gives each the table's width. */
export class RowFilter {
  /** Lines that are a footer if the file ends after them, and rows if not. */
  private held: { cells: string[]; line: number }[] = [];
  private totalIsData = false;
  private afterBlank = false;
  /** Lines of separators alone since the last row. */
  private emptyRows = 0;
  private readonly skipped = { comments: 0, headers: 0, rules: 0 };
  private readonly firstName: string | undefined;

  /**
   * @param fewestCells A row may lack the cells after these, which are trailing separators.
   * @param keepEmpty Whether a Total row is kept, and a line of separators alone if other rows follow it.
   */
  constructor(
    private readonly start: TableStart,
    private readonly fewestCells: number,
    private readonly keepEmpty: boolean,
    private readonly onRow: (cells: string[], line: number) => void,
  ) {
    this.firstName = start.header?.[0].trim();
  }

  /** Whether a line of the right width with this first cell would now be passed on as it is. */
  takesAsRow(first: string): boolean {
    if (this.held.length > 0 || this.afterBlank || this.emptyRows > 0) return false;
    return first !== '' && first !== this.firstName && !TOTAL.test(first);
  }

  push(cells: string[], line: number): void {
    const { header, width, line: firstLine } = this.start;
    if (line < firstLine || (header && line === firstLine)) return;
    const first = cells[0].trim();
    const followsBlank = this.afterBlank;
    const used = usedWidth(cells);
    this.afterBlank = used === 0;
    if (used === 0) {
      if (this.keepEmpty && cells.length >= width && this.held.length === 0) this.emptyRows++;
    } else if (first.startsWith('#') && cells.length !== width && readCell(first, 'number') === null) {
      this.skipped.comments++;
    } else if (header && line === firstLine + 1 && isRule(cells)) {
      this.skipped.rules++;
    } else if (this.repeatsHeader(cells)) {
      this.skipped.headers++;
    } else if (this.held.length < MOST_FOOTER_LINES && this.mayBeFooter(cells, first, used, followsBlank)) {
      this.held.push({ cells, line });
    } else {
      for (; this.emptyRows > 0; this.emptyRows--) this.accept(Array<string>(width).fill(''), line);
      if (this.held.length > 0) this.releaseHeld();
      this.accept(cells, line);
    }
  }

  /** Complete once the last record is in. */
  get notes(): Note[] {
    const notes: Note[] = [];
    const note = (code: string, amount: number, what: string, where: string): void => {
      if (amount > 0) notes.push({ code, message: `Skipped ${count(amount, what)} ${where}.` });
    };
    const [footer] = this.held;
    note('title-lines', this.start.titles, 'line', `above the table, which starts on line ${this.start.line}`);
    note('comment-lines', this.skipped.comments, 'comment line', 'starting with #');
    note('rule-line', this.skipped.rules, 'line', 'of dashes under the header');
    note('empty-rows', this.emptyRows, 'empty row', 'at the end');
    note('repeated-header', this.skipped.headers, 'line', 'repeating the header');
    if (footer)
      note(
        'footer-lines',
        this.held.length,
        'line',
        `below the table, from line ${footer.line} (${quoted(footer.cells[0])})`,
      );
    return notes;
  }

  private repeatsHeader(cells: string[]): boolean {
    const { header, headerIsShort, width } = this.start;
    if (!header || width === 1) return false;
    const shift = Number(headerIsShort);
    if (cells.length + shift !== width || !cells.every((cell, column) => cell === header[column + shift])) return false;
    // Under a header of numbers, an equal row may be data.
    return cells.some((cell) => readCell(cell.trim(), 'number') === null);
  }

  private mayBeFooter(cells: string[], first: string, used: number, followsBlank: boolean): boolean {
    if (this.start.width === 1 || isBlank(first)) return false;
    if (first.length <= 'grand totals:'.length && TOTAL.test(first)) return !this.totalIsData && !this.keepEmpty;
    const apart = followsBlank || this.held.length > 0;
    const isShort = cells.length < this.fewestCells;
    const isRemark = used === 1 ? isShort || (apart && !this.keepEmpty) : isShort && apart;
    return isRemark && readCell(first, 'number') === null;
  }

  private releaseHeld(): void {
    for (const { cells, line } of this.held.splice(0)) {
      this.totalIsData ||= TOTAL.test(cells[0].trim());
      this.accept(cells, line);
    }
  }

  private accept(cells: string[], line: number): void {
    const { width, header } = this.start;
    if (cells.length !== width) {
      const tooMany = usedWidth(cells) > width;
      if (tooMany || cells.length < this.fewestCells) {
        const expected = tooMany ? width : this.fewestCells;
        throw errorAt(
          'ragged-row',
          { line, column: Math.min(cells.length, expected + 1) },
          `this row has ${count(cells.length, 'cell')}, but ${header ? 'the header has' : 'the others have'} ${expected}. ` +
            (tooMany
              ? 'Put quotes around a cell that holds the separator.'
              : 'Write a missing value as an empty cell.'),
        );
      }
      while (cells.length < width) cells.push('');
      cells.length = width;
    }
    this.onRow(cells, line);
  }
}

/** Dashes under the header, as database clients print them and as a row of units has them. */
function isRule(cells: string[]): boolean {
  return cells.length > 1 && cells.every((cell) => /^[-=\s]*$/.test(cell));
}
