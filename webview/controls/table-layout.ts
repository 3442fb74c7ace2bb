const FLEXIBLE_WIDTH = 130;

interface TableLayout {
  /** The lines that each row takes. */
  lines: number;
  /** For each column: its line, and its share of that line's width. */
  cells: { line: number; share: number }[];
}

/** Where a row does not fit on one line, the columns without a width keep the first, and the others go below. Else null. */
export function layOutColumns(widths: readonly (number | undefined)[], room: number): TableLayout | null {
  if (room === 0 || widths.reduce<number>((sum, width) => sum + (width ?? FLEXIBLE_WIDTH), 0) <= room) return null;
  const filled = [0, 0];
  const lineOf = widths.map((width) => {
    if (width !== undefined && filled.at(-1)! > 0 && filled.at(-1)! + width > room) filled.push(0);
    const line = width === undefined ? 0 : filled.length - 1;
    filled[line] += width ?? FLEXIBLE_WIDTH;
    return line;
  });
  const cells = lineOf.map((line, column) => ({ line, share: (widths[column] ?? FLEXIBLE_WIDTH) / filled[line] }));
  return { lines: filled.length, cells };
}
