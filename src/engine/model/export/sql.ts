import { DataError } from '../../errors.js';
import { listNames } from '../../notes.js';
import type { Model } from '../model.js';
import { quoted } from './literals.js';
import { numberOf, weightOfLevel } from './sql-terms.js';
import { sqlCharacters, sqlLiteral, sqlName } from './sql-text.js';
import { BLANKS, MISSING_KEYS, termsOf, type Terms } from './terms.js';

/** SQLite refuses an expression more than 1,000 levels deep, so long sums are bracketed in groups. */
const TERMS_IN_A_GROUP = 100;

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
-- Inside a level, rare blanks such as the em space, and a mix of composed and separate accents, do not match.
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
