// How a refit script finds and decodes the data file.
import type { Model } from '../model/model.js';

export interface DataFile {
  file: string;
  encoding: string;
  /** To be tried in turn. */
  delimiters: string[];
  /** Empty where quotes are ordinary characters. */
  quote: string;
  /** A comment line, for Python and R alike, where the data must first be saved as text. */
  conversion: string;
}

const DELIMITERS = [',', ';', '\t', '|', ' '];

export function dataFileOf({ data: { file, layout }, options }: Model): DataFile {
  const isTyped = layout?.container === 'workbook' || layout?.container === 'parquet';
  const delimiter = isTyped ? undefined : (layout?.delimiter ?? options.delimiter);
  return {
    file: isTyped ? sharedPath(file).replace(/(\.\w+)?(\.gz)?$/, '.csv') : sharedPath(file),
    encoding: codecOf(layout?.encoding ?? options.encoding),
    delimiters: delimiter ? [delimiter] : DELIMITERS,
    quote: layout?.unquoted ? '' : '"',
    conversion: isTyped ? '\n# It reads delimited text, so first save the table as CSV in UTF-8.' : '',
  };
}

/** A path that leaves the working folder may name a person or a client, so only the file's own name is kept of it. */
function sharedPath(file: string = 'data.csv'): string {
  return /^([\\/]|\.\.[\\/]|[a-z][\w+.-]*:)/i.test(file) ? file.split(/[\\/]/).at(-1)! : file.replaceAll('\\', '/');
}

/** Editors and browsers mean Windows' extensions by the names of the East Asian encodings. */
const CODECS: [RegExp, string][] = [
  [/^utf8.*/, 'UTF-8'],
  [/^(utf16|ucs2)(le)?$/, 'UTF-16LE'],
  [/^utf16be$/, 'UTF-16BE'],
  [/^(shiftjis|sjis|windows31j|mskanji)$/, 'CP932'],
  [/^(euckr|ksc5601.*|korean)$/, 'CP949'],
  [/^(gb2312|gbk)$/, 'GB18030'],
  [/^big5$/, 'CP950'],
  [/^big5hkscs$/, 'BIG5-HKSCS'],
  [/^eucjp$/, 'EUC-JP'],
  [/^(macroman|mac)$/, 'MACINTOSH'],
  [/^(?:windows|win|cp)(\d+)$/, 'CP$1'],
  [/^iso8859(\d+)$/, 'ISO-8859-$1'],
  [/^koi8(\w+)$/, 'KOI8-$1'],
];

/** The name by which both Python and iconv know an encoding. A byte-order mark overrules it. */
function codecOf(encoding: string = 'utf-8'): string {
  const key = encoding.toLowerCase().replace(/[^a-z\d]/g, '');
  const codec = CODECS.find(([pattern]) => pattern.test(key));
  return (codec ? key.replace(...codec) : encoding).toUpperCase();
}
