import type { Column, Layout } from './table.js';

/** Enough of a table to choose a target from. */
export interface TableOverview {
  rowCount: number;
  layout: Layout;
  /** `classes` is set where the column has few enough distinct values to be a target. */
  columns: { name: string; kind: Column['kind']; classes?: string[] }[];
  likelyTarget: string | null;
}
