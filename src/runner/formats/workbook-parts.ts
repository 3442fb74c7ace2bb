// The XML files inside a workbook's zip archive. They are streamed, so that limits hold while they unpack.
import { posix } from 'node:path';
import type { Entry } from 'yauzl';
import { DataError } from '../../engine/errors.js';
import { LIMITS } from '../../engine/table/limits.js';
import { checkExpansion } from './packed.js';
import type * as Libraries from './workbook-libraries.js';

/** Each cell names its place, so a real sheet shrinks some 10 times. */
const MOST_TIMES = 200;
const MOST_PART_BYTES = 2e9;

/** Names come without their prefix, and text without its entities. */
export interface Visitor {
  open?(tag: string, attribute: (name: string) => string | undefined): void;
  text?(text: string): void;
  close?(tag: string): void;
}

export interface Relation {
  id: string;
  /** The last word of its address, such as `worksheet`. */
  type: string;
  path: string;
}

export interface Parts {
  has(path: string): boolean;
  visit(path: string, visitor: Visitor): Promise<void>;
  /** The parts that this one refers to. Those of `''` are the archive's own. */
  relations(path: string): Promise<Relation[]>;
}

export async function openParts(bytes: Buffer, libraries: typeof Libraries, signal?: AbortSignal): Promise<Parts> {
  const zip = await libraries.fromBufferPromise(bytes);
  const entries = new Map<string, Entry>();
  for await (const entry of zip.eachEntry()) entries.set(entry.fileName.toLowerCase(), entry);
  let unpacked = 0;

  async function visit(path: string, visitor: Visitor): Promise<void> {
    const entry = entries.get(path.toLowerCase());
    if (!entry) throw new Error(`it lacks ${path}`);
    // The archive's reader stops at a part that is longer than it claims.
    checkExpansion(bytes.length, (unpacked += entry.uncompressedSize), MOST_TIMES, 'If it is a table, save it as CSV.');
    if (entry.uncompressedSize > MOST_PART_BYTES) throw tooLarge('2 GB when unpacked');
    const parser = new libraries.Parser();
    let sinceTag = 0;
    parser.on('openTag', (tag, attributes, decode) => {
      sinceTag = 0;
      visitor.open?.(localName(tag), (name) => {
        const all = attributes();
        const value = name === 'id' ? all[Object.keys(all).find((key) => key.endsWith(':id')) ?? name] : all[name];
        return value && decode(value);
      });
    });
    parser.on('text', (text, decode) => visitor.text?.(decode(text)));
    parser.on('cdata', (text) => visitor.text?.(text));
    parser.on('closeTag', (tag) => visitor.close?.(localName(tag)));
    const decoder = new TextDecoder();
    for await (const chunk of (await zip.openReadStreamPromise(entry)) as AsyncIterable<Uint8Array>) {
      signal?.throwIfAborted();
      if ((sinceTag += chunk.length) > 4 * LIMITS.cellLength) throw tooLarge('a million characters in a cell');
      parser.write(decoder.decode(chunk, { stream: true }));
    }
    parser.end();
  }

  async function relations(path: string): Promise<Relation[]> {
    const folder = posix.dirname(path);
    const found: Relation[] = [];
    await visit(posix.join(folder, '_rels', `${posix.basename(path)}.rels`), {
      open(tag, attribute) {
        if (tag !== 'Relationship') return;
        const [id = '', type = '', target = ''] = ['Id', 'Type', 'Target'].map(attribute);
        found.push({ id, type: posix.basename(type), path: posix.resolve('/', folder, target).slice(1) });
      },
    });
    return found;
  }

  return { has: (path) => entries.has(path.toLowerCase()), visit, relations };
}

export function tooLarge(limit: string): DataError {
  return new DataError('too-large', `The workbook passes the limit of ${limit}. Save the table as CSV or Parquet.`);
}

function localName(tag: string): string {
  return tag.slice(tag.indexOf(':') + 1);
}
