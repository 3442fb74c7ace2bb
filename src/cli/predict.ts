import { Command } from 'commander';
import { noteLines } from '../engine/export/report.js';
import { predict } from '../engine/model/predict.js';
import { count } from '../engine/notes.js';
import { parseTrainOptions, readOptionsOf, readOptionsSchema } from '../engine/options.js';
import { checkOutput, checkStandardOutput, loadModel } from '../runner/files.js';
import { openTable } from '../runner/formats/open.js';
import { predictToFile } from '../runner/predict.js';
import { addSchemaFlags, parseNumber } from './flags.js';
import { interruptible, print, printData, withProgress } from './terminal.js';

export function predictCommand(): Command {
  const command = new Command('predict')
    .description("print a file's rows, each with its predicted class and probability")
    .argument('<model>', 'a *.logit.json file')
    .argument('<file>', "a table with the model's columns, in any format that train reads, or - for standard input")
    .option('--out <csv>', 'write to this file instead')
    .option('--reasons <k>', "add each row's K largest shares of the log-odds", parseNumber);
  // The model decides which columns are text.
  return addSchemaFlags(command, readOptionsSchema.omit({ beyondLimit: true, asText: true, matchCase: true })).action(
    run,
  );
}

async function run(
  modelPath: string,
  path: string,
  { out, reasons, ...input }: { out?: string; reasons?: number },
): Promise<void> {
  const options = { ...readOptionsOf(parseTrainOptions(input)), reasons };
  const model = await loadModel(modelPath);
  if (out === undefined) {
    await checkStandardOutput([path, modelPath, model.data.file, model.data.testFile]);
    const prediction = predict(model, openTable({ path }), options);
    for await (const text of prediction) await printData(text);
    return print(noteLines(prediction.notes), process.stderr);
  }
  await checkOutput(out, [modelPath]);
  const { rows, notes } = await interruptible((signal) =>
    withProgress((onEvent) => predictToFile(model, { path }, options, out, { signal, onEvent })),
  );
  print([...noteLines(notes), `Wrote ${count(rows, 'row')} to ${out}`], process.stderr);
}
