// The SQL expressions that read one column. They use the query's logitlab_blanks and logitlab_missing.
import { LIMITS } from '../../table/limits.js';
import { ZERO_WORDS } from '../../table/words.js';
import { caselessPattern, sqlLiteral, sqlName } from './sql-text.js';
import { FALSE_KEYS, TRUE_KEYS, type NumberTerm, type TextTerm } from './terms.js';

/** The capitals whose lower case holds an ASCII letter: the dotted I and the kelvin sign. */
const ODD_CAPITALS = ['\u0130', '\u212a'];
/** Tab, line ends and no-break spaces. SQLite's parser cannot nest a replacement for every kind of blank. */
const INNER_BLANKS = [0x9, 0xa, 0xd, 0xa0, 0x202f];

/** The number in a cell, or NULL if it cannot be read. */
export function numberOf(term: NumberTerm, decimal: '.' | ',' | undefined): string {
  const { name, kind, fill } = term;
  const missing = `WHEN key IN logitlab_missing THEN ${fill}`;
  const cases = {
    boolean: [missing, `WHEN key IN ${list(TRUE_KEYS)} THEN 1`, `WHEN key IN ${list(FALSE_KEYS)} THEN 0`],
    date: [
      missing,
      "WHEN key GLOB '[0-9][0-9][0-9][0-9]-*' AND date(substr(key, 1, 10), '+0 days') = substr(key, 1, 10)",
      '  THEN round((julianday(upper(key)) - 2440587.5) * 86400000) / 86400000',
    ],
    number: term.lenient
      ? [`WHEN key NOT GLOB '*[0-9]*' THEN ${fill}`, ...numberCases(term, decimal)]
      : [`WHEN ${trimmed('value')} IN ${list(ZERO_WORDS)} THEN NULL`, missing, ...numberCases(term, decimal)],
  };
  return lookUp(cases[kind], `${cellOf(name)} AS value, lower(${trimmed(cellOf(name))}) AS key`);
}

function numberCases({ percent, lenient }: NumberTerm, decimal: '.' | ',' | undefined): string[] {
  const pointed = (text: string): string => (decimal === ',' ? `replace(replace(${text}, '.', '?'), ',', '.')` : text);
  const [text, amount] = ['key', 'substr(key, 1, length(key) - 1)'].map(pointed);
  return [
    ...(percent ? [`WHEN key GLOB '*%' AND ${isNumber(amount)} THEN CAST(${amount} AS REAL) / 100`] : []),
    `WHEN abs(CAST(iif(typeof(value) = 'real', value, ${text}) AS REAL)) > ${percent && !lenient ? 1 : LIMITS.magnitude} THEN NULL`,
    "WHEN typeof(value) = 'real' THEN value",
    `WHEN ${isNumber(text)} THEN CAST(${text} AS REAL)`,
  ];
}

/** Only text that is wholly a number equals its own cast. */
function isNumber(text: string): string {
  return `CAST(${text} AS NUMERIC) = ${text}`;
}

/** The weight of a cell's level in score `k`, or nothing if no level has one. */
export function weightOfLevel(term: TextTerm, k: number): string[] {
  const { levels, matchCase } = term;
  if (levels.every(({ weights }) => weights[k] === 0)) return [];
  const numbered = levels.filter(({ number }) => number !== undefined);
  const cases = [
    ...levels
      .filter(({ weights }) => weights[k] !== 0 || numbered.length > 0)
      .map(({ keys, weights }) => `WHEN ${isAmong(keys, matchCase)} THEN ${weights[k]}`),
    ...numbered.map(({ number, weights }) => `WHEN number = ${number} THEN ${weights[k]}`),
    'ELSE 0',
  ];
  const cell = cellOf(term.name);
  const text = tidied(term);
  const key = matchCase ? `iif(lower(${text}) IN logitlab_missing, lower(${text}), ${text})` : `lower(${text})`;
  if (numbered.length === 0) return [lookUp(cases, `${key} AS key`)];
  const inputs = `(SELECT ${cell} AS value, iif(typeof(${cell}) IN ('integer', 'real'), NULL, ${key}) AS key)`;
  return [lookUp(cases, `key, ${NUMBER_OF_CODE} AS number FROM ${inputs}`)];
}

const POINTED_KEY = "replace(key, ',', '.')";
/** `REWRITTEN_NUMBER`, without regular expressions. */
const NUMBER_OF_CODE = `CASE WHEN key IS NULL THEN value WHEN ${isNumber(POINTED_KEY)} AND key NOT GLOB '*[eE]*'
        AND (key NOT GLOB '*[.,]*' OR key GLOB '*[0-9][.,]0' OR key GLOB '*[0-9][.,]00' OR key GLOB '*[0-9].*[1-9]')
        THEN CAST(${POINTED_KEY} AS REAL) END`;

/** SQLite cannot compose accents, so each key is given in both of Unicode's forms. */
function isAmong(keys: string[], matchCase: boolean): string {
  const forms = [...new Set(keys.flatMap((key) => [key, key.normalize('NFD')]))];
  const patterns = forms.map((form) => (matchCase ? null : caselessPattern(form)));
  const plain = forms.filter((_, index) => patterns[index] === null);
  const globs = patterns.filter((pattern) => pattern !== null).map((pattern) => `key GLOB ${sqlLiteral(pattern)}`);
  return [...(plain.length > 0 ? [`key IN ${list(plain)}`] : []), ...globs].join(' OR ');
}

/** The trimmed cell, with only the repairs that the column's levels can need. */
function tidied({ name, matchCase, levels }: TextTerm): string {
  const holds = (part: string): boolean => levels.some(({ keys }) => keys[0].includes(part));
  let text = trimmed(cellOf(name));
  for (const capital of matchCase ? [] : ODD_CAPITALS) {
    const letter = capital.toLowerCase();
    if (holds(letter)) text = `replace(${text}, char(${capital.charCodeAt(0)}), '${letter}')`;
  }
  if (!holds(' ')) return text;
  for (const code of INNER_BLANKS) text = `replace(${text}, char(${code}), ' ')`;
  // Marks each space, and removes every mark with the space that follows it: one space of a run is left.
  return `replace(replace(replace(${text}, ' ', ' ' || char(1)), char(1) || ' ', ''), char(1), '')`;
}

function lookUp(cases: string[], inputs: string): string {
  return `(SELECT CASE\n${cases.map((line) => `        ${line}\n`).join('')}      END FROM (SELECT ${inputs}))`;
}

/** Qualified, since SQLite takes a bare quoted name for a string when there is no such column. */
function cellOf(name: string): string {
  return `data.${sqlName(name)}`;
}

function trimmed(text: string): string {
  return `trim(coalesce(${text}, ''), (SELECT blanks FROM logitlab_blanks))`;
}

function list(values: readonly string[]): string {
  return `(${values.map(sqlLiteral).join(', ')})`;
}
