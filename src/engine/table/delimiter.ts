import { DataError } from '../errors.js';
import { parseNumber } from './numbers.js';
import { RecordParser, usedWidth } from './records.js';

/** In order of preference: where a semicolon and a comma both split every row evenly, the comma is a decimal mark. */
const DELIMITERS = ['\t', ';', '|', ','];
const MOST = 0.6;
const NEARLY_ALL = 0.9;

export interface SampleRecord {
  cells: string[];
  line: number;
}

/** The separator that splits most of these lines into the same number of cells. */
export function detectDelimiter(head: readonly string[]): string {
  const lines = head.map((line) => line.trim()).filter((line) => line !== '');
  // One column of numbers, whose commas and spaces are part of them.
  if (lines.length > 1 && !/[\t;|, ]/.test(lines[0]) && lines.slice(1).every((line) => parseNumber(line))) {
    return lines.some((line) => line.includes(',')) ? ';' : ',';
  }

  let best = { delimiter: ',', share: 0 };
  for (const delimiter of DELIMITERS) {
    const share = evenShare(head, delimiter);
    if (share > best.share) best = { delimiter, share };
  }
  // Text holds spaces too, so they separate only where nothing else does.
  const onlyDecimalCommas = best.delimiter === ',' && !lines.some((line) => /\D,|,\D|,\d+,/.test(line));
  if (best.share >= NEARLY_ALL && !onlyDecimalCommas) return best.delimiter;
  const isListOfPhrases = !lines[0].includes(' ') && !lines.some((line) => /(^|\s)[-\d.,]+(\s|$)|" "/.test(line));
  const spaced = isListOfPhrases ? 0 : evenShare(head, ' ');
  const enough = onlyDecimalCommas || best.share === 0 ? MOST : NEARLY_ALL;
  return spaced > best.share && spaced >= enough ? ' ' : best.delimiter;
}

/** The records that are not blank. One that does not parse has no cells: the read proper reports it. */
export function sampleRecords(head: readonly string[], delimiter: string, width?: number): SampleRecord[] {
  const records: SampleRecord[] = [];
  const parser = new RecordParser(
    delimiter,
    (cells, line) => usedWidth(cells) > 0 && records.push({ cells, line }),
    width,
  );
  for (const line of head) {
    if (!parses(() => parser.push(line))) records.push({ cells: [], line: parser.line });
  }
  // A sample may end inside a quoted cell, which is no fault.
  parses(() => parser.end());
  return records;
}

function parses(step: () => void): boolean {
  try {
    step();
    return true;
  } catch (error) {
    if (!(error instanceof DataError) || error.code === 'too-large') throw error;
    return false;
  }
}

/** The commonest number of cells, and how many records have it. A tie goes to the wider. */
export function usualWidth(records: readonly SampleRecord[]): { width: number; records: number } {
  const tally = new Map<number, number>();
  for (const { cells } of records) tally.set(cells.length, (tally.get(cells.length) ?? 0) + 1);
  const [[width, amount] = [0, 0]] = [...tally].sort((a, b) => b[1] - a[1] || b[0] - a[0]);
  return { width, records: amount };
}

function evenShare(head: readonly string[], delimiter: string): number {
  if (!head.some((line) => line.includes(delimiter))) return 0;
  const records = sampleRecords(head, delimiter);
  const split = records.filter(({ cells }) => cells.length > 1);
  // A separator that few lines hold is a character of the text.
  if (split.length === 0 || (split.length <= records.length / 4 && split[0] !== records[0])) return 0;
  return usualWidth(split).records / records.length;
}
