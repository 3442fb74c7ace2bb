// Reads a Parquet file a page at a time, since one group of rows may be the whole table.
import type { ColumnMetaData, DecodedArray, FileMetaData, SchemaTree } from 'hyparquet';
import { z } from 'zod';
import { DataError } from '../../engine/errors.js';
import { listNames } from '../../engine/notes.js';
import { LIMITS } from '../../engine/table/limits.js';
import { namesOf } from '../../engine/table/names.js';
import { pastLimit } from '../../engine/table/problems.js';
import type { TypedTable } from '../../engine/table/typed-source.js';
import type { Cell, Page } from '../../engine/table/values.js';
import { damaged } from './packed.js';
import { cellsOf, forDecoding, holdsCells } from './parquet-cells.js';
import type * as Libraries from './parquet-libraries.js';
import type { RandomAccess } from './random-access.js';

type PageHeader = ReturnType<typeof Libraries.parquetHeader>;

const WHAT = 'Parquet file';
/** Writers aim at 1 MB, and DuckDB stops at 100 MB. */
const MOST_PAGE_BYTES = 1 << 28;
/** A page's header is short, unless its statistics quote long texts. */
const HEADER_BYTES = { usual: 1 << 10, most: 1 << 24 };
const UNNAMED_INDEX = /^__index_level_\d+__$/;

export async function parquetTable(file: RandomAccess): Promise<TypedTable> {
  const libraries = await import('./parquet-libraries.js');
  try {
    const slice = async (start: number, end = file.size): Promise<ArrayBuffer> =>
      (await bytesAt(file, start, end)).buffer;
    return tableOf(file, await libraries.parquetMetadataAsync({ byteLength: file.size, slice }), libraries);
  } catch (error) {
    throw damaged(error, WHAT);
  }
}

function tableOf(file: RandomAccess, metadata: FileMetaData, libraries: typeof Libraries): TypedTable {
  const schema = libraries.parquetSchema(metadata);
  if (schema.children.length > LIMITS.columns) throw pastLimit('columns');
  let leaves = 0;
  const all = schema.children.map((node) => ({ node, chunk: (leaves += leafCount(node)) - 1 }));
  const leftOut = all.filter(({ node }) => !holdsCells(node)).map(({ node }) => node.element.name);
  const message = `Left out ${listNames(leftOut)}: lists, structures and raw bytes cannot be read as cells.`;
  if (leftOut.length === all.length) throw new DataError('not-a-table', `No column can be read. ${message}`);

  // pandas writes its index last here, but first in a CSV file.
  const index = pandasIndex(metadata);
  const rank = ({ element }: SchemaTree): number => Number(!index.includes(element.name));
  const columns = all.filter(({ node }) => holdsCells(node)).sort((a, b) => rank(a.node) - rank(b.node));
  const header = columns.map(({ node }) => node.element.name.replace(UNNAMED_INDEX, ''));
  const { names, notes } = namesOf(header, true);
  return {
    header,
    names,
    rowCount: metadata.row_groups.reduce((sum, group) => sum + Math.max(0, Number(group.num_rows)), 0),
    layout: { container: 'parquet' },
    notes: leftOut.length > 0 ? [...notes, { code: 'nested-columns', message }] : notes,
    async *pages(position) {
      const { node, chunk } = columns[position];
      try {
        for (const group of metadata.row_groups) {
          yield* pagesOf(file, group.columns[chunk].meta_data!, Number(group.num_rows), [schema, node], libraries);
        }
      } catch (error) {
        throw damaged(error, WHAT);
      }
    },
    placeOf: (row) => `Row ${row + 1}`,
  };
}

/** The cells of one column in one group of rows. */
async function* pagesOf(
  file: RandomAccess,
  chunk: ColumnMetaData,
  rows: number,
  schemaPath: [SchemaTree, SchemaTree],
  libraries: typeof Libraries,
): AsyncGenerator<Page> {
  if (rows <= 0) return;
  const element = forDecoding(schemaPath[1].element);
  const compressors = {
    ...libraries.compressors,
    GZIP: (bytes: Uint8Array, length: number) => libraries.gunzipSync(bytes, { maxOutputLength: length || 1 }),
  };
  const decoder = {
    ...chunk,
    pathInSchema: chunk.path_in_schema,
    element,
    schemaPath,
    compressors,
    parsers: libraries.DEFAULT_PARSERS,
  };
  // Told that they are plain whole numbers, the decoder leaves the indexes into a dictionary as they are.
  const indexDecoder = { ...decoder, element: { name: element.name, type: 'INT32' } } as const;
  let dictionary: ArrayLike<Cell> = [];
  const start = Number(chunk.dictionary_page_offset || chunk.data_page_offset);
  for await (const { header, view } of storedPages(file, start, libraries)) {
    const own = header.data_page_header ?? header.data_page_header_v2 ?? header.dictionary_page_header;
    if (header.uncompressed_page_size > MOST_PAGE_BYTES || (own?.num_values ?? 0) > LIMITS.rows) {
      throw new DataError('too-large', `A page of "${element.name}" is too large to unpack. Write smaller row groups.`);
    }
    const decode = (by: typeof decoder): DecodedArray =>
      libraries.readPage({ view, offset: 0 }, header, by, undefined, 0).data ?? [];
    if (header.type === 'DICTIONARY_PAGE') {
      dictionary = cellsOf(libraries.convert(decode(decoder), decoder), element);
      continue;
    }
    if ((rows -= own?.num_values ?? 0) < 0) throw new Error('a column has more cells than there are rows');
    yield own?.encoding.endsWith('_DICTIONARY')
      ? { cells: dictionary, indexes: decode(indexDecoder) as ArrayLike<number | null> }
      : { cells: cellsOf(decode(decoder), element) };
    if (rows === 0) return;
  }
}

/** The pages from `at` on, without an end. Each is fetched together with the next one's header. */
async function* storedPages(
  file: RandomAccess,
  at: number,
  { parquetHeader }: typeof Libraries,
): AsyncGenerator<{ header: PageHeader; view: DataView }> {
  const readAhead = (length: number): Promise<Uint8Array> => bytesAt(file, at, Math.min(at + length, file.size));
  const headerIn = (bytes: Uint8Array): { header: PageHeader; length: number } | undefined => {
    const reader = { view: new DataView(bytes.slice().buffer), offset: 0 };
    try {
      const header = parquetHeader(reader);
      return reader.offset < bytes.length ? { header, length: reader.offset } : undefined;
    } catch {
      return undefined;
    }
  };
  let ahead = await readAhead(HEADER_BYTES.usual);
  for (;;) {
    const { header, length = 0 } = headerIn(ahead) ?? headerIn(await readAhead(HEADER_BYTES.most)) ?? {};
    if (!header) throw new Error('a page has no header');
    const size = header.compressed_page_size;
    at += length;
    const bytes = await readAhead(size + HEADER_BYTES.usual);
    yield { header, view: new DataView(bytes.buffer, 0, size) };
    at += size;
    ahead = bytes.subarray(size);
  }
}

async function bytesAt(file: RandomAccess, start: number, end: number): Promise<Uint8Array<ArrayBuffer>> {
  if (!(start >= 0 && start <= end && end <= file.size)) throw new Error('a part lies outside the file');
  const bytes = new Uint8Array(end - start);
  await file.read(bytes, start);
  return bytes;
}

function leafCount({ children }: SchemaTree): number {
  return children.reduce((sum, child) => sum + leafCount(child), 0) || 1;
}

function pandasIndex({ key_value_metadata: entries }: FileMetaData): unknown[] {
  const pandas = entries?.find(({ key }) => key === 'pandas')?.value ?? '{}';
  return z.object({ index_columns: z.array(z.unknown()) }).safeParse(JSON.parse(pandas)).data?.index_columns ?? [];
}
