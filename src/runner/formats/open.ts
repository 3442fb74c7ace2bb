// Tells a source's format by its first bytes, whatever its name.
import { DataError } from '../../engine/errors.js';
import { textSource } from '../../engine/table/read.js';
import type { Batch, ReadRequest, TableSource } from '../../engine/table/reader.js';
import { tableInWorkbook } from '../../engine/table/sheet-choice.js';
import { typedSource } from '../../engine/table/typed-source.js';
import { sourceChunks, sourceSize, type Source, type Watch } from '../source.js';
import { gunzipped } from './gzip.js';
import { parquetTable } from './parquet.js';
import { bytesInMemory, gathered, openBytes } from './random-access.js';
import { openWorkbook } from './workbook.js';

/** Enough to reach the mark of a tar archive. */
const START_BYTES = 265;
const GZIP = '\x1f\x8b';
const PARQUET = 'PAR1\x15';
const ZIP = 'PK\x03\x04';
const UNPACK = 'Unpack it first.';
const REFUSED: [mark: string, offset: number, what: string, cure: string][] = [
  ['\xd0\xcf\x11\xe0', 0, 'an old Excel workbook (.xls), or one with a password', 'Save it as .xlsx without a password, or as CSV.'],
  ['ustar\0', 257, 'a tar archive', UNPACK],
  ['ustar  \0', 257, 'a tar archive', UNPACK],
  ['1AY&SY', 4, 'a bzip2 archive', UNPACK],
  ['\xfd7zXZ', 0, 'an xz archive', UNPACK],
  ['\x28\xb5\x2f\xfd', 0, 'a Zstandard archive', UNPACK],
  ['7z\xbc\xaf', 0, 'a 7-Zip archive', UNPACK],
  ['ARROW1\0', 0, 'an Arrow or Feather file', 'Save the table as Parquet or CSV.'],
]; // prettier-ignore

interface Opening {
  /** The source's bytes, where all of them must be read, in order. */
  hashed?: AsyncIterable<Uint8Array>;
  /** The sheet to read if the workbook has it, and the options name none. */
  likelySheet?: string;
}

/** The table in a source. Nothing is read until its batches are. */
export function openTable(source: Source, watch: Watch = {}, { hashed, likelySheet }: Opening = {}): TableSource {
  async function* batches(request: ReadRequest, batchValues: number): AsyncGenerator<Batch> {
    const outer = await peek(hashed ?? sourceChunks(source, watch));
    const isGzip = outer.start.startsWith(GZIP);
    const { start, chunks, close } = isGzip ? await peek(gunzipped(outer.chunks, watch.signal)) : outer;
    try {
      refuseOthers(start);
      if (start.startsWith(ZIP)) {
        const book = await openWorkbook(await gathered(chunks), watch.signal);
        yield* typedSource(await tableInWorkbook(book, request, likelySheet)).batches(request, batchValues);
      } else if (start.startsWith(PARQUET)) {
        // Its contents are listed at its end, so what comes through a pipe is gathered first.
        const isPiped = isGzip || (await sourceSize(source)) === 0;
        const file = isPiped ? bytesInMemory(await gathered(chunks), watch) : await openBytes(source, watch);
        try {
          if (hashed) for await (const _ of chunks);
          yield* typedSource(await parquetTable(file)).batches(request, batchValues);
        } finally {
          await file.close();
        }
      } else {
        for await (const batch of textSource(chunks).batches(request, batchValues)) {
          if (isGzip) batch.table.layout.container = 'gzip';
          yield batch;
        }
      }
    } catch (error) {
      // An editor cannot go to a line inside an archive.
      throw isGzip && error instanceof DataError ? new DataError(error.code, error.message) : error;
    } finally {
      await close();
    }
  }
  return { batches };
}

function refuseOthers(start: string): void {
  const [, , what, cure] = REFUSED.find(([mark, offset]) => start.startsWith(mark, offset)) ?? [];
  if (what) throw new DataError('binary-file', `This is a binary file: ${what}. ${cure}`);
}

interface Peeked {
  /** A character for each byte. */
  start: string;
  /** All of the bytes, those of `start` included. */
  chunks: AsyncIterable<Uint8Array>;
  close: () => Promise<unknown>;
}

async function peek(bytes: AsyncIterable<Uint8Array>): Promise<Peeked> {
  const rest = bytes[Symbol.asyncIterator]();
  const first: Uint8Array[] = [];
  let start = '';
  while (start.length < START_BYTES) {
    const next = await rest.next();
    if (next.done) break;
    first.push(next.value);
    start += String.fromCharCode(...next.value.subarray(0, START_BYTES));
  }
  async function* chunks(): AsyncGenerator<Uint8Array> {
    yield* first.splice(0);
    yield* { [Symbol.asyncIterator]: () => rest };
  }
  return { start, chunks: chunks(), close: async () => rest.return?.() };
}
