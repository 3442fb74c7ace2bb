// The JavaScript that reads cells as table/given-rows.ts does.
import { WORD_BREAKS } from '../features/expression.js';
import { CLOCK, LONGEST_DATE, MONTHS, TIME, WEEKDAY, YEAR_LAST } from '../table/dates.js';
import { CURRENCY_SIGNS } from '../table/faults.js';
import { REWRITTEN_NUMBER } from '../table/levels.js';
import { LIMITS } from '../table/limits.js';
import { DRESSED, LIMIT_SIGN, LONGEST_NUMBER, WITH_COMMA, WITH_POINT } from '../table/numbers.js';
import { OTHER_LEVEL } from '../table/table.js';
import { ERROR_VALUE, MISSING_MARKS, ZERO_WORDS } from '../table/words.js';
import { bracketed, listLiteral, quoted } from './literals.js';
import { readersOf, type Cell, type Reader } from './program.js';
import { CLEAR_DATES, FALSE_KEYS, MISSING_KEYS, TRUE_KEYS } from './spellings.js';

const ROW = String.raw`«interface Input {
  name: string;
  read: (text: string, key: string, input: Input, cell: unknown) => number | string | null;
  unit?: string; decimal?: string; dateOrder?: string;
  wordsAreMissing?: boolean; refusesPercent?: boolean; limitsAreMissing?: boolean;
  matchCase?: boolean; verbatim?: boolean; pooled?: boolean;
  missingCodes?: unknown[]; aliases?: Map<unknown, string>;
}

»// A reader gives null for a missing value or an unknown level, and NaN for one that it cannot read.
function readRow(row«: Row»)«: unknown[]» {
  const cells = new Map(Object.entries(row));
  for (const [name, cell] of Object.entries(row)) if (!cells.has(name.trim())) cells.set(name.trim(), cell);
  return INPUTS.map((input) => {
    if (!cells.has(input.name)) throw new Error('The row lacks the column "' + input.name + '".');
    const cell = cells.get(input.name);
    let text = String((cell instanceof Date ? cell.toJSON() : Number.isNaN(cell) ? "" : cell) ?? "").trim();
    text = text.replace(/^'\s*(?=[=+@-])/, ""); // The apostrophe only keeps a spreadsheet from running the cell.
    if (!input.verbatim) text = text.replace(/[！-～]/g, (wide) => String.fromCharCode(wide.charCodeAt(0) - 0xfee0));
    const value = input.read(text, text.normalize().replace(/\s+/g, " ").toLowerCase(), input, cell);
    if (!Number.isNaN(value)) return input.missingCodes?.includes(value) ? null : value;
    if (input.wordsAreMissing) return null;
    throw new Error('Cannot read "' + text + '" in the column "' + input.name + '".');
  });
}`;

const READERS: Record<Reader, string> = {
  number: String.raw`function number(text«: string», key«: string», input«: Input», cell«: unknown»)«: number | null» {
  // A dose of "none" is zero rather than unknown, so it must not get the mean.
  if (isMissing(key)) return ${listLiteral(ZERO_WORDS)}.includes(text) ? NaN : null;
  const bare = text.replace(${LIMIT_SIGN}, "");
  const [point, comma, unit] = typeof cell === "number" ? [cell, cell, ""] : parseNumber(bare);
  if (bare !== text && input.limitsAreMissing && Math.abs(point) <= ${LIMITS.magnitude}) return null;
  // Beside 12%, a bare 0.15 is a share, but a bare 15 may be either.
  const clashes = unit
    ? unit !== (input.unit ?? unit) || (unit === "%" && input.refusesPercent)
    : input.unit === "%" && Math.abs(point) > 1;
  if (Math.abs(point) > ${LIMITS.magnitude} || (clashes && !input.wordsAreMissing)) return NaN;
  return input.decimal === "," ? comma : point;
}

/** The value with a decimal point and with a decimal comma, which differ only for the likes of 1,234; and the unit. */
function parseNumber(text«: string»)«: [number, number, string]» {
  const bracketed = text.startsWith("(") && text.endsWith(")");
  const bare = text.length > ${LONGEST_NUMBER} ? "" : (bracketed ? text.slice(1, -1).trim() : text).replace(/[−–]/g, "-");
  const [, outer = "", prefix, inner, digits = "", exponent, suffix, last] = ${DRESSED}.exec(bare) ?? [];
  const [sign, unit] = [(bracketed ? "-" : "") + (outer + inner + last).replace("()", "-"), prefix ?? suffix ?? ""];
  if (!/^[-+]?$/.test(sign) || (prefix && suffix) || !/\d/.test(digits)) return [NaN, NaN, ""];
  const power = Number(exponent?.slice(1) ?? 0) - (unit === "%" ? 2 : 0);
  const [point, comma] = [${WITH_POINT}, ${WITH_COMMA}].map((pattern) => {
    const [, whole, fraction = ""] = pattern.exec(digits) ?? [];
    if (whole === undefined || (exponent && /\D/.test(whole))) return undefined;
    return Number(sign + "0" + whole.replace(/\D/g, "") + "." + fraction + "e" + power);
  });
  const signs«: Record<string, string>» = ${JSON.stringify(Object.fromEntries(CURRENCY_SIGNS))};
  return [point ?? comma ?? NaN, comma ?? point ?? NaN, signs[unit] ?? unit];
}`,
  boolean: `function boolean(_text«: string», key«: string»)«: number | null» {
  if (${listLiteral(TRUE_KEYS)}.includes(key)) return 1;
  return ${listLiteral(FALSE_KEYS)}.includes(key) ? 0 : isMissing(key) ? null : NaN;
}`,
  date: String.raw`/** Days since 1970-01-01. A time without a zone is in UTC. */
function date(text«: string», key«: string», { dateOrder }«: Input»)«: number | null» {
  if (isMissing(key)) return null;
  const spelled = text.length > ${LONGEST_DATE} ? "" : key.replace(${WEEKDAY}, "");
  const time = ${TIME}.exec(spelled);
  const [, hour = 0, minute = 0, second = "0", half, sign, zoneHours = 0, zoneMinutes = 0] = time ?? [];
  const [hours, seconds] = [half ? (+hour % 12) + (half === "pm" ? 12 : 0) : +hour, +second.replace(",", ".")];
  if (+hour > 24 || +minute > 59 || seconds >= 61) return NaN;
  const minutes = hours * 60 + +minute - (sign === "-" ? -1 : 1) * (+zoneHours * 60 + +zoneMinutes);
  const days = (year = "", month = "", day = "1") => {
    const fullYear = year.length === 4 ? +year : +year + (+year < 69 ? 2000 : 1900);
    const index = /\d/.test(month) ? +month - 1 : ${listLiteral(MONTHS)}.findIndex((name) => name.startsWith(month));
    const start = new Date(Date.UTC(fullYear, index, +day));
    return fullYear >= 1000 && start.getUTCMonth() === index ? (+start + (minutes * 60 + seconds) * 1000) / 864e5 : null;
  };
  const day = spelled.slice(0, time?.index);
  for (const pattern of [${CLEAR_DATES.map((pattern) => `\n    ${pattern},`).join('')}
  ]) {
    const parts = pattern.exec(day)?.groups;
    if (parts) return days(parts["year"], parts["month"], parts["day"]) ?? NaN;
  }
  const [, first, separator, middle, year] = ${YEAR_LAST}.exec(day) ?? [];
  if (!year || (separator === "." && year.length === 2 && day.length < 8)) return NaN;
  const [dmy, mdy] = [days(year, middle, first), days(year, first, middle)];
  if (dmy === null || mdy === null || dmy === mdy) return dmy ?? mdy ?? NaN;
  return dateOrder === "mdy" ? mdy : dateOrder || /^\d+\./.test(text) ? dmy : NaN;
}`,
  time: `/** Hours since midnight. */
function time(_text«: string», key«: string»)«: number | null» {
  const [, hour = NaN, minute = 0, second = "0", half] = ${CLOCK}.exec(key) ?? [];
  const hours = half ? (+hour % 12) + (half === "pm" ? 12 : 0) : +hour;
  return isMissing(key) ? null : hours + +minute / 60 + +second.replace(",", ".") / 3600;
}`,
  level: String.raw`function level(text«: string», key«: string», { matchCase, verbatim, pooled, aliases }«: Input»)«: string | null» {
  if (matchCase && !MISSING.has(key)) key = text.normalize().replace(/\s+/g, " ");
  if (!verbatim) key = key.replace(/(?<=.)\.$/, "");
  // Spreadsheets rewrite the code 007 as 7, and 2 as 2.0.
  const code = ${REWRITTEN_NUMBER}.test(key) ? Number(key.replace(",", ".")) : NaN;
  if (MARKS.has(key) || ERROR_VALUE.test(key)) return aliases?.get(key) ?? aliases?.get("") ?? null;
  return aliases?.get(key) ?? aliases?.get(code) ?? (pooled ? ${quoted(OTHER_LEVEL)} : null);
}`,
  words: `function words(_text«: string», key«: string»)«: string» {
  key = key.replace(/(?<=.)[.]$/, "");
  return MARKS.has(key) || ERROR_VALUE.test(key) ? "" : " " + key + " ";
}

const WORD_BREAK = new RegExp(${quoted(`[${WORD_BREAKS}]`)});

function hasWord(text«: string», word«: string»)«: number» {
  for (let at = text.indexOf(word); at >= 0; at = text.indexOf(word, at + 1)) {
    if (WORD_BREAK.test(text.charAt(at - 1)) && WORD_BREAK.test(text.charAt(at + word.length))) return 1;
  }
  return 0;
}`,
};

/** Defines `readRow`, which gives the values of the cells. */
export function javascriptReader(cells: Cell[]): (string | false)[] {
  const inputs = cells.map(({ reader, settings, aliases }, at) => {
    const fields = settings.map(
      ([field, value]) => `${field}: ${typeof value === 'string' ? quoted(value) : JSON.stringify(value)}`,
    );
    if (aliases.length > 0)
      fields.push(`aliases: new Map«<unknown, string>»([${aliases.map(listLiteral).join(', ')}])`);
    return `{ ${fields.join(', ')}, read: ${reader} }, // x[${at}]`;
  });
  return [
    bracketed('const INPUTS«: Input[]» = [', inputs, '];'),
    cells.some(({ reader }) => reader !== 'words') && `const MISSING = new Set(${listLiteral(MISSING_KEYS)});`,
    cells.some(({ input }) => input.kind === 'text') && `const MARKS = new Set(${listLiteral(MISSING_MARKS)});`,
    cells.length > 0 && `const ERROR_VALUE = ${ERROR_VALUE};`,
    cells.some(({ input }) => input.kind !== 'text') &&
      'const isMissing = (key«: string») => MISSING.has(key) || ERROR_VALUE.test(key);',
    ROW,
    ...readersOf(cells, READERS),
  ];
}
