import { DEFAULT_THRESHOLD, type Model } from '../model/model.js';
import { javascriptReader } from './javascript-reader.js';
import { bracketed, listLiteral, paragraphs, quoted } from './literals.js';
import { Program, type Addend, type Syntax } from './program.js';

/** In the printed text, what only TypeScript gets lies between « and ». */
const TYPES = /«([^»]*)»/g;

const SYNTAX: Syntax = {
  value: (cell) => `x[${cell}]`,
  isMissing: (value) => `Number(${value} === null)`,
  isLevel: (value, label) => `Number(${value} === ${quoted(label)})`,
  hasWord: (value, word) => `hasWord(${value}, ${quoted(word)})`,
  hasSign: (value, sign) => `Number(${value}.includes(${quoted(sign)}))`,
  clamp: (value, low, high) => `Math.min(Math.max(${value}, ${low}), ${high})`,
  compare: (comparison) => `Number(${comparison})`,
  fill: (tests, mean, value) => `${tests.join(' || ')} ? ${mean} : ${value}`,
};

const twoClasses = (
  threshold = DEFAULT_THRESHOLD,
): string => `/** The positive class is predicted from this probability up. */
export const THRESHOLD = ${threshold};

/** The probability of the positive class, which is the last of CLASSES. */
export function predictProbability(row«: Row»)«: number» {
  return 1 / (1 + Math.exp(-logOdds(row)[0]«!»));
}

export function predict(row«: Row»)«: string» {
  return CLASSES[predictProbability(row) >= THRESHOLD ? 1 : 0]«!»;
}`;

const SEVERAL_CLASSES = `/** The probability of each class. */
export function predictProbability(row«: Row»)«: Record<string, number>» {
  const scores = logOdds(row);
  const odds = scores.map((score) => Math.exp(score - Math.max(...scores)));
  const total = odds.reduce((sum, value) => sum + value);
  return Object.fromEntries(CLASSES.map((label, k) => [label, odds[k]«!» / total]));
}

export function predict(row«: Row»)«: string» {
  const scores = logOdds(row);
  return CLASSES[scores.indexOf(Math.max(...scores))]«!»;
}`;

const LOG_ODDS = `function logOdds(row«: Row»)«: number[]» {
  const [x, scores] = [readRow(row), [...INTERCEPTS]];
  for (const term of TERMS) {
    const [weights, value] =
      typeof term === "function" ? term(x) : [x[term.of] === null ? term.average : (term.levels.get(x[term.of]) ?? []), 1];
    weights.forEach((weight, k) => (scores[k]«!» += weight * value));
  }
  return scores;
}«

export type Row = Readonly<Record<string, unknown>>;
type Term =
  | ((x: any[]) => [weights: number[], value: number])
  | { of: number; average: number[]; levels: Map<unknown, number[]> };»`;

const CURVE = `/** A broken line through the values at some knots, flat beyond its ends. A missing number takes the average. */
function curve(x«: number | null», average«: number[]», knots«: [number, number[]][]»)«: number[]» {
  if (x === null) return average;
  const next = knots.findIndex(([knot]) => x < knot);
  if (next <= 0) return knots[next === 0 ? 0 : knots.length - 1]«!»[1];
  const [[low, from], [high, to]] = [knots[next - 1]«!», knots[next]«!»];
  return from.map((value, k) => value + ((to[k]«!» - value) * (x - low)) / (high - low));
}`;

/** An ES module that scores one row. */
export function javascriptScorer(model: Model, language: 'javascript' | 'typescript'): string {
  const program = new Program(model, SYNTAX);
  const addends = program.addends();
  const code = paragraphs([
    `// Predicts ${quoted(model.target)}. Exported from Logit Lab; it has no dependencies.
// A row is an object keyed by column name. A missing value is null, NaN, "" or a mark such as "NA".
// An absent column, or a value that cannot be read, throws.`,
    `export const CLASSES«: readonly string[]» = ${listLiteral(model.classes)};`,
    `const INTERCEPTS = ${listLiteral(model.intercepts)};`,
    '// Weights and the value that they multiply, or the weights of each level.\n// An unknown level takes their average. x holds what INPUTS read.\n' +
      bracketed('const TERMS«: Term[]» = [', addends.map(termOf), '];'),
    model.classes.length === 2 ? twoClasses(model.threshold) : SEVERAL_CLASSES,
    LOG_ODDS,
    addends.some((addend) => 'knots' in addend) && CURVE,
    ...javascriptReader(program.cells),
  ]);
  return code.replace(TYPES, language === 'typescript' ? '$1' : '');
}

function termOf(addend: Addend): string {
  const comment = ` // ${quoted(addend.name)}`;
  if ('code' in addend) return `(x) => [${listLiteral(addend.weights)}, ${addend.code}],${comment}`;
  if ('knots' in addend) {
    const knots = addend.knots.map(([knot, values]) => `[${knot}, ${listLiteral(values)}],`);
    return bracketed(`(x) => [curve(x[${addend.cell}], ${listLiteral(addend.average)}, [${comment}`, knots, ']), 1],');
  }
  const open = `{ of: ${addend.cell}, average: ${listLiteral(addend.average)}, levels: new Map([${comment}`;
  const levels = addend.levels.map(([label, weights]) => `[${quoted(label)}, ${listLiteral(weights)}],`);
  return bracketed(open, levels, ']) },');
}
