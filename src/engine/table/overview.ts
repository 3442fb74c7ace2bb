import { distinctValues, wordsOfName } from './cells.js';
import { LIMITS } from './limits.js';
import type { Column, Layout, Table } from './table.js';

/** Enough of a table to choose a target from. */
export interface TableOverview {
  rowCount: number;
  layout: Layout;
  /** `classes` is set where the column has few enough distinct values to be a target. */
  columns: { name: string; kind: Column['kind']; classes?: string[] }[];
  likelyTarget: string | null;
}

const TARGET_NAME = /^(target|label|class|y|outcome|response)$/;
const TARGET_WORD =
  /\b(target|label|class|outcome|response|result|diagnosis|species|churn(ed)?|surviv(ed|al)|default(ed)?|fraud|spam|attrition|exited|converted|approved|purchased|clicked|died|death|disease|malignant)\b/;
/** More distinct values than this are seldom classes, unless the column's name says so. */
const USUAL_CLASSES = 20;

export function describeTable(table: Table): TableOverview {
  const columns = table.columns.map((column) => {
    const classes = distinctValues(column, LIMITS.classes);
    return { name: column.name, kind: column.kind, ...(classes && { classes }) };
  });
  return { rowCount: table.rowCount, layout: table.layout, columns, likelyTarget: likelyTarget(table) };
}

/** The column that the user most probably wants to predict, judged by name, position and number of classes. */
export function likelyTarget(table: Table): string | null {
  let best: string | null = null;
  let bestScore = -Infinity;
  // Columns that a spreadsheet leaves empty or constant at the edge of a table do not count for position.
  const varies = (column: Column): boolean => distinctValues(column, 1) === null;
  const [first, last] = [table.columns.findIndex(varies), table.columns.findLastIndex(varies)];
  for (const [index, column] of table.columns.entries()) {
    const classCount = column.kind === 'date' ? 0 : (distinctValues(column, LIMITS.classes)?.length ?? 0);
    if (classCount < 2) continue;
    const position = index === last ? 3 : index === first ? 2 : 0;
    const score = nameScore(column.name) + position + classScore(classCount, table.rowCount);
    if (score >= bestScore) [best, bestScore] = [column.name, score];
  }
  return best;
}

function nameScore(name: string): number {
  const words = wordsOfName(name);
  return TARGET_NAME.test(words) ? 8 : TARGET_WORD.test(words) ? 4 : 0;
}

function classScore(classCount: number, rowCount: number): number {
  if (classCount === 2) return 1.5;
  return classCount > Math.min(USUAL_CLASSES, rowCount / 2) ? -5 : 0;
}
