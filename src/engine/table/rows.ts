import { count, type Note } from '../notes.js';
import type { TableStart } from './header.js';
import { errorAt } from './problems.js';
import { readCell } from './readings.js';
import { isBlank, isRule, usedWidth } from './records.js';
import { Tally } from './tally.js';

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
  private readonly skipped = { comments: new Tally(), headers: new Tally(), rules: new Tally() };
  private readonly firstName: string | undefined;
  /** The line on which the header's last row starts, or the one before the first row of data. */
  private readonly headerEnd: number;
  /** The rows of units or questions that may yet follow a repeated header. */
  private descriptionsDue: string[][] = [];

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
    this.headerEnd = start.descriptions.at(-1)?.line ?? (start.header ? start.line : start.line - 1);
  }

  /** Whether a line of the right width with this first cell would now be passed on as it is. */
  takesAsRow(first: string): boolean {
    if (this.held.length > 0 || this.afterBlank || this.emptyRows > 0 || this.descriptionsDue.length > 0) return false;
    return first !== '' && first !== this.firstName && !TOTAL.test(first);
  }

  push(cells: string[], line: number): void {
    const { header, width, descriptions } = this.start;
    if (line <= this.headerEnd) return;
    const due = this.descriptionsDue.shift();
    const first = cells[0].trim();
    const followsBlank = this.afterBlank;
    const used = usedWidth(cells);
    this.afterBlank = used === 0;
    if (used === 0) {
      if (this.keepEmpty && cells.length >= width && this.held.length === 0) this.emptyRows++;
    } else if (first.startsWith('#') && cells.length !== width && readCell(first, 'number') === null) {
      this.skipped.comments.add(line);
    } else if (header && line === this.headerEnd + 1 && isRule(cells)) {
      this.skipped.rules.add(line);
    } else if (this.repeatsHeader(cells)) {
      this.skipped.headers.add(line);
      this.descriptionsDue = descriptions.map((record) => record.cells);
    } else if (due?.length === cells.length && due.every((cell, column) => cell === cells[column])) {
      this.skipped.headers.add(line);
    } else if (this.held.length < MOST_FOOTER_LINES && this.mayBeFooter(cells, first, used, followsBlank)) {
      this.held.push({ cells, line });
    } else {
      for (; this.emptyRows > 0; this.emptyRows--) this.accept(Array<string>(width).fill(''), line);
      if (this.held.length > 0) this.releaseHeld();
      this.accept(cells, line);
    }
  }

  /** Complete once the last record is in. They are saved and shared, so they never quote a cell. */
  get notes(): Note[] {
    const notes: Note[] = [];
    const note = (code: string, amount: number, what: string, where: string): void => {
      if (amount > 0) notes.push({ code, message: `Skipped ${count(amount, what)} ${where}.` });
    };
    const { titles, line, descriptions } = this.start;
    const { comments, rules, headers } = this.skipped;
    const [extra, footer] = [Tally.of(descriptions), Tally.of(this.held)];
    const cure = 'To read every row under the names as data, use --header-rows 1';
    note('title-lines', titles, 'line', `above the table, which starts on line ${line}`);
    note('header-rows', extra.amount, 'row', `of units or questions under the header, ${extra.place}. ${cure}`);
    note('comment-lines', comments.amount, 'comment line', `starting with #, ${comments.place}`);
    note('rule-line', rules.amount, 'line', `of dashes under the header, ${rules.place}`);
    note('empty-rows', this.emptyRows, 'empty row', 'at the end');
    note('repeated-header', headers.amount, 'line', `repeating the header, ${headers.place}`);
    note('footer-lines', footer.amount, 'line', `below the table, ${footer.place}`);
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
