import { parseNumber } from './numbers.js';

/** One row of a CSV file, without a line end. Text that a spreadsheet would run as a formula gets an apostrophe. */
export function csvLine(cells: readonly (string | number)[], delimiter: string = ','): string {
  const special = specialCharacters(delimiter);
  let line = '';
  for (let i = 0; i < cells.length; i++) {
    const cell = cells[i];
    const text = typeof cell === 'number' ? String(cell) : isFormula(cell) ? `'${cell}` : cell;
    if (i > 0) line += delimiter;
    line += special.test(text) ? `"${text.replaceAll('"', '""')}"` : text;
  }
  return line;
}

const specialByDelimiter = new Map<string, RegExp>();

function specialCharacters(delimiter: string): RegExp {
  let special = specialByDelimiter.get(delimiter);
  if (!special) {
    // A spreadsheet may split on another separator than ours, and so find a formula inside a cell.
    const code = delimiter.charCodeAt(0).toString(16).padStart(4, '0');
    special = new RegExp(String.raw`["\r\n\t\u${code}]|[,;]\s*[=+@-]`);
    specialByDelimiter.set(delimiter, special);
  }
  return special;
}

function isFormula(text: string): boolean {
  if (!/^[\t\r]|^\s*[=+@-]/.test(text)) return false;
  // The pattern lets the commonest numbers through quickly, and the dashes that mark a missing value.
  return !/^(-\d+(\.\d+)?|-+|\+)$/.test(text) && !parseNumber(text.trim());
}
