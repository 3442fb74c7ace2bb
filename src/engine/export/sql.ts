import { DataError } from '../errors.js';
import { WORD_BREAKS } from '../features/expression.js';
import { DEFAULT_THRESHOLD, type Model } from '../model/model.js';
import { listNames } from '../notes.js';
import { bracketed, quoted } from './literals.js';
import { Program, type Addend, type Syntax } from './program.js';
import { checkSigmas, withOneSigma } from './spellings.js';
import { sqlReader } from './sql-reader.js';
import { sqlLiteral, sqlName } from './sql-text.js';

/** SQLite refuses an expression more than 1,000 levels deep, so long sums are bracketed in groups. */
const TERMS_IN_A_GROUP = 400;

const keyLiteral = (key: string): string => sqlLiteral(withOneSigma(key));

/** A refused cell is NULL, which every operator here passes on, as OR would not. */
const SYNTAX: Syntax = {
  value: (cell) => `x${cell}`,
  isMissing: (value) => `(${value} = '')`,
  isLevel: (value, label) => `(${value} = ${sqlLiteral(label)})`,
  hasWord: (value, word) => `(${value} GLOB ${keyLiteral(`*[${WORD_BREAKS}]${word}[${WORD_BREAKS}]*`)})`,
  hasSign: (value, sign) => `(instr(${value}, ${keyLiteral(sign)}) > 0)`,
  clamp: (value, low, high) => `min(max(${value}, ${low}), ${high})`,
  compare: (comparison) => `(${comparison})`,
  fill: (tests, mean, value) => `CASE ${tests.join(' | ')} WHEN 1 THEN ${mean} WHEN 0 THEN ${value} END`,
};

/** One SQLite query that scores every row of a table. */
export function sqlScorer(model: Model): string {
  const program = new Program(model, SYNTAX);
  const addends = program.addends();
  checkNames(new Set(program.cells.map(({ input }) => input.name)));
  checkSigmas(program.cells, 'SQL');
  const scores = model.intercepts.map((_, k) => `logitlab_score_${k + 1}`);
  const sums = model.intercepts.map((intercept, k) => `${sumOf(intercept, addends, k)} AS ${scores[k]},`);
  return `-- Predicts ${quoted(model.target)}. Exported from Logit Lab, for SQLite 3.35 or later.
-- It scores the table named data. For another, change FROM data in the first step.
-- A missing value is NULL, '' or a mark such as 'NA'. A row with a value that cannot be read gets NULL.
-- An unknown level is read as '', and takes its column's average effect.
WITH
logitlab_rows AS MATERIALIZED (SELECT *, row_number() OVER () AS logitlab_row FROM data),
${sqlReader(program.cells)},
${bracketed('logitlab_scores AS MATERIALIZED (SELECT', sums, '  logitlab_row FROM logitlab_inputs)')}
SELECT
  *,
  ${(model.classes.length === 2 ? twoClasses : severalClasses)(model, scores).join(',\n  ')}
FROM logitlab_rows JOIN logitlab_scores USING (logitlab_row) ORDER BY logitlab_row;
`;
}

function twoClasses({ classes, threshold = DEFAULT_THRESHOLD }: Model, [score]: string[]): string[] {
  const [probability, [negative, positive]] = [`1.0 / (1.0 + exp(-${score}))`, classes.map(sqlLiteral)];
  const prediction = `CASE ${probability} >= ${threshold} WHEN 1 THEN ${positive} WHEN 0 THEN ${negative} END`;
  return [`${prediction} AS prediction`, `${probability} AS probability`];
}

function severalClasses({ classes }: Model, scores: string[]): string[] {
  const choices = scores.map((score, k) => `WHEN ${score} THEN ${sqlLiteral(classes[k])}`);
  const probability = (own: string, k: number): string =>
    `1.0 / (${scores.map((score) => `exp(${score} - ${own})`).join(' + ')}) AS ${sqlName(`probability_${classes[k]}`)}`;
  return [`CASE max(${scores.join(', ')}) ${choices.join(' ')} END AS prediction`, ...scores.map(probability)];
}

function sumOf(intercept: number, addends: Addend[], k: number): string {
  const lines = addends.flatMap((addend) => {
    const comment = ` -- ${quoted(addend.name)}`;
    if ('code' in addend) return addend.weights[k] === 0 ? [] : `+ ${addend.weights[k]} * ${addend.code}${comment}`;
    if ('knots' in addend) {
      const [x, { knots }] = [`x${addend.cell}`, addend];
      const pieces = knots.map(([high, to], at) => {
        const [low, from] = knots[at - 1] ?? [];
        if (!from) return `WHEN ${x} <= ${high} THEN ${to[k]}`;
        return `WHEN ${x} <= ${high} THEN ${from[k]} + (${x} - (${low})) * ${(to[k] - from[k]) / (high - low)}`;
      });
      const [last, values] = knots.at(-1)!;
      return bracketed(
        `+ CASE WHEN ${x} = '' THEN ${addend.average[k]}${comment}`,
        pieces,
        `WHEN ${x} > ${last} THEN ${values[k]} END`,
      );
    }
    const levels = addend.levels.map(([label, weights]) => `WHEN ${sqlLiteral(label)} THEN ${weights[k]}`);
    return bracketed(`+ CASE x${addend.cell}${comment}`, levels, `WHEN '' THEN ${addend.average[k]} ELSE 0 END`);
  });
  const groups = [String(intercept)];
  while (lines.length > 0) groups.push(bracketed('(', lines.splice(0, TERMS_IN_A_GROUP), ')'));
  return groups.join(' + ');
}

function checkNames(names: Set<string>): void {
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
