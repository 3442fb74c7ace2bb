import { DataError, UsageError } from '../errors.js';
import type { Codec } from './encoding-libraries.js';
import { LIMITS } from './limits.js';
import { errorAt, pastLimit } from './problems.js';
import type { Decoding } from './table.js';

export type Chunks = AsyncIterable<Uint8Array> | Iterable<Uint8Array>;

/** Strings of this size die young, which costs the garbage collector nothing. */
const PIECE_BYTES = 1 << 16;
const SIGNATURE_BYTES = 16;
const BYTE_ORDER_MARKS = [
  ['\xef\xbb\xbf', 'utf-8'],
  ['\xff\xfe', 'utf-16le'],
  ['\xfe\xff', 'utf-16be'],
];
const OTHER_FORMATS = [
  ['PK\x03\x04', 'an Excel workbook or another zip archive'],
  ['\xd0\xcf\x11\xe0', 'an Excel workbook or another Office document'],
  ['\x1f\x8b', 'a gzip archive'],
  ['PAR1\x15', 'a Parquet file'],
  ['%PDF-', 'a PDF document'],
  ['SQLite format 3', 'an SQLite database'],
];

/** iconv-lite decodes UTF-8 in just this way, and need not be loaded for it. */
const UTF_8: Codec = {
  name: 'utf8',
  getDecoder({ fatal }) {
    const decoder = new TextDecoder('utf-8', { fatal });
    return { write: (bytes) => decoder.decode(bytes, { stream: true }), end: () => decoder.decode() };
  },
};

/**
 * The lines of a file, in batches. Each keeps its line end, since one inside quotes belongs to the cell.
 * `onDecoding` is called before the first of them.
 */
export async function* readLines(
  chunks: Chunks,
  chosen: string | undefined,
  onDecoding?: (decoding: Decoding) => void,
): AsyncGenerator<string[]> {
  const splitter = new LineSplitter();
  let decoder: ReturnType<Codec['getDecoder']> | undefined;
  let encoding = '';
  let previous: Uint8Array = new Uint8Array();
  for await (const piece of piecesOf(chunks)) {
    if (!decoder) {
      const marked = markedEncoding(piece);
      encoding = marked ?? chosen ?? 'utf-8';
      const { name, getDecoder } = await codecFor(encoding);
      decoder = getDecoder({ fatal: true });
      onDecoding?.({ ...(name !== 'utf8' && { encoding: name }), ...(marked && { byteOrderMark: true }) });
    }
    let text: string;
    try {
      text = piece.length > 0 ? decoder.write(piece) : (decoder.end() ?? '');
    } catch {
      throw await undecodable(previous, piece, encoding, splitter);
    }
    if (text.includes('\0')) throw binary();
    previous = piece;
    yield splitter.push(text);
  }
  yield splitter.end();
}

export function withoutLineEnd(line: string): string {
  let end = line.length;
  if (line[end - 1] === '\n') end--;
  if (line[end - 1] === '\r') end--;
  return line.slice(0, end);
}

/** The first piece holds the file's signature, and the last one is empty. */
async function* piecesOf(chunks: Chunks): AsyncGenerator<Uint8Array> {
  let start: number[] | null = [];
  for await (const chunk of chunks) {
    let offset = 0;
    if (start) {
      offset = SIGNATURE_BYTES - start.length;
      if (start.push(...chunk.subarray(0, offset)) < SIGNATURE_BYTES) continue;
      yield Uint8Array.from(start);
      start = null;
    }
    for (; offset < chunk.length; offset += PIECE_BYTES) yield chunk.subarray(offset, offset + PIECE_BYTES);
  }
  if (start?.length) yield Uint8Array.from(start);
  yield new Uint8Array();
}

/** The encoding that a byte-order mark names. Refuses the signature of a file that is not text. */
function markedEncoding(firstPiece: Uint8Array): string | undefined {
  const start = String.fromCharCode(...firstPiece);
  const format = OTHER_FORMATS.find(([signature]) => start.startsWith(signature));
  if (format) throw new DataError('binary-file', `This is a binary file: ${format[1]}. Save the table as CSV.`);
  return BYTE_ORDER_MARKS.find(([mark]) => start.startsWith(mark))?.[1];
}

async function codecFor(encoding: string): Promise<Codec> {
  if (encoding === 'utf-8') return UTF_8;
  const codec = (await import('./encoding-libraries.js')).findCodec(encoding);
  if (codec) return codec;
  throw new UsageError(`Option encoding: "${encoding}" is not known. Try utf-8, windows-1252 or utf-16le.`);
}

function binary(): DataError {
  return new DataError(
    'binary-file',
    'This is a binary file, not a text table: it holds NUL bytes. If it is UTF-16 text, choose that encoding (--encoding utf-16le).',
  );
}

async function undecodable(
  previous: Uint8Array,
  piece: Uint8Array,
  encoding: string,
  splitter: LineSplitter,
): Promise<DataError> {
  const lenient = (await codecFor(encoding)).getDecoder({});
  // The piece may start in the middle of a character, which is no fault.
  lenient.write(previous);
  const text = lenient.write(piece);
  if (text.includes('\0')) return binary();
  splitter.push(text.slice(0, text.indexOf('\ufffd') + 1));
  return errorAt(
    'encoding',
    { line: splitter.line },
    `the text is not valid ${encoding.toUpperCase()}. Choose the file's encoding: reopen it with that encoding in the ` +
      'editor, or pass it as in --encoding windows-1252.',
  );
}

class LineSplitter {
  /** The number of the unfinished line. */
  line = 1;
  private unfinished = '';
  private heldReturn = '';

  push(piece: string): string[] {
    let text = this.heldReturn + piece;
    // The next piece may start with the line feed that belongs to it.
    this.heldReturn = text.endsWith('\r') ? '\r' : '';
    if (this.heldReturn) text = text.slice(0, -1);

    const lines: string[] = [];
    let start = 0;
    let feed = text.indexOf('\n');
    let carriage = text.indexOf('\r');
    while (feed >= 0 || carriage >= 0) {
      const end = 1 + (carriage >= 0 && (feed < 0 || carriage < feed - 1) ? carriage : feed);
      lines.push(this.unfinished + text.slice(start, end));
      this.unfinished = '';
      start = end;
      if (feed >= 0 && feed < start) feed = text.indexOf('\n', start);
      if (carriage >= 0 && carriage < start) carriage = text.indexOf('\r', start);
    }
    this.line += lines.length;
    this.unfinished += text.slice(start);
    if (this.unfinished.length > LIMITS.lineLength) throw pastLimit('lineLength', { line: this.line });
    return lines;
  }

  end(): string[] {
    return this.unfinished || this.heldReturn ? [this.unfinished + this.heldReturn] : [];
  }
}
