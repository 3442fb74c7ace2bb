import { DataError, UsageError } from '../errors.js';
import { count } from '../notes.js';
import type { ReadInput } from '../options.js';
import { CsvReader } from './csv.js';
import type { TableShape } from './input.js';
import { isLibsvm, LibsvmReader } from './libsvm.js';
import { LIMITS } from './limits.js';
import { readLines, type Chunks } from './lines.js';
import { pastLimit } from './problems.js';
import type { Batch, FormatReader, ReadRequest, TableSource } from './reader.js';
import type { Table } from './table.js';

/** The layout is detected from this many lines, or from fewer if they are very long. */
const HEAD = { lines: 200, fewestLines: 8, characters: 1 << 20, blankLines: 100_000 };

/** The margin allows for later rows being longer, and for characters of two bytes. */
const FORECAST = { fromCharacters: 4_000_000, margin: 2.2 };

/** Each column costs a batch as much as many cells do, so a wide table takes this many more for each, up to a limit. */
const WIDE_BATCH = { valuesPerColumn: 100, mostValues: 4_000_000 };

/** A source, or the bytes of a CSV or LIBSVM file. */
export type TableInput = TableSource | Chunks;

/** Reads a table into typed columns. */
export function readTable(input: TableInput, options: ReadInput = {}, totalBytes?: number): Promise<Table> {
  return readWhole(input, { options, totalBytes });
}

/** Reads a second file as the named columns of the given kinds. */
export function readMatchingTable(input: TableInput, like: TableShape, options: ReadInput = {}): Promise<Table> {
  return readWhole(input, { options, like });
}

/** Reads a table in batches of about `batchValues` cells, or more if it is wide. */
export function readBatches(input: TableInput, request: ReadRequest, batchValues: number): AsyncIterable<Batch> {
  const { valuesPerColumn, mostValues } = WIDE_BATCH;
  const enough = batchValues + Math.min(valuesPerColumn * (request.like?.inputs.length ?? 0), mostValues);
  return ('batches' in input ? input : textSource(input)).batches(request, enough);
}

export function textSource(chunks: Chunks): TableSource {
  return { batches: (request, batchValues) => textBatches(chunks, request, batchValues) };
}

async function* textBatches(chunks: Chunks, request: ReadRequest, batchValues: number): AsyncGenerator<Batch> {
  if (/["\r\n\0]/.test(request.options.delimiter ?? '')) {
    throw new UsageError('Option delimiter: a quote or a line end cannot separate cells.');
  }
  const head = new Head();
  let reader: FormatReader | undefined;
  const open = (): FormatReader => {
    const opened = readerFor(head.lines, request);
    for (const line of head.lines.splice(0)) opened.push(line);
    return opened;
  };
  let characters = 0;
  for await (const lines of readLines(
    chunks,
    request.options.encoding,
    (decoding) => (request = { ...request, decoding }),
  )) {
    for (const line of lines) {
      characters += line.length;
      if (reader) reader.push(line);
      else if (head.add(line)) reader = open();
      if (reader && reader.pendingValues >= batchValues) yield reader.take();
    }
    if (reader && characters > FORECAST.fromCharacters)
      refuseByForecast(reader, (request.totalBytes ?? 0) / characters);
  }
  reader ??= open();
  reader.end();
  yield reader.take();
}

function refuseByForecast({ limit, pendingValues }: FormatReader, timesAsLong: number): void {
  if (pendingValues * timesAsLong > FORECAST.margin * LIMITS[limit]) throw pastLimit(limit);
}

async function readWhole(input: TableInput, request: ReadRequest): Promise<Table> {
  for await (const { table } of readBatches(input, request, Infinity)) {
    if (table.rowCount > 0) return table;
  }
  throw new DataError('no-rows', 'The file has a header but no rows of data.');
}

function readerFor(head: string[], request: ReadRequest): FormatReader {
  const first = head.find((line) => line.trim() !== '')?.trim();
  if (first === undefined) {
    const problem = head.length < HEAD.blankLines ? 'is empty' : `starts with ${count(head.length, 'blank line')}`;
    throw new DataError('empty-file', `The file ${problem}.`);
  }
  if (/^(\[\s*)?\{\s*("[^"]*"\s*:|$)|^\[$|^<(\?xml|!doctype|html)/i.test(first)) {
    const format = first.startsWith('<') ? 'HTML or XML' : 'JSON';
    throw new DataError('not-a-table', `This file is ${format}, not a table. Save the table as CSV.`);
  }
  const mayBeLibsvm = (request.options.delimiter ?? ' ') === ' ' && !request.options.header;
  return mayBeLibsvm && isLibsvm(head) ? new LibsvmReader(request) : new CsvReader(head, request);
}

/** The first lines of a file. Where it ends depends on the text alone, never on the chunks. */
class Head {
  readonly lines: string[] = [];
  private filled = 0;
  private characters = 0;

  /** Whether it is complete with this line. */
  add(line: string): boolean {
    this.lines.push(line);
    this.characters += line.length;
    if (line.trim() !== '') this.filled++;
    const enough = this.characters >= HEAD.characters ? HEAD.fewestLines : HEAD.lines;
    return this.filled >= enough || this.lines.length >= HEAD.blankLines || this.characters >= LIMITS.lineLength;
  }
}
