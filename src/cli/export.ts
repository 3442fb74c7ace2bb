import { relative } from 'node:path';
import { Command, Option } from 'commander';
import { EXPORT_FORMATS, exportModel, type ExportFormat } from '../engine/export/index.js';
import { loadModel, writeAtomically } from '../runner/files.js';
import { interruptible, printData } from './terminal.js';

export function exportCommand(): Command {
  const formats = EXPORT_FORMATS.map(({ id }) => id);
  return new Command('export')
    .description('print a model as code, coefficients or a report')
    .argument('<model>', 'a *.logit.json file')
    .addOption(new Option('--format <format>', 'what to print').choices(formats).makeOptionMandatory())
    .option('--out <file>', 'write to this file instead')
    .action(async (path: string, { format, out }: { format: ExportFormat; out?: string }) => {
      const model = await loadModel(path);
      // A refit script is run from where it was exported.
      const file = model.data.file && relative('.', model.data.file);
      const text = exportModel({ ...model, data: { ...model.data, file } }, format);
      const inputs = [path, model.data.file, model.data.testFile];
      if (out === undefined) await printData(text);
      else await interruptible((signal) => writeAtomically(out, text, { inputs, signal }));
    });
}
