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
  // Equally many on each line, so that they stand under each other.
  const fixed = widths.filter((width) => width !== undefined);
  const fits = (perLine: number): boolean =>
    fixed.every(
      (_, at) => at % perLine > 0 || fixed.slice(at, at + perLine).reduce((sum, width) => sum + width) <= room,
    );
  let most = Math.max(fixed.length, 1);
  while (most > 1 && !fits(most)) most--;
  const even = Math.ceil(fixed.length / Math.ceil(fixed.length / most));
  const perLine = fits(even) ? even : most;
  const filled = [0];
  let placed = 0;
  const lineOf = widths.map((width) => {
    const line = width === undefined ? 0 : 1 + Math.floor(placed++ / perLine);
    filled[line] = (filled[line] ?? 0) + (width ?? FLEXIBLE_WIDTH);
    return line;
  });
  const cells = lineOf.map((line, column) => ({ line, share: (widths[column] ?? FLEXIBLE_WIDTH) / filled[line] }));
  return { lines: filled.length, cells };
}
