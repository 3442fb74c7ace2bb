import { Command } from 'commander';
import { parseTrainOptions, readOptionsOf, trainOptionsSchema } from '../engine/options.js';
import { checkOutput, saveModel } from '../runner/files.js';
import { LocalWorkers } from '../runner/local.js';
import { checkInputs, prepareRun, readDataset } from '../runner/runs.js';
import { addSchemaFlags, parseNumber } from './flags.js';
import { interruptible, print, printJson, withProgress } from './terminal.js';
import { outcomeJson, outcomeLines, type Outcome } from './train-report.js';

/** Every other flag is an option of the run. */
interface Flags {
  test?: string;
  compare?: boolean;
  compareShapes?: boolean;
  threads?: number;
  out?: string;
  json?: boolean;
}

export function trainCommand(): Command {
  const command = new Command('train')
    .description('fit a model, and print its scores and weights')
    .argument('<file>', 'a CSV, LIBSVM, Excel or Parquet file, which may be gzipped, or - for standard input')
    .option('--out <model>', 'save the model to this *.logit.json file')
    .option('--json', 'print one JSON object instead of the summary')
    .option('--test <file>', 'score on this file instead of holding rows out')
    .option('--compare', 'also fit no penalty, L1 and L2 on the same split')
    .option('--compare-shapes', 'also fit straight weights, curves, and curves and pairs on the same split')
    .option('--threads <n>', 'the number of threads (default: one for each core)', parseNumber);
  return addSchemaFlags(command, trainOptionsSchema).action(train);
}

async function train(
  path: string,
  { test, compare, compareShapes, threads, out, json, ...input }: Flags,
): Promise<void> {
  const options = parseTrainOptions(input);
  const workers = new LocalWorkers(threads);
  checkInputs(path, test);
  if (out !== undefined) await checkOutput(out, [path, test]);

  const outcome = await withProgress(async (onEvent): Promise<Outcome> => {
    const start = performance.now();
    await workers.warmFor({ path });
    const dataset = await readDataset({ path }, readOptionsOf(options), { onEvent });
    const read = performance.now();
    const run = prepareRun(dataset, options, test === undefined ? undefined : { path: test });
    return workers.use(dataset.table, options, { onEvent }, async (job) => {
      const fit = await run.finish(await run.train(job), job);
      const seconds = { read: (read - start) / 1000, fit: (performance.now() - read) / 1000 };
      const comparisons = [
        ...(compare ? await run.compare(job, () => {}) : []),
        ...(compareShapes ? await run.compare(job, () => {}, 'shape') : []),
      ];
      return { fit, crossValidation: run.crossValidation, ...(comparisons.length > 0 && { comparisons }), seconds };
    });
  }).finally(() => workers.release());

  if (out !== undefined) await interruptible((signal) => saveModel(outcome.fit.model, out, { signal }));
  if (json) printJson(outcomeJson(outcome));
  else print([...outcomeLines(outcome), ...(out === undefined ? [] : ['', `Saved the model to ${out}`])]);
}
