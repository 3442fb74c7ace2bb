import * as z from 'zod';
import { CODE_CHOICE } from './code-choices.js';
import { UsageError } from './errors.js';
import { refinementConflict } from './refinements.js';
import { SOLVER_NAMES, SOLVERS } from './solvers/capabilities.js';
import { hasStrength } from './strength.js';

const INCLUDES_ZERO = 'the range must include 0';
const names = z.array(z.string()).default([]);

/** How to read a file. Whatever is left out is detected. */
export const readOptionsSchema = z.strictObject({
  delimiter: z.string().length(1).optional().describe('the character between cells'),
  header: z.boolean().optional().describe('whether the first row names the columns'),
  headerRows: z
    .int()
    .min(1)
    .max(20)
    .optional()
    .describe('the rows of the header: its names, then any units or questions'),
  encoding: z.string().optional().describe('text encoding of a file without a byte-order mark, such as windows-1252'),
  sheet: z.string().optional().describe("the name of a workbook's sheet"),
  decimal: z.enum(['.', ',']).optional().describe('the decimal mark'),
  dateOrder: z.enum(['dmy', 'mdy']).optional().describe('whether 01/02/2024 starts with the day or the month'),
  beyondLimit: z
    .enum(['limit', 'missing'])
    .optional()
    .describe('read a value such as <0.5 as its limit (if not given) or as missing'),
  asText: names.describe('treat this column as categories'),
  asNumber: names.describe('treat this column as numbers, and any words in it as missing'),
  matchCase: z.array(z.string()).optional().describe('treat this column as categories in which letter case counts'),
});

export const trainOptionsSchema = readOptionsSchema.extend({
  target: z.string().optional().describe('the column to predict'),
  positive: z.string().optional().describe('the class whose probability is reported'),
  exclude: names.describe('leave this column out'),
  include: names.describe('use this column even if it looks like an identifier or free text'),
  missing: z
    .enum(['mark', 'fill', 'drop'])
    .default('mark')
    .describe('fill missing numbers with the mean and mark them by a feature, only fill them, or drop the row'),
  missingCode: z
    .array(z.union([z.number(), z.string().regex(CODE_CHOICE, 'expected a number, "none" or NAME=X')]))
    .optional()
    .describe('a number that means missing, in every column or in one; "none" keeps the likes of -999 as numbers'),
  minLevelRows: z
    .int()
    .min(1)
    .optional()
    .describe('in a column of many levels, pool those with fewer training rows than this (5 if not given)'),
  shape: z
    .enum(['straight', 'curves', 'pairs'])
    .default('straight')
    .describe('give each number one weight, let its effect bend, or also let pairs of columns act together'),
  curve: z.array(z.string()).optional().describe('give this column a curve, whatever the shape'),
  straight: z.array(z.string()).optional().describe('give this column no curve, and put it in no pair unasked'),
  pair: z
    .array(z.tuple([z.string(), z.string()]))
    .optional()
    .describe('let these two columns act together, whatever the shape'),
  asWords: z.array(z.string()).optional().describe('read this text column as its words and pairs of words'),
  penalty: z.enum(['l1', 'l2', 'elastic-net', 'firth', 'none']).default('l1').describe('the kind of regularization'),
  l1Ratio: z
    .union([z.number().min(0).max(1), z.literal('auto')], 'expected a number from 0 to 1, or "auto"')
    .optional()
    .describe('the share of L1 in the elastic net (0.5 if not given), or "auto" to cross-validate it'),
  lambda: z.number().min(0).optional().describe('fit at exactly this strength, without cross-validation'),
  prior: z.enum(['uniform', 'gauss', 'laplace']).optional().describe('the penalty, named as a prior'),
  variance: z.number().positive().optional().describe('the strength, as the variance of the prior'),
  c: z.number().positive().optional().describe("the strength, as scikit-learn's C"),
  lambdaCount: z.int().min(2).max(1000).default(100).describe('the number of strengths on the path'),
  rule: z
    .enum(['best', '1se'])
    .default('best')
    .describe('take the best lambda, or the largest within one standard error'),
  score: z.enum(['log-loss', 'auc', 'error']).default('log-loss').describe('what cross-validation measures'),
  testFraction: z.number().min(0).max(0.9).default(0.2).describe('the share of rows held out for testing'),
  folds: z.int().min(2).max(100).default(10).describe('the number of cross-validation folds'),
  groupBy: z.string().optional().describe('keep rows with the same value of this column on one side of every split'),
  independentRows: z.boolean().default(false).describe('tie no rows together, even if an identifier or a row repeats'),
  time: z
    .string()
    .optional()
    .describe('test on the rows that are latest in this column, with folds that only look forward'),
  nested: z.boolean().optional().describe('also score by nested cross-validation (default: on a small table)'),
  refitAll: z
    .boolean()
    .default(false)
    .describe('fit the final model on all rows, and keep the held-out scores with it'),
  threshold: z
    .number()
    .min(0)
    .max(1)
    .optional()
    .describe('the probability from which a row is positive (0.5 if not given)'),
  costRatio: z
    .number()
    .positive()
    .optional()
    .describe('set the threshold for a miss that costs this many false alarms'),
  recall: z
    .number()
    .positive()
    .max(1)
    .optional()
    .describe('set the threshold at which cross-validation finds this share of the positive rows'),
  seed: z.int32().default(1).describe('the seed of every random choice'),
  solver: z.enum(SOLVER_NAMES).default('newton').describe('the method of fitting'),
  epochs: z.int().min(1).max(100_000).optional().describe('the most epochs that SAG or the swarm may take'),
  weights: z.string().optional().describe('the column that holds row weights'),
  balanced: z.boolean().default(false).describe('weight the rows so that every class counts equally'),
  penaltyFactor: z
    .array(z.strictObject({ name: z.string(), factor: z.number().min(0) }))
    .default([])
    .describe("multiply a column's penalty; 0 forces the column in"),
  relax: z
    .union([z.number().min(0).max(1), z.literal('auto')], 'expected a number from 0 to 1, or "auto"')
    .optional()
    .describe("blend with an unpenalized refit of the chosen features: glmnet's gamma, where 0 is the refit alone"),
  sign: z
    .array(z.strictObject({ name: z.string(), sign: z.enum(['+', '-']) }))
    .optional()
    .describe("allow a column's weight only this sign, which makes its curve monotone"),
  bound: z
    .array(
      z.strictObject({
        name: z.string(),
        low: z.number().max(0, INCLUDES_ZERO).optional(),
        high: z.number().min(0, INCLUDES_ZERO).optional(),
      }),
    )
    .optional()
    .describe("keep a column's weight, in its own units, within a range that includes 0"),
  offset: z.string().optional().describe('add this column to the log-odds as it is, with a weight of 1'),
  standardize: z
    .boolean()
    .default(true)
    .describe('penalize the weights of standardized features, not of their own units'),
  stableSet: z.boolean().default(false).describe('fit only the features that most halves of the rows choose early'),
  reference: z
    .array(z.strictObject({ name: z.string(), level: z.string() }))
    .optional()
    .describe(
      "the level that a text column's odds ratios are measured against (the alphabetically first if not given)",
    ),
  grouped: z.boolean().default(false).describe("select a column's levels, and its weights across classes, together"),
  stability: z
    .int()
    .min(0)
    .max(1000)
    .default(0)
    .describe('refit on this many subsamples to see how stable the selection is'),
});

export type ReadOptions = z.output<typeof readOptionsSchema>;
export type ReadInput = z.input<typeof readOptionsSchema>;
export type TrainOptions = z.output<typeof trainOptionsSchema>;
export type TrainInput = z.input<typeof trainOptionsSchema>;

/** At most one of these sets the threshold. */
export type ThresholdChoice = Pick<TrainOptions, 'threshold' | 'costRatio' | 'recall'>;

/** Validates options and fills in the defaults. */
export function parseTrainOptions(input: unknown): TrainOptions {
  const parsed = trainOptionsSchema.safeParse(input);
  if (!parsed.success) {
    const [{ path, message }] = parsed.error.issues;
    throw new UsageError(path.length > 0 ? `Option ${String(path[0])}: ${message}` : message);
  }
  const options = parsed.data;
  const implied = options.prior
    ? PENALTY_OF_PRIOR[options.prior]
    : options.l1Ratio === undefined
      ? null
      : 'elastic-net';
  if (implied && (input as TrainInput).penalty === undefined) options.penalty = implied;
  const conflict = conflictIn(options);
  if (conflict) throw new UsageError(conflict);
  return options;
}

const PENALTY_OF_PRIOR = { uniform: 'none', gauss: 'l2', laplace: 'l1' } as const;

function conflictIn(options: TrainOptions): string | undefined {
  const { penalty, prior, l1Ratio, lambda, variance, c } = options;
  const strengths = [lambda, variance, c].filter((strength) => strength !== undefined);
  if (strengths.length > 1) return 'Give the strength in one way only: as lambda, as a variance or as C.';
  if ([options.threshold, options.costRatio, options.recall].filter((value) => value !== undefined).length > 1)
    return 'Set the threshold in one way only: by hand, from a cost ratio or for a recall.';
  if (options.independentRows && options.groupBy !== undefined) return 'Rows cannot be both grouped and independent.';
  if (prior && PENALTY_OF_PRIOR[prior] !== penalty)
    return `The ${prior} prior is not the penalty "${penalty}". Give one of them.`;
  if (!hasStrength(penalty) && strengths.some((strength) => strength > 0))
    return `${penalty === 'none' ? 'A fit without a penalty' : "Firth's penalty"} has no strength to set.`;
  if (penalty === 'elastic-net' && variance) return 'A variance needs the Gauss prior (L2) or the Laplace prior (L1).';
  if (penalty !== 'elastic-net' && l1Ratio !== undefined && l1Ratio !== l1RatiosOf(options)[0]) {
    return `An L1 ratio belongs to the elastic net, but the penalty is "${penalty}".`;
  }
  if (l1Ratio === 'auto' && strengths.length > 0)
    return 'An automatic L1 ratio needs cross-validation, so leave the strength out.';
  if (options.grouped && !SOLVERS[options.solver].selectsGroups) return 'Grouped selection needs the Newton solver.';
  return refinementConflict(options, l1RatiosOf(options));
}

/** The mixes to try. */
export function l1RatiosOf({ penalty, l1Ratio = 0.5 }: TrainOptions): number[] {
  if (penalty !== 'elastic-net') return [penalty === 'l1' ? 1 : 0];
  return l1Ratio === 'auto' ? [1, 0.75, 0.5, 0.25, 0.05] : [l1Ratio];
}

export function readOptionsOf(options: ReadOptions): ReadOptions {
  return readOptionsSchema.strip().parse(options);
}
