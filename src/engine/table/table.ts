import type { Note } from '../notes.js';

/** A file as typed columns. Its arrays lie in shared memory, so posting it to a worker copies no cells. */
export interface Table {
  rowCount: number;
  columns: Column[];
  layout: Layout;
  /** What the reader decided or repaired. */
  notes: Note[];
}

/** How the file is written, whether detected or given. */
export interface Layout {
  format: 'csv' | 'libsvm';
  delimiter: string;
  header: boolean;
  /** The line of the header, or of the first row where there is none, counted from 1. */
  firstLine: number;
  decimal: '.' | ',';
  /** Set where the file has dates such as 31/01/2024. */
  dateOrder?: 'dmy' | 'mdy';
}

export type Column = NumberColumn | TextColumn;

/** Row i holds `values[i] / divisor`; NaN is missing. Read it through `cells.ts`. */
export interface NumberColumn {
  /** Booleans are 0 and 1. Dates are days since 1970-01-01. */
  kind: 'number' | 'boolean' | 'date';
  name: string;
  /** Short decimals are kept exactly as whole numbers in 32 bits, over a power of ten. */
  values: Float64Array | Float32Array;
  divisor: number;
  /** In a sparse column, the ascending rows that `values` belong to. Every other row is 0. */
  rows?: Int32Array;
  /** The percent sign, currency or measure that its cells carry. */
  unit?: string;
  /** How a boolean column spells false and true. */
  labels?: [string, string];
}

/** Row i holds `levels[codes[i]]`. The level `MISSING_LEVEL` stands for a missing value. */
export interface TextColumn {
  kind: 'text';
  name: string;
  codes: Int32Array;
  levels: string[];
  /** It is text although most of its cells are numbers or dates. */
  mixed?: boolean;
  /** Two spellings that became one level. */
  merged?: [string, string];
}

export const MISSING_LEVEL = '';

/** What a cell means under each of two conventions: decimal point and decimal comma, or day first and month first. */
export interface Reading {
  /** They differ only for the likes of 1,234 and 01/02/2024. */
  values: [number, number];
  /** The convention that this spelling proves. */
  proves?: 0 | 1;
  /** A percent sign, a currency or a measure. */
  unit?: string;
}

/** The columns that a second file must have, taken from a first table or from a model. */
export interface TableShape {
  /** `levels` tell whether NA is a level. `unit` and `fill`, the mean, tell which units the numbers may carry. */
  columns: readonly { name: string; kind: Column['kind']; levels?: string[]; unit?: string; fill?: number }[];
  /** All the first file's columns, in order. A file without a header is matched to them by position. */
  allNames: string[];
  header: boolean;
  /** A column that a file without a header may lack. */
  target?: string;
  /** How to read 1,234 and 01/02/2024 where the second file gives no evidence. */
  conventions?: Partial<Pick<Layout, 'decimal' | 'dateOrder'>>;
}
