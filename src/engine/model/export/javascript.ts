import { REWRITTEN_NUMBER } from '../../table/levels.js';
import { LIMITS } from '../../table/limits.js';
import { ZERO_WORDS } from '../../table/words.js';
import type { Model } from '../model.js';
import { bracketed, listLiteral, literal, paragraphs, quoted } from './literals.js';
import {
  FALSE_KEYS,
  ISO_DATE_PATTERN,
  levelEntries,
  MISSING_KEYS,
  numberPattern,
  termsOf,
  TRUE_KEYS,
  type Terms,
  type TextTerm,
} from './terms.js';

/** Gives back a piece of TypeScript, or nothing where JavaScript is being written. */
type Types = (annotation: string) => string;

const READERS = { number: 'readNumber', percent: 'readPercent', boolean: 'readBoolean', date: 'readDate' };

const NUMBERS_TYPE = `: {
  name: string;
  read: (value: unknown, lenient: boolean) => number | null;
  lenient: boolean;
  fill: number;
  weights: number[];
}[]`;

/** An ES module that scores one row. */
export function javascriptScorer(model: Model, language: 'javascript' | 'typescript'): string {
  const t: Types = (annotation) => (language === 'typescript' ? annotation : '');
  const terms = termsOf(model);
  return paragraphs([
    `// Predicts ${quoted(model.target)}. Exported from Logit Lab; it has no dependencies.
// A row is an object keyed by column name. A missing value is null, NaN, "" or a mark such as "NA".
// An absent column, or a value that cannot be read, throws. A level that is not listed adds nothing.`,
    language === 'typescript' && 'export type Row = Readonly<Record<string, unknown>>;',
    `export const CLASSES${t(': readonly string[]')} = ${listLiteral(model.classes)};`,
    ...constants(model, terms, t),
    model.classes.length === 2 ? twoClasses(t) : severalClasses(t),
    logOdds(terms, t),
    ...readers(model, terms, t),
  ]);
}

function constants(model: Model, { numbers, texts }: Terms, t: Types): (string | false)[] {
  const numberItems = numbers.map(
    ({ name, kind, fill, weights, percent, lenient }) =>
      `{ name: ${quoted(name)}, read: ${READERS[percent ? 'percent' : kind]}, lenient: ${lenient}, fill: ${fill}, weights: ${listLiteral(weights)} }`,
  );
  const textItem = (term: TextTerm): string => {
    const entries = levelEntries(term).map(([key, weights]) => `[${literal(key)}, ${listLiteral(weights)}]`);
    const open = `{ name: ${quoted(term.name)}, matchCase: ${term.matchCase}, levels: new Map${t('<string | number, number[]>')}([`;
    return bracketed(open, entries, ']) }', '  ');
  };
  return [
    `const INTERCEPTS = ${listLiteral(model.intercepts)};`,
    numbers.length > 0 &&
      `// In a lenient column, words are missing values.\nconst NUMBERS${t(NUMBERS_TYPE)} = ${bracketed('[', numberItems, ']', '  ')};`,
    texts.length > 0 && `const TEXTS = ${bracketed('[', texts.map(textItem), ']', '  ')};`,
    numbers.length + texts.length > 0 && `const MISSING = new Set(${listLiteral(MISSING_KEYS)});`,
  ];
}

function twoClasses(t: Types): string {
  return `/** The probability of the positive class, which is the last of CLASSES. */
export function predictProbability(row${t(': Row')})${t(': number')} {
  return 1 / (1 + Math.exp(-logOdds(row)[0]${t('!')}));
}

export function predict(row${t(': Row')})${t(': string')} {
  return CLASSES[predictProbability(row) >= 0.5 ? 1 : 0]${t('!')};
}`;
}

function severalClasses(t: Types): string {
  return `/** The probability of each class. */
export function predictProbability(row${t(': Row')})${t(': Record<string, number>')} {
  const scores = logOdds(row);
  const largest = Math.max(...scores);
  const odds = scores.map((score) => Math.exp(score - largest));
  const total = odds.reduce((sum, value) => sum + value);
  return Object.fromEntries(CLASSES.map((label, k) => [label, odds[k]${t('!')} / total]));
}

export function predict(row${t(': Row')})${t(': string')} {
  const scores = logOdds(row);
  return CLASSES[scores.indexOf(Math.max(...scores))]${t('!')};
}`;
}

function logOdds({ numbers, texts }: Terms, t: Types): string {
  if (numbers.length + texts.length === 0) {
    return `function logOdds(_row${t(': Row')})${t(': number[]')} {\n  return INTERCEPTS;\n}`;
  }
  const addNumbers = `
  for (const { name, read, lenient, fill, weights } of NUMBERS) {
    const value = cell(row, name);
    const number = lenient && !/\\d/.test(keyOf(value)) ? fill : (read(value, lenient) ?? fill);
    if (!(Math.abs(number) <= ${LIMITS.magnitude})) throw new Error(\`Cannot read "\${String(value)}" in the column "\${name}".\`);
    weights.forEach((weight, k) => (scores[k]${t('!')} += weight * number));
  }`;
  const addTexts = `
  for (const { name, matchCase, levels } of TEXTS) {
    const text = textOf(cell(row, name));
    const key = matchCase && !MISSING.has(text.toLowerCase()) ? text : text.toLowerCase();
    // Spreadsheets rewrite the code 007 as 7, and 2 as 2.0.
    const number = ${REWRITTEN_NUMBER}.test(key) ? Number(key.replace(",", ".")) : NaN;
    (levels.get(key) ?? levels.get(number))?.forEach((weight, k) => (scores[k]${t('!')} += weight));
  }`;
  return `function logOdds(row${t(': Row')})${t(': number[]')} {
  const scores = [...INTERCEPTS];${numbers.length > 0 ? addNumbers : ''}${texts.length > 0 ? addTexts : ''}
  return scores;
}

function cell(row${t(': Row')}, name${t(': string')})${t(': unknown')} {
  if (!Object.prototype.hasOwnProperty.call(row, name)) throw new Error(\`The row lacks the column "\${name}".\`);
  return row[name];
}

function textOf(value${t(': unknown')})${t(': string')} {
  return Number.isNaN(value) ? "" : String(value ?? "").normalize().replace(/\\s+/g, " ").trim();
}`;
}

function readers(model: Model, terms: Terms, t: Types): (string | false)[] {
  const signature = (more: string = ''): string => `(value${t(': unknown')}${more})${t(': number | null')}`;
  const { decimal } = model.data;
  return [
    terms.numbers.length > 0 &&
      `function keyOf(value${t(': unknown')})${t(': string')} {
  return textOf(value).toLowerCase();
}

// A reader gives null for a missing value, and NaN for one that it cannot read.`,
    terms.uses('number') &&
      `function readNumber${signature()} {
  const key = keyOf(value);
  // A dose of "none" is zero rather than unknown, so it must not get the mean.
  if (MISSING.has(key)) return ${listLiteral(ZERO_WORDS)}.includes(textOf(value)) ? NaN : null;
  if (typeof value === "number") return value;
  return /${numberPattern(decimal)}/.test(key) ? Number(key${decimal === ',' ? '.replace(",", ".")' : ''}) : NaN;
}`,
    terms.numbers.some(({ percent }) => percent) &&
      `/** 12% or 0.12. A bare 12 could mean either 12% or 1200%. */
function readPercent${signature(`, lenient${t(': boolean')}`)} {
  const [, amount] = /^(.*\\d) ?%$/.exec(keyOf(value)) ?? [];
  if (amount) return (readNumber(amount) ?? NaN) / 100;
  const share = readNumber(value);
  return lenient || Math.abs(share ?? 0) <= 1 ? share : NaN;
}`,
    terms.uses('boolean') &&
      `function readBoolean${signature()} {
  if (MISSING.has(keyOf(value))) return null;
  if (${listLiteral(TRUE_KEYS)}.includes(keyOf(value))) return 1;
  return ${listLiteral(FALSE_KEYS)}.includes(keyOf(value)) ? 0 : NaN;
}`,
    terms.uses('date') &&
      `/** Days since 1970-01-01, from a Date or an ISO 8601 string. A time without a zone is in UTC. */
function readDate${signature()} {
  if (MISSING.has(keyOf(value))) return null;
  if (value instanceof Date) return value.getTime() / 86400000;
  const [, day, time = "00:00", zone = "z"] = /${ISO_DATE_PATTERN}/.exec(keyOf(value)) ?? [];
  // Date.parse would take 30 February for a day in March.
  if (!day || new Date(day).getUTCDate() !== Number(day.slice(8))) return NaN;
  return Date.parse(\`\${day}T\${time}\${zone.toUpperCase()}\`) / 86400000;
}`,
  ];
}
