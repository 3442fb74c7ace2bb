import { DataError } from '../../errors.js';
import { listNames } from '../../notes.js';
import { LIMITS } from '../../table/limits.js';
import type { Model } from '../model.js';
import { quoted } from './literals.js';
import { caselessPattern, sqlCharacters, sqlLiteral, sqlName } from './sql-text.js';
import {
  BLANKS,
  FALSE_KEYS,
  MISSING_KEYS,
  termsOf,
  TRUE_KEYS,
  type NumberTerm,
  type Terms,
  type TextTerm,
} from './terms.js';

/** SQLite refuses an expression more than 1,000 levels deep, so long sums are bracketed in groups. */
const TERMS_IN_A_GROUP = 100;
/** The capitals whose lower case holds an ASCII letter: the dotted I and the kelvin sign. */
const ODD_CAPITALS = ['\u0130', '\u212a'];

/** One SQLite query that scores every row of a table. */
export function sqlScorer(model: Model): string {
  const terms = termsOf(model);
  checkNames([...terms.numbers, ...terms.texts].map(({ name }) => name));
  const scores = model.intercepts.map((_, k) => `logitlab_score_${k + 1}`);
  const sums = scores.map((score, k) => `    ${sum(model, terms, k)}\n    AS ${score},\n`);
  return `-- Predicts ${quoted(model.target)}. Exported from Logit Lab, for SQLite 3.35 or later.
-- It scores the table named data. For another, write FROM your_table AS data near the end.
-- A missing value is NULL, '' or a mark such as 'NA'. A level that is not listed adds nothing.
-- A row with a value that cannot be read gets NULL.
WITH
logitlab_blanks(blanks) AS (VALUES (${sqlCharacters(BLANKS)})),
logitlab_missing(mark) AS (VALUES ${MISSING_KEYS.map((key) => `(${sqlLiteral(key)})`).join(', ')}),
logitlab_scored AS (
  SELECT
${sums.join('')}    data.*
  FROM data
)
SELECT
  *,
  ${(model.classes.length === 2 ? twoClasses : severalClasses)(model.classes, scores).join(',\n  ')}
FROM logitlab_scored;
`;
}

function twoClasses([negative, positive]: string[], [score]: string[]): string[] {
  return [
    `CASE WHEN ${score} >= 0 THEN ${sqlLiteral(positive)} WHEN ${score} < 0 THEN ${sqlLiteral(negative)} END AS prediction`,
    `1.0 / (1.0 + exp(-${score})) AS probability`,
  ];
}

function severalClasses(classes: string[], scores: string[]): string[] {
  const choices = scores.map((score, k) => `WHEN ${score} THEN ${sqlLiteral(classes[k])}`);
  const probability = (own: string, k: number): string =>
    `1.0 / (${scores.map((score) => `exp(${score} - ${own})`).join(' + ')}) AS ${sqlName(`probability_${classes[k]}`)}`;
  return [`CASE max(${scores.join(', ')}) ${choices.join(' ')} END AS prediction`, ...scores.map(probability)];
}

function sum(model: Model, { numbers, texts }: Terms, k: number): string {
  const parts = [
    String(model.intercepts[k]),
    ...numbers
      .filter(({ weights }) => weights[k] !== 0)
      .map((term) => `${term.weights[k]} * ${numberOf(term, model.data.decimal)}`),
    ...texts.flatMap((term) => weightOfLevel(term, k)),
  ];
  const groups = [];
  while (parts.length > 0) groups.push(`(${parts.splice(0, TERMS_IN_A_GROUP).join('\n    + ')})`);
  return groups.join('\n    + ');
}

function numberOf({ name, kind, fill }: NumberTerm, decimal: '.' | ',' | undefined): string {
  const cases = [`WHEN key IN logitlab_missing THEN ${fill}`];
  if (kind === 'boolean') {
    cases.push(`WHEN key IN ${list(TRUE_KEYS)} THEN 1`, `WHEN key IN ${list(FALSE_KEYS)} THEN 0`);
  } else if (kind === 'date') {
    cases.push(
      "WHEN key GLOB '[0-9][0-9][0-9][0-9]-*' AND date(substr(key, 1, 10), '+0 days') = substr(key, 1, 10)",
      '  THEN round((julianday(upper(key)) - 2440587.5) * 86400000) / 86400000',
    );
  } else {
    // Only text that is wholly a number equals its own cast.
    const text = decimal === ',' ? "replace(replace(key, '.', '?'), ',', '.')" : 'key';
    cases.push(
      `WHEN abs(CAST(value AS REAL)) > ${LIMITS.magnitude} THEN NULL`,
      "WHEN typeof(value) = 'real' THEN value",
      `WHEN CAST(${text} AS NUMERIC) = ${text} THEN CAST(${text} AS REAL)`,
    );
  }
  return lookUp(cases, `${cellOf(name)} AS value, ${keyOf(cellOf(name))} AS key`);
}

function weightOfLevel({ name, levels }: TextTerm, k: number): string[] {
  const cases = levels
    .filter(({ weights }) => weights[k] !== 0)
    .map(({ keys, weights }) => {
      const pattern = caselessPattern(String(keys[0]));
      return `WHEN key ${pattern === null ? `IN ${list(keys)}` : `GLOB ${sqlLiteral(pattern)}`} THEN ${weights[k]}`;
    });
  if (cases.length === 0) return [];
  const cell = cellOf(name);
  const text = ODD_CAPITALS.filter((capital) => levels.some(({ level }) => level.includes(capital))).reduce(
    (inner, capital) => `replace(${inner}, '${capital}', '${capital.toLowerCase()}')`,
    cell,
  );
  const key = `iif(typeof(${cell}) IN ('integer', 'real'), ${cell}, ${keyOf(text)}) AS key`;
  return [lookUp([...cases, 'ELSE 0'], key)];
}

function lookUp(cases: string[], inputs: string): string {
  return `(SELECT CASE\n${cases.map((line) => `        ${line}\n`).join('')}      END FROM (SELECT ${inputs}))`;
}

/** Qualified, since SQLite takes a bare quoted name for a string when there is no such column. */
function cellOf(name: string): string {
  return `data.${sqlName(name)}`;
}

function keyOf(text: string): string {
  return `lower(trim(coalesce(${text}, ''), (SELECT blanks FROM logitlab_blanks)))`;
}

function list(values: (string | number)[]): string {
  return `(${values.map(sqlLiteral).join(', ')})`;
}

function checkNames(names: string[]): void {
  const seen = new Map<string, string>();
  for (const name of names) {
    const key = name.replace(/[A-Z]/g, (capital) => capital.toLowerCase());
    if (seen.has(key)) {
      const pair = listNames([seen.get(key)!, name]);
      throw new DataError('cannot-export', `SQL cannot tell the columns ${pair} apart. Rename one and train again.`);
    }
    seen.set(key, name);
  }
}
