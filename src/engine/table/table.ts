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
  /** How a boolean column spells false and true. */
  labels?: [string, string];
}

/** Row i holds `levels[codes[i]]`. The level `MISSING_LEVEL` stands for a missing value. */
export interface TextColumn {
  kind: 'text';
  name: string;
  codes: Int32Array;
  levels: string[];
}

export const MISSING_LEVEL = '';
