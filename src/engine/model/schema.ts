import * as z from 'zod';
import { SCORE_NAMES } from '../evaluation/scores.js';
import { TERM_KINDS, type Term } from '../features/terms/index.js';
import { trainOptionsSchema } from '../options.js';
import { version1Schema } from './migration.js';
import type { Model } from './model.js';
import { CONTAINERS } from '../table/table.js';

export const MODEL_FORMAT = 'logitlab-model';
export const MODEL_VERSION = 2;

const tally = z.int().min(0);
const share = z.number().min(0).max(1);
const spread = z.number().min(0);

// Inputs and terms are strict: a key that this release does not know could change the score.
const input = z.discriminatedUnion('kind', [
  z.strictObject({
    name: z.string(),
    kind: z
      .enum(['number', 'boolean', 'date', 'time'])
      .describe('Booleans are 0 and 1. Dates are days since 1970-01-01, and times hours since midnight.'),
    unit: z.string().optional().describe('What the cells carry. With %, 12% is the number 0.12.'),
    decimal: z.enum(['.', ',']).optional().describe('Settles 1,234. It is a point unless given.'),
    dateOrder: z.enum(['dmy', 'mdy']).optional().describe('Settles 01/02/2024.'),
    wordsAreMissing: z.boolean().optional().describe('Any cell that is no value counts as missing.'),
    beyondLimit: z
      .enum(['limit', 'missing'])
      .optional()
      .describe('What <0.5 is read as. Unless given, it is missing only with wordsAreMissing.'),
    missingCodes: z.array(z.number()).optional().describe('Numbers that stand for a missing value.'),
    refusesPercent: z.boolean().optional().describe('Training had bare numbers such as 15, so 15% is refused.'),
  }),
  z.strictObject({
    name: z.string(),
    kind: z.literal('text'),
    levels: z.array(z.string()).describe('The levels seen in training. The empty level stands for a missing value.'),
    matchCase: z.boolean().optional().describe('Letter case counts.'),
    pooled: z.boolean().optional().describe('Any other text that is not missing counts as the level (other).'),
  }),
]);

const kit = { array: z.array, boolean: z.boolean, int: z.int, number: z.number, string: z.string, tuple: z.tuple };
const [firstKind, ...otherKinds] = Object.entries(TERM_KINDS).map(([name, kind]) =>
  z.strictObject({
    kind: z.literal(name),
    inputs: z.array(tally).min(1).describe('The indexes of the inputs that it reads.'),
    ...kind.fields(kit),
    factors: z.array(z.number().positive()).optional().describe("Multipliers of its features' penalty."),
  }),
);
const term = z.discriminatedUnion('kind', [firstKind, ...otherKinds]) as unknown as z.ZodType<Term>;

const fit = z.object({
  lambda: spread.describe('The strength of the penalty, as glmnet spells it.'),
  l1Ratio: share.describe('The share of L1 in the penalty.'),
  gamma: share.optional().describe('The share of the penalized solution in a relaxed fit.'),
  objective: z.number().describe('Mean log-loss on the training rows, plus the penalty.'),
  converged: z.boolean(),
  trainRows: tally,
  totalWeight: spread.optional().describe('Of the training rows, where a column gave them weights.'),
  uncertainty: z
    .object({ kind: z.enum(['standard-error', 'posterior']), intercepts: z.array(spread), clusters: tally.optional() })
    .optional(),
  crossValidation: z.object({ folds: tally, score: z.number(), standardError: spread }).optional(),
});

const scores = z.object({
  rows: spread,
  accuracy: z.number(),
  baseline: z.number().describe('The accuracy of always guessing the most common training class.'),
  kappa: z.number(),
  auc: z.number().nullable(),
  logLoss: z.number(),
  precision: z.number().nullable(),
  recall: z.number().nullable(),
  brier: z.number().optional(),
  calibrationSlope: z.number().nullable().optional(),
  averagePrecision: z.number().nullable().optional(),
  intervals: z
    .record(z.enum(SCORE_NAMES), z.tuple([z.number(), z.number()]).nullable())
    .optional()
    .describe('95% confidence intervals.'),
});

/** The part of a table's layout that a model keeps. */
export const savedLayout = z.object({
  container: z.enum(CONTAINERS).optional().describe('What the data is, if not plain text.'),
  encoding: z.string().optional().describe("iconv-lite's own name for it. Absent for UTF-8."),
  byteOrderMark: z.boolean().optional(),
  delimiter: z.string(),
  unquoted: z.boolean().optional().describe('Some quotes are ordinary characters.'),
  firstLine: tally.describe('The line of the header, or of the first row, counted from 1.'),
  descriptionLines: z.array(tally).optional().describe('Where the rows of units or questions start.'),
  decimal: z.enum(['.', ',']),
  dateOrder: z.enum(['dmy', 'mdy']).optional(),
});

const data = z.object({
  file: z.string().optional().describe('The training data, relative to this file.'),
  testFile: z.string().optional().describe('The test data, relative to this file.'),
  sha256: z.string().optional().describe("SHA-256 of the training data's bytes."),
  rows: tally,
  classRows: z
    .object({ all: z.array(tally), train: z.array(tally) })
    .optional()
    .describe('The usable rows of each class, and those that were trained on.'),
  header: z.boolean(),
  layout: savedLayout.optional().describe('How the training data was written, whether detected or given.'),
  columns: z.array(z.string()).describe("The names of all the data's columns, in order."),
  heldOut: z
    .string()
    .regex(/^[\da-f]*$/)
    .optional()
    .describe('Marks the rows that were not trained on, four to a digit.'),
});

/** Keys are saved in this order. Unknown keys are dropped, so that a file with later additions still opens. */
export const modelSchema = z.object({
  format: z.literal(MODEL_FORMAT),
  version: z.literal(MODEL_VERSION),
  target: z.string().describe('The column that the model predicts.'),
  classes: z.array(z.string()).min(2).describe('Of two classes the positive one is last.'),
  positive: z.string().nullable().describe('Null with more than two classes.'),
  intercepts: z.array(z.number()).describe('One for two classes, else one for each class.'),
  threshold: share
    .optional()
    .describe('Of two classes, the probability from which a row is positive. 0.5 unless given.'),
  inputs: z.array(input).describe('How the cells of each column are read.'),
  terms: z.array(term).describe('How inputs become features, which are numbered term after term.'),
  weights: z
    .array(z.number())
    .describe("For each intercept in turn, one for each feature, in the feature's own units."),
  means: z.array(z.number()).describe('Of each feature over the training rows. It replaces a missing value.'),
  scales: z.array(spread).describe('The population standard deviation of each feature over the training rows.'),
  standardErrors: z.array(spread.nullable()).optional().describe('Of each weight, of the kind in fit.uncertainty.'),
  ratioErrors: z.array(spread.nullable()).optional().describe('Of each log odds ratio, where those differ.'),
  profiles: z
    .array(z.tuple([z.number(), z.number(), spread]).nullable())
    .optional()
    .describe('The 95% profile-likelihood interval and the chi-squared of each weight, and then of the intercept.'),
  stability: z.array(share.nullable()).optional().describe('The share of subsamples that chose each feature.'),
  distributions: z
    .array(z.object({ term: tally, from: z.number().optional(), step: spread.optional(), shares: z.array(share) }))
    .optional()
    .describe("Histograms of the terms' inputs over the training rows, for drawing."),
  fit,
  test: scores.nullable().describe('Scores on the test rows. Null where none were held out.'),
  nested: scores.optional().describe('Scores by nested cross-validation over all rows.'),
  latest: scores.optional().describe('Scores on the latest rows, of a fit to the earlier ones.'),
  options: z.object(trainOptionsSchema.shape).describe('The options of the run.'),
  data,
  notes: z.array(z.object({ code: z.string(), message: z.string(), warning: z.boolean().optional() })),
}) satisfies z.ZodType<Model>;

/** The JSON Schema of `*.logit.json`, for editors. */
export function modelJsonSchema(): object {
  return {
    title: 'Logit Lab model',
    ...z.toJSONSchema(z.union([modelSchema, version1Schema]), { target: 'draft-7', io: 'input' }),
  };
}
