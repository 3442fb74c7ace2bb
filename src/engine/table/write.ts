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

/** Whether a row of another file can be written as it is: it has no quotes, and nothing like a formula. */
export function isPlainLine(line: string, delimiter: string): boolean {
  return delimiter === outputDelimiter(delimiter) && !patternsFor(delimiter).needsCare.test(line);
}

/** The separator in which a file's rows are passed on. Spaces could not mark an empty cell. */
export function outputDelimiter(delimiter: string): string {
  return delimiter === ' ' ? ',' : delimiter;
}

const patterns = new Map<string, { needsQuotes: RegExp; needsCare: RegExp }>();

function patternsFor(delimiter: string): { needsQuotes: RegExp; needsCare: RegExp } {
  if (!patterns.has(delimiter)) {
    const own = `\\u${delimiter.charCodeAt(0).toString(16).padStart(4, '0')}`;
    const tab = delimiter === '\t' ? '' : '\t';
    patterns.set(delimiter, {
      // A spreadsheet may split on another separator than ours, and so find a formula inside a cell.
      needsQuotes: new RegExp(String.raw`["\r\n\t${own}]|[,;]\s*[=+@-]`),
      needsCare: new RegExp(
        String.raw`["=+@${tab}]|-(?!\d+(?:[.${delimiter === ',' ? '' : ','}]\d+)?(?:e-\d+)?(?:${own}|$))`,
      ),
    });
  }
  return patterns.get(delimiter)!;
}

function isFormula(text: string): boolean {
  // Most cells start with a digit or a letter.
  const first = text[0];
  if ((first >= '0' && first <= '9') || (first >= 'A' && first <= 'z') || !/^[\t\r]|^\s*[=+@-]/.test(text))
    return false;
  // The pattern lets the commonest numbers through quickly, and the dashes that mark a missing value.
  return !/^(-\d+(\.\d+)?|-+|\+)$/.test(text) && !parseNumber(text.trim());
}
