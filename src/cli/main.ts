#!/usr/bin/env node
import { Command, CommanderError } from 'commander';
import manifest from '../../package.json' with { type: 'json' };
import { toFailure } from '../engine/errors.js';
import { exportCommand } from './export.js';
import { withFlagNames } from './flags.js';
import { lessonCommand } from './lesson.js';
import { predictCommand } from './predict.js';
import { print } from './terminal.js';
import { trainCommand } from './train.js';

const EXIT = { data: 1, internal: 1, usage: 2 };

function fail(error: unknown): void {
  // Commander has already printed its message, the help or the version.
  if (error instanceof CommanderError) {
    process.exitCode = error.exitCode === 0 ? 0 : EXIT.usage;
    return;
  }
  const { kind, message } = toFailure(error);
  print([`error: ${withFlagNames(message)}`], process.stderr);
  process.exitCode = EXIT[kind];
}

function program(): Command {
  const root = new Command('logitlab')
    .description('Regularized logistic regression on a CSV file.')
    .version(manifest.version)
    .exitOverride();
  for (const command of [trainCommand(), predictCommand(), exportCommand(), lessonCommand()]) {
    root.addCommand(command.exitOverride());
  }
  return root;
}

process.stdout.on('error', (error: NodeJS.ErrnoException) => {
  // A reader that has seen enough, such as `head`, is no fault.
  if (error.code !== 'EPIPE') fail(new Error(`Cannot write the output: ${error.message}`));
  process.exit();
});
process.stderr.on('error', () => {});

program().parseAsync().catch(fail);
