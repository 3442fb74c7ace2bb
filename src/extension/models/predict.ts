import * as vscode from 'vscode';
import { DataError } from '../../engine/errors.js';
import { count } from '../../engine/notes.js';
import { readOptionsSchema, type ReadOptions } from '../../engine/options.js';
import { chooseTable } from '../files/choose.js';
import { chooseOutput, writeOutput } from '../files/output.js';
import { showReadError } from '../files/reading.js';
import { encodingOf, nameOf, sameUri, sourceOf } from '../files/source.js';
import { newTrainer } from '../installation.js';
import type { Activities } from '../ui/activities.js';
import { showInfo } from '../ui/messages.js';
import type { ChosenModel } from './chosen.js';

/** The argument of `logitlab.predict`. The user is asked for whatever is left out. */
export interface PredictRequest {
  model?: vscode.Uri;
  input?: vscode.Uri;
  output?: vscode.Uri;
}

export async function predictWith(
  activities: Activities,
  chosen: ChosenModel,
  request: PredictRequest = {},
): Promise<void> {
  const input = request.input ?? (await chooseTable(`Predict ${chosen.model.target}`, 'Choose the table to score'));
  if (!input) return;
  const output = request.output ?? (await chooseOutput('Save Predictions', input, '-predictions.csv'));
  if (!output) return;
  // The user may have had to name the encoding of the training file, and need not do so twice.
  const trainedOn = chosen.inputs.some((uri) => sameUri(uri, input));
  const encoding = encodingOf(input) ?? (trainedOn ? chosen.model.options.encoding : undefined);
  await predict(activities, chosen, input, output, readOptionsSchema.parse({ encoding }));
}

async function predict(
  activities: Activities,
  chosen: ChosenModel,
  input: vscode.Uri,
  output: vscode.Uri,
  options: ReadOptions,
): Promise<void> {
  const trainer = newTrainer();
  try {
    const source = await sourceOf(input, options.encoding);
    const reasons = vscode.workspace.getConfiguration('logitlab').get<number>('reasons');
    const { rows, notes } = await writeOutput(output, [input, ...chosen.inputs], (outPath) =>
      activities.track('Predicting', (call) =>
        trainer.request('predict', { model: chosen.model, source, options: { ...options, reasons }, outPath }, call),
      ),
    );
    const summary = `Wrote ${count(rows, 'prediction')} to ${nameOf(output)}.`;
    void showInfo([summary, ...notes.map(({ message }) => message)].join(' '), {
      Open: () => vscode.commands.executeCommand('vscode.open', output),
    });
  } catch (error) {
    if (!(error instanceof DataError)) throw error;
    await showReadError(error, input, options, (corrected) => predict(activities, chosen, input, output, corrected));
  } finally {
    trainer.dispose();
  }
}
