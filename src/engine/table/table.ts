import type { Note } from '../notes.js';

/** A file as typed columns. Its arrays lie in shared memory, so posting it to a worker copies no cells. */
export interface Table extends Cells {
  layout: Layout;
  /** What the reader decided or repaired. */
  notes: Note[];
}

export interface Cells {
  rowCount: number;
  columns: Column[];
}

export const CONTAINERS = ['gzip', 'parquet', 'workbook'] as const;

/** How the file is written, whether detected or given. */
export interface Layout extends Decoding {
  /** The cells of a workbook, a Parquet file or objects are typed. */
  format: 'csv' | 'libsvm' | 'typed';
  /** Set where the file is not plain text. */
  container?: (typeof CONTAINERS)[number];
  /** The sheet that was read and all of the workbook's, where it has several. */
  sheet?: string;
  sheets?: string[];
  delimiter: string;
  header: boolean;
  /** The line of the header, or of the first row where there is none, counted from 1. */
  firstLine: number;
  /** Where the header's rows of units or questions start, if it has any. */
  descriptionLines?: number[];
  /** Set for a tab-separated file in which some quotes are ordinary characters. */
  unquoted?: boolean;
  decimal: '.' | ',';
  /** Set where the file has dates such as 31/01/2024. */
  dateOrder?: 'dmy' | 'mdy';
}

/** How a file's bytes became text. */
export interface Decoding {
  /** The decoder's own name for it, whichever alias was given, such as cp949 or utf16le. Absent for UTF-8. */
  encoding?: string;
  byteOrderMark?: boolean;
}

export type Column = NumberColumn | TextColumn;

/** Row i holds `values[i] / divisor`; NaN is missing. Read it through `cells.ts`. */
export interface NumberColumn {
  /** Booleans are 0 and 1. Dates are days since 1970-01-01, and times hours since midnight. */
  kind: 'number' | 'boolean' | 'date' | 'time';
  name: string;
  /** Short decimals are kept exactly as whole numbers in 32 bits, over a power of ten. */
  values: Float64Array | Float32Array;
  divisor: number;
  /** In a sparse column, the ascending rows that `values` belong to. Every other row is 0. */
  rows?: Int32Array;
  /** Absent for plain numbers with a decimal point. */
  style?: NumberStyle;
  /** How a boolean column spells false and true. */
  labels?: [string, string];
}

/** How a column of numbers or dates is written. */
export interface NumberStyle {
  /** The percent sign, currency or measure that its cells carry. With `%`, 12% is the number 0.12. */
  unit?: string;
  /** Settles 1,234. It is a point unless given. */
  decimal?: '.' | ',';
  /** Settles 01/02/2024. */
  dateOrder?: 'dmy' | 'mdy';
  /** Any cell that is no value counts as missing, and units are not checked. */
  wordsAreMissing?: boolean;
  /** What a cell such as <0.5 is read as. See `limitRule`. */
  beyondLimit?: 'limit' | 'missing';
  /** Numbers that stand for a missing value, such as -999. */
  missingCodes?: number[];
}

/** Row i holds `levels[codes[i]]`. The level `MISSING_LEVEL` stands for a missing value. */
export interface TextColumn {
  kind: 'text';
  name: string;
  codes: Int32Array;
  levels: string[];
  /** Some of the file's levels differ in letter case alone. */
  matchCase?: boolean;
  /** It is text although most of its cells are numbers or dates. */
  mixed?: boolean;
  /** It is text because its whole numbers are codes. */
  coded?: boolean;
  /** Two spellings that became one level. */
  merged?: [string, string];
}

export const MISSING_LEVEL = '';
/** Stands for the rare levels that were pooled. */
export const OTHER_LEVEL = '(other)';

/** What a cell means under each of two conventions: decimal point and decimal comma, or day first and month first. */
export interface Reading {
  /** They differ only for the likes of 1,234 and 01/02/2024. */
  values: [number, number];
  /** The convention that this spelling proves. */
  proves?: 0 | 1;
  /** A percent sign, a currency or a measure. */
  unit?: string;
  /** The cell says that the value lies beyond this one, as <0.5 does. */
  isLimit?: boolean;
}
