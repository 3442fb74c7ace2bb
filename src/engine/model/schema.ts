import * as z from 'zod';
import { trainOptionsSchema } from '../options.js';
import type { Model } from './model.js';

export const MODEL_FORMAT = 'logitlab-model';
export const MODEL_VERSION = 1;

const tally = z.int().min(0);
const share = z.number().min(0).max(1);
const spread = z.number().min(0);

const column = z.discriminatedUnion('kind', [
  z.object({
    name: z.string(),
    kind: z.enum(['number', 'boolean', 'date']).describe('Booleans are 0 and 1. Dates are days since 1970-01-01.'),
    fill: z.number().describe('Replaces a missing value.'),
    unit: z.string().optional().describe('What the cells carried. With %, 12% is the number 0.12.'),
  }),
  z.object({
    name: z.string(),
    kind: z.literal('text'),
    levels: z.array(z.string()).describe('The levels seen in training. The empty level stands for a missing value.'),
  }),
]);

const feature = z.object({
  name: z.string(),
  column: z.string().describe('The column that this feature reads.'),
  level: z.string().optional().describe('The feature is 1 where the column holds this level, else 0.'),
  weights: z.array(z.number()).describe("In the column's own units. Times the scale, they are standardized."),
  mean: z.number().describe('Over the training rows.'),
  scale: spread.describe('The population standard deviation over the training rows.'),
  standardErrors: z.array(spread).optional().describe('Of the kind that fit.uncertainty names.'),
  stability: share.optional().describe('The share of subsamples that chose this feature.'),
});

const fit = z.object({
  lambda: spread.describe('The strength of the penalty, as glmnet spells it.'),
  l1Ratio: share.describe('The share of L1 in the penalty.'),
  objective: z.number().describe('Mean log-loss on the training rows, plus the penalty.'),
  converged: z.boolean(),
  trainRows: tally,
  totalWeight: spread.optional().describe('Of the training rows, where a column gave them weights.'),
  uncertainty: z.object({ kind: z.enum(['standard-error', 'posterior']), intercepts: z.array(spread) }).optional(),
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
});

const data = z.object({
  file: z.string().optional().describe('The training data, relative to this file.'),
  testFile: z.string().optional().describe('The test data, relative to this file.'),
  sha256: z.string().optional().describe("SHA-256 of the training data's bytes."),
  rows: tally,
  header: z.boolean(),
  decimal: z.enum(['.', ',']).optional().describe('The decimal mark of the training data.'),
  dateOrder: z.enum(['dmy', 'mdy']).optional().describe('Whether its dates began with the day or the month.'),
  columns: z.array(z.string()).describe("The names of all the data's columns, in order."),
});

/** Keys are saved in this order. Unknown keys are dropped, so that a file with later additions still opens. */
export const modelSchema = z.object({
  format: z.literal(MODEL_FORMAT),
  version: z.literal(MODEL_VERSION),
  target: z.string().describe('The column that the model predicts.'),
  classes: z.array(z.string()).min(2).describe('Of two classes the positive one is last.'),
  positive: z.string().nullable().describe('Null with more than two classes.'),
  intercepts: z.array(z.number()).describe('One for two classes, else one for each class.'),
  features: z.array(feature),
  columns: z.array(column).describe('The columns that scoring reads.'),
  fit,
  test: scores.nullable().describe('Scores on the test rows. Null where none were held out.'),
  options: z.object(trainOptionsSchema.shape).describe('The options of the run.'),
  data,
  notes: z.array(z.object({ code: z.string(), message: z.string(), warning: z.boolean().optional() })),
}) satisfies z.ZodType<Model>;

/** The JSON Schema of `*.logit.json`, for editors. */
export function modelJsonSchema(): object {
  return { title: 'Logit Lab model', ...z.toJSONSchema(modelSchema, { target: 'draft-7', io: 'input' }) };
}
