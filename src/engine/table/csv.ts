import { DataError } from '../errors.js';
import { count, listNames, type Note } from '../notes.js';
import { Repairs, typedColumns } from './columns.js';
import { Conventions } from './conventions.js';
import { detectDelimiter, sampleRecords } from './delimiter.js';
import { descriptionLinesOf, findStart, type TableStart } from './header.js';
import { withoutLineEnd } from './lines.js';
import { allColumns, matchingColumns, namesByPosition, namesOf, positionalName, type Wanted } from './names.js';
import type { Batch, FormatReader, ReadRequest } from './reader.js';
import { RecordParser, usedWidth } from './records.js';
import { RowFilter } from './rows.js';
import { Scanner } from './scanner.js';
import { CellStore } from './store.js';
import type { Layout } from './table.js';
import { csvLine, isPlainLine, outputDelimiter } from './write.js';

export class CsvReader implements FormatReader {
  readonly limit = 'cells';
  private readonly delimiter: string;
  private readonly start: TableStart;
  private readonly header: string[];
  private readonly wanted: Wanted[];
  /** The columns that the first rows show to be real. Later ones may be trailing separators. */
  private readonly usedWidth: number;
  private readonly nameNotes: Note[];
  private readonly records: RecordParser;
  private readonly scanner = Scanner.get();
  private readonly rows: RowFilter;
  private readonly conventions: Conventions;
  private readonly repairs = new Repairs();
  private store?: CellStore;
  private kept: string[] = [];

  constructor(
    head: string[],
    private readonly request: ReadRequest,
  ) {
    const { options, like, keepRows = false } = request;
    this.delimiter = options.delimiter ?? detectDelimiter(head);
    this.start = findStart(firstRecords(head, this.delimiter), options.header, like, options.headerRows);
    const { header, body, width } = this.start;
    this.usedWidth = Math.min(width, Math.max(...[header ?? [], ...body].map(usedWidth)));
    const { names, notes } = CsvReader.nameColumns(this.start, this.usedWidth, request);
    this.nameNotes = notes;
    this.header = header ?? Array.from({ length: width }, (_, position) => names[position] ?? '');
    this.wanted = like ? matchingColumns(names, like, options) : allColumns(names, options);
    this.records = new RecordParser(this.delimiter, (cells, line) => this.rows.push(cells, line), width);
    this.conventions = new Conventions(options, this.delimiter);
    this.rows = new RowFilter(this.start, this.usedWidth, keepRows, (cells, line) => {
      (this.store ??= new CellStore(this.wanted)).add(cells, line);
      if (keepRows) this.kept.push(csvLine(cells, outputDelimiter(this.delimiter)));
    });
  }

  get pendingValues(): number {
    return (this.store?.rowCount ?? 0) * this.start.width;
  }

  push(line: string): void {
    if (!this.addsPlain(line)) this.records.push(line);
  }

  end(): void {
    this.records.end();
  }

  take(): Batch {
    const { store = new CellStore(this.wanted), kept } = this;
    this.store = undefined;
    this.kept = [];
    const isEmpty = (column: number): boolean => {
      const words = store.words[column];
      return words?.texts[0] === '' && words.counts[0] === store.rowCount;
    };
    let width = this.wanted.length;
    while (!this.request.like && width > this.usedWidth && isEmpty(width - 1)) width--;
    const columns = typedColumns(store, this.conventions, this.repairs).slice(0, width);
    return {
      table: {
        rowCount: store.rowCount,
        columns,
        layout: this.layout,
        notes: [
          ...this.nameNotes,
          ...this.rows.notes,
          ...this.quoteNotes,
          ...this.repairs.notes,
          ...this.conventions.notes,
        ],
      },
      header: this.header,
      rows: kept,
    };
  }

  private get layout(): Layout {
    const { header, line } = this.start;
    return {
      format: 'csv',
      delimiter: this.delimiter,
      header: header !== null,
      firstLine: line,
      ...descriptionLinesOf(this.start),
      ...(this.records.unquoted.amount > 0 && { unquoted: true }),
      ...this.request.decoding,
      ...this.conventions.summary,
    };
  }

  private get quoteNotes(): Note[] {
    const { amount, place } = this.records.unquoted;
    const message = `Read quotes as ordinary characters in ${count(amount, 'row')}, ${place}.`;
    return amount > 0 ? [{ code: 'unquoted', message }] : [];
  }

  /** The quick way. False leaves the line to be read in full. */
  private addsPlain(line: string): boolean {
    const { store, records, scanner, request } = this;
    if (!store || records.isInQuotes) return false;
    const text = withoutLineEnd(line);
    if (request.keepRows && !isPlainLine(text, this.delimiter)) return false;
    if (!scanner.readLine(text, this.delimiter, this.start.width)) return false;
    if (!this.rows.takesAsRow(scanner.cell(0).trim())) return false;
    if (request.keepRows) this.kept.push(text);
    store.addScanned(records.skip());
    return true;
  }

  static nameColumns(start: TableStart, used: number, request: ReadRequest): { names: string[]; notes: Note[] } {
    const { header, body, width } = start;
    const { like, options } = request;
    if (header) {
      const isIndex = like
        ? !like.allNames.includes(positionalName(0))
        : new Set(body.map(([cell]) => cell)).size === body.length;
      return namesOf(header, isIndex);
    }
    if (like?.header && options.header === undefined) {
      throw new DataError(
        'missing-column',
        `The file has no header, so the ${like.inputs.length === 1 ? 'column' : 'columns'} ${listNames(like.inputs.map(({ name }) => name))} cannot be found by name. ` +
          'Add one, or use --no-header to match the columns by position.',
      );
    }
    if (like) return { names: namesByPosition(like, width, used), notes: [] };
    const message =
      'The first row looks like data, so the columns are named column1, column2, … If it holds their names, use --header.';
    return {
      names: Array.from({ length: width }, (_, position) => positionalName(position)),
      notes: options.header === undefined ? [{ code: 'no-header', message }] : [],
    };
  }
}

function firstRecords(head: string[], delimiter: string): ReturnType<typeof sampleRecords> {
  const records = sampleRecords(head, delimiter);
  if (records.length > 0 && records.every(({ cells }) => cells.length > 0)) return records;
  // Parsing again gives the reason why a record has no cells, or why there is none.
  const parser = new RecordParser(delimiter, () => {});
  for (const line of head) parser.push(line);
  parser.end();
  throw new DataError('empty-file', 'The file is empty: it holds only separators.');
}
