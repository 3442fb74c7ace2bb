// A bundle of its own, which is read from disk when a Parquet file is.
export { parquetMetadataAsync, parquetSchema } from 'hyparquet';
export { compressors } from 'hyparquet-compressors';
export { parquetHeader, readPage } from 'hyparquet/src/column.js';
export { convert, DEFAULT_PARSERS } from 'hyparquet/src/convert.js';
export { gunzipSync } from 'node:zlib';
