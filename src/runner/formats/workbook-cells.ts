// What the cells of a sheet hold. A number's format says whether it is a date, a time, a percentage or a code.
import { count } from '../../engine/notes.js';
import { MILLISECONDS_PER_DAY } from '../../engine/table/cells.js';
import { UNCALCULATED, type Merge, type Sheet, type SheetCell } from '../../engine/table/sheet.js';
import { Percentage, type Cell } from '../../engine/table/values.js';
import type * as Libraries from './workbook-libraries.js';
import { tooLarge, type Parts, type Visitor } from './workbook-parts.js';

/** Excel's own. */
const SHEET = { rows: 1 << 20, columns: 1 << 14 };
/** A sheet is held whole, since its merged cells are listed after its rows. */
const MOST_CELLS = 30_000_000;
/** The serial number of 1970-01-01, where days count from 1900 and from 1904. */
const EPOCHS = { 1900: 25_569, 1904: 24_107 };
/** Built-in formats of dates in East Asia and Thailand, whose patterns depend on the language. */
const LOCAL_DATES = /^(2[7-9]|3[016]|5[0-47-8]|7[1-4]|77|81)$/;

export type Style = (value: number) => Cell;

export interface Lookups {
  strings: string[];
  styles: Style[];
}

export async function readStyles(
  parts: Parts,
  path: string,
  epoch: keyof typeof EPOCHS,
  libraries: typeof Libraries,
): Promise<Style[]> {
  const patterns = new Map<string | undefined, string | undefined>();
  const ids: string[] = [];
  let list = '';
  await parts.visit(path, {
    open(tag, attribute) {
      if (['numFmts', 'cellXfs', 'cellStyleXfs', 'dxfs'].includes(tag)) list = tag;
      else if (tag === 'numFmt' && list === 'numFmts') patterns.set(attribute('numFmtId'), attribute('formatCode'));
      else if (tag === 'xf' && list === 'cellXfs') ids.push(attribute('numFmtId') ?? '0');
    },
  });
  const builtIn = (id: string): string => (LOCAL_DATES.test(id) ? 'yyyy-mm-dd' : libraries.getFormatFromId(Number(id)));
  const styles = new Map(
    [...new Set(ids)].map((id) => [id, styleOf(patterns.get(id) ?? builtIn(id), epoch, libraries)]),
  );
  return ids.map((id) => styles.get(id)!);
}

function styleOf(pattern: string, epoch: keyof typeof EPOCHS, { format, getFormatInfo }: typeof Libraries): Style {
  const { type, isDate, isPercent } = getFormatInfo(pattern || 'General');
  if (isPercent) return (value) => new Percentage(value);
  if (type === 'time' || /\[[hms]+\]/i.test(pattern)) {
    const isClock = (value: number): boolean => value < 1 || /\[[hms]+\]/i.test(pattern);
    return (value) => (isClock(value) ? format('[hh]:mm:ss', value) : dateOf(value, epoch));
  }
  if (isDate) return (value) => dateOf(value, epoch);
  // Postal codes and the like get their leading zeros from the format.
  if (/^0{2,}(\\?-0+)*$/.test(pattern)) return (value) => (Number.isInteger(value) ? format(pattern, value) : value);
  return (value) => value;
}

function dateOf(serial: number, epoch: keyof typeof EPOCHS): Date {
  // Excel counts a 29 February 1900.
  const days = serial - EPOCHS[epoch] + Number(epoch === 1900 && serial > 0 && serial < 60);
  return new Date(Math.round(days * MILLISECONDS_PER_DAY));
}

export async function readStrings(parts: Parts, path: string): Promise<string[]> {
  const strings: string[] = [];
  const content = new Content();
  await parts.visit(path, {
    open: content.open,
    text: content.text,
    close(tag) {
      content.close(tag);
      if (tag === 'si' && strings.push(unescaped(content.take())) > MOST_CELLS)
        throw tooLarge(count(MOST_CELLS, 'cell'));
    },
  });
  return strings;
}

export async function readSheet(parts: Parts, path: string, name: string, lookups: Lookups): Promise<Sheet> {
  const sheet: Sheet = { name, rows: [], merges: [] };
  const content = new Content();
  let [row, column, filledRows, width, merged] = [-1, -1, 0, 0, 0];
  let [type, style, isFormula] = ['n', 0, false];
  await parts.visit(path, {
    open(tag, attribute) {
      if (tag === 'c') {
        const place = attribute('r');
        column = place ? columnOf(place) : column + 1;
        type = attribute('t') ?? 'n';
        style = Number(attribute('s') ?? 0);
        isFormula = false;
      } else if (tag === 'row') [row, column] = [Number(attribute('r') ?? row + 2) - 1, -1];
      else if (tag === 'f') isFormula = true;
      else if (tag === 'mergeCell') {
        const merge = mergeOf(attribute('ref') ?? '');
        // Merged cells never overlap, so they cover no more than the sheet.
        merged += Math.max(1, Math.min(merge.bottom + 1, sheet.rows.length) - merge.top);
        if (!(merged <= MOST_CELLS)) throw tooLarge(count(MOST_CELLS, 'cell'));
        sheet.merges.push(merge);
      } else content.open(tag);
    },
    text: content.text,
    close(tag) {
      if (tag !== 'c') return content.close(tag);
      const text = content.take();
      const cell = text === '' && isFormula && type === 'n' ? UNCALCULATED : cellOf(text, type, style, lookups);
      if (cell === undefined || cell === '') return;
      if (!(row >= 0 && row < SHEET.rows && column >= 0 && column < SHEET.columns)) {
        throw new Error('a cell lies outside its sheet');
      }
      if (!sheet.rows[row]) filledRows++;
      width = Math.max(width, column + 1);
      if (filledRows * width > MOST_CELLS) throw tooLarge(count(MOST_CELLS, 'cell'));
      (sheet.rows[row] ??= [])[column] = cell;
    },
  });
  return sheet;
}

function cellOf(text: string, type: string, style: number, { strings, styles }: Lookups): SheetCell {
  if (text === '') return undefined;
  switch (type) {
    case 's':
      return strings[Number(text)];
    case 'b':
      return text === '1' || text === 'true' ? 'TRUE' : 'FALSE';
    case 'e':
      return null;
    case 'n':
      return Number.isNaN(Number(text)) ? text : (styles[style] ?? Number)(Number(text));
    default:
      return unescaped(text);
  }
}

/** Gathers a value, or the runs of a text without their phonetic guides. */
class Content implements Visitor {
  private gathered = '';
  private isInside = false;
  private isPhonetic = false;

  readonly open = (tag: string): void => {
    if (tag === 'rPh') this.isPhonetic = true;
    this.isInside = (tag === 'v' || tag === 't') && !this.isPhonetic;
  };

  readonly text = (text: string): void => {
    if (this.isInside) this.gathered += text;
  };

  close(tag: string): void {
    if (tag === 'rPh') this.isPhonetic = false;
    this.isInside = false;
  }

  take(): string {
    const { gathered } = this;
    this.gathered = '';
    return gathered;
  }
}

/** Characters that XML cannot hold are written as _x000D_. */
function unescaped(text: string): string {
  return text.replace(/_x([\dA-F]{4})_/gi, (_, code: string) => String.fromCharCode(parseInt(code, 16)));
}

function columnOf(place: string): number {
  let column = 0;
  for (let at = 0; place.charCodeAt(at) >= 65; at++) column = 26 * column + place.charCodeAt(at) - 64;
  return column - 1;
}

function mergeOf(range: string): Merge {
  const [from, to = from] = range.split(':');
  const rowOf = (place: string): number => Math.min(SHEET.rows, Number(place.replace(/\D/g, ''))) - 1;
  return { top: rowOf(from), left: columnOf(from), bottom: rowOf(to), right: columnOf(to) };
}
