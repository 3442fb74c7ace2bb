import { FORMULA_START, unescaped } from './cells.js';
import { parseNumber } from './numbers.js';

/** One row of a CSV file, without a line end. Text that a spreadsheet would run as a formula gets an apostrophe. */
export function csvLine(cells: readonly (string | number)[], delimiter: string = ','): string {
  const { needsQuotes } = patternsFor(delimiter);
  const written = cells.map((cell) => {
    const text = typeof cell === 'number' ? String(cell) : isFormula(cell) ? `'${cell}` : cell;
    return needsQuotes.test(text) ? `"${text.replaceAll('"', '""')}"` : text;
  });
  return written.join(delimiter);
}

/** How many cells of these lines have that apostrophe. */
export function countEscaped(lines: string, delimiter: string): number {
  if (!lines.includes("'")) return 0;
  const cells = lines.match(patternsFor(delimiter).cell)!.map((cell) => cell.replace(/^"/, ''));
  return cells.filter((cell) => unescaped(cell) !== cell).length;
}

/** Whether a row of another file can be written as it is: it has no quotes, and nothing like a formula. */
export function isPlainLine(line: string, delimiter: string): boolean {
  return delimiter === outputDelimiter(delimiter) && !patternsFor(delimiter).needsCare.test(line);
}

/** The separator in which a file's rows are passed on. Spaces could not mark an empty cell. */
export function outputDelimiter(delimiter: string): string {
  return delimiter === ' ' ? ',' : delimiter;
}

type Patterns = Record<'needsQuotes' | 'needsCare' | 'cell', RegExp>;

const patterns = new Map<string, Patterns>();

function patternsFor(delimiter: string): Patterns {
  if (!patterns.has(delimiter)) {
    const own = `\\u${delimiter.charCodeAt(0).toString(16).padStart(4, '0')}`;
    const tab = delimiter === '\t' ? '' : '\t';
    patterns.set(delimiter, {
      // A spreadsheet may split on another separator than ours, and so find a formula inside a cell.
      needsQuotes: new RegExp(String.raw`["\r\n\t${own}]|[,;]\s*[=+@-]`),
      needsCare: new RegExp(
        String.raw`["=+@${tab}]|-(?!\d+(?:[.${delimiter === ',' ? '' : ','}]\d+)?(?:e-\d+)?(?:${own}|$))`,
      ),
      cell: new RegExp(String.raw`(?:"[^"]*")+|[^\n${own}]+`, 'g'),
    });
  }
  return patterns.get(delimiter)!;
}

function isFormula(text: string): boolean {
  // Most cells start with a digit or a letter.
  const first = text[0];
  if ((first >= '0' && first <= '9') || (first >= 'A' && first <= 'z') || !FORMULA_START.test(text)) return false;
  // The pattern lets the commonest numbers through quickly, and the dashes that mark a missing value.
  return !/^(-\d+(\.\d+)?|-+|\+)$/.test(text) && !parseNumber(text.trim());
}
