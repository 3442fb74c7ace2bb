// Reads a table whose cells come with types. Its text cells follow the rules of a CSV file's.
import { DataError } from '../errors.js';
import type { Note } from '../notes.js';
import { Repairs, typedColumns } from './columns.js';
import { Conventions } from './conventions.js';
import { allColumns, matchingColumns } from './names.js';
import type { Batch, ReadRequest, TableSource } from './reader.js';
import type { Layout } from './table.js';
import { ValueStore } from './value-store.js';
import { cellAt, lengthOf, spell, type Page } from './values.js';
import { csvLine } from './write.js';

export type Pages = AsyncIterable<Page> | Iterable<Page>;

/** What a format with typed cells has to give. */
export interface TypedTable {
  /** As a CSV file of the table would have it. */
  header: string[];
  /** Distinct and not blank. */
  names: string[];
  rowCount: number;
  layout?: Partial<Layout>;
  notes: Note[];
  /** A column's cells, in pieces of any length. */
  pages(position: number): Pages;
  /** Says where a cell is, for a message. Both count from 0. */
  placeOf(row: number, position: number): string;
}

export function typedSource(table: TypedTable): TableSource {
  return {
    async *batches(request, batchValues) {
      try {
        yield* batchesOf(table, request, batchValues);
      } catch (error) {
        throw placed(error, table);
      }
    },
  };
}

async function* batchesOf(table: TypedTable, request: ReadRequest, batchValues: number): AsyncGenerator<Batch> {
  const { header, names, rowCount } = table;
  const { options, like, keepRows } = request;
  const wanted = like ? matchingColumns(names, like, options) : allColumns(names, options);
  const positions = new Set([...wanted.map(({ position }) => position), ...(keepRows ? names.keys() : [])]);
  const cursors = [...positions].map((position) => new Cursor(position, table.pages(position)));
  const conventions = new Conventions(options, ',');
  const repairs = new Repairs();
  const batchRows = Math.ceil(batchValues / Math.max(1, cursors.length));
  let done = 0;
  do {
    const rows = Math.min(batchRows, rowCount - done);
    const store = new ValueStore(wanted, rows, done + 1);
    const kept = Array.from({ length: keepRows ? rows : 0 }, () => Array<string>(names.length));
    for (const [column, cursor] of cursors.entries()) {
      let row = 0;
      for await (const page of cursor.take(rows, done + rows === rowCount)) {
        if (column < wanted.length) store.addPage(page);
        for (let at = 0; keepRows && at < lengthOf(page); at++) kept[row++][cursor.position] = spell(cellAt(page, at));
      }
      if (column < wanted.length) store.endColumn();
    }
    const columns = typedColumns(store, conventions, repairs);
    yield {
      table: {
        rowCount: rows,
        columns,
        layout: {
          format: 'typed',
          delimiter: ',',
          header: true,
          firstLine: 1,
          ...conventions.summary,
          ...table.layout,
        },
        notes: [...table.notes, ...repairs.notes, ...conventions.notes],
      },
      header,
      rows: kept.map((cells) => csvLine(cells)),
    };
    done += rows;
  } while (done < rowCount);
}

/** There are no lines to go to, so the table words the place of an error. */
function placed(error: unknown, table: TypedTable): unknown {
  if (!(error instanceof DataError && error.place)) return error;
  const { line, column = 1 } = error.place;
  const problem = error.message.slice(error.message.indexOf(':'));
  return new DataError(error.code, table.placeOf(line - 1, column - 1) + problem);
}

/** Hands out a column's cells in order, and holds one page of them. */
class Cursor {
  private readonly pages: AsyncGenerator<Page>;
  private page: Page = { cells: [] };
  private used = 0;

  constructor(
    readonly position: number,
    pages: Pages,
  ) {
    this.pages = (async function* () {
      yield* pages;
    })();
  }

  /** After the last cells, it lets go of its page. */
  async *take(amount: number, isLast: boolean): AsyncGenerator<Page> {
    while (amount > 0) {
      if (this.used === lengthOf(this.page)) {
        const next = await this.pages.next();
        if (next.done) throw new DataError('damaged-file', 'The file is damaged: a column ends before the others.');
        [this.page, this.used] = [next.value, 0];
      }
      const { page, used } = this;
      const length = Math.min(amount, lengthOf(page) - used);
      yield length === lengthOf(page) ? page : { cells: Array.from({ length }, (_, at) => cellAt(page, used + at)) };
      this.used += length;
      amount -= length;
    }
    if (!isLast) return;
    this.page = { cells: [] };
    await this.pages.return(undefined);
  }
}
