import type { ReadInput } from '../options.js';
import type { TableShape } from './input.js';
import type { Decoding, Table } from './table.js';

export interface ReadRequest {
  options: ReadInput;
  like?: TableShape;
  /** Keep each row's text, to pass it on. */
  keepRows?: boolean;
  /** The file's size. With it, a file that is far too large is refused after its first megabytes. */
  totalBytes?: number;
  /** Of a text file, once its first bytes are in. */
  decoding?: Decoding;
}

/** Some rows of a file. */
export interface Batch {
  /** Its notes are about the whole file so far. */
  table: Table;
  /** The file's own header, or the names given to its columns. */
  header: string[];
  /** With `keepRows`, each row as a line of CSV in the `outputDelimiter` of the file's own. */
  rows: string[];
}

/** Where a table comes from: text, a workbook, a Parquet file or objects. It can be read once. */
export interface TableSource {
  /** Batches of about `batchValues` cells. There is at least one, and the last may have no rows. */
  batches(request: ReadRequest, batchValues: number): AsyncIterable<Batch>;
}

/** Reads one format of text, line by line. */
export interface FormatReader {
  readonly limit: 'cells' | 'nonZeros';
  /** The values read since the last batch was taken. */
  readonly pendingValues: number;
  push(line: string): void;
  /** Called after the last line. */
  end(): void;
  take(): Batch;
}
