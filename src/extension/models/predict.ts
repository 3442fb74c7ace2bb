import { buffer } from 'node:stream/consumers';
import * as vscode from 'vscode';
import { DataError } from '../../engine/errors.js';
import { count } from '../../engine/notes.js';
import { readOptionsSchema, type ReadOptions } from '../../engine/options.js';
import type { App } from '../app.js';
import { jsonPieces } from '../background/slices.js';
import { chooseTable } from '../files/choose.js';
import { isKind, MODELS } from '../files/kinds.js';
import { chooseOutput, writeOutput } from '../files/output.js';
import { showReadError } from '../files/reading.js';
import { encodingOf, nameOf, sameUri, sourceOf } from '../files/source.js';
import { showInfo } from '../ui/messages.js';
import { chooseModel, openModel, type ChosenModel } from './choose.js';

/** The argument of `logitlab.predict`. The user is asked for whatever is left out. */
interface PredictRequest {
  model?: vscode.Uri;
  input?: vscode.Uri;
  output?: vscode.Uri;
}

/** A menu gives one file: a model or a table. */
export async function predictCommand(app: App, argument: vscode.Uri | PredictRequest = {}): Promise<void> {
  const request: PredictRequest =
    argument instanceof vscode.Uri ? { [isKind(argument, MODELS) ? 'model' : 'input']: argument } : argument;
  const chosen = await (request.model ? openModel(app, request.model) : chooseModel(app, 'Predict'));
  if (chosen) await predictWith(app, chosen, request);
}

export async function predictWith(app: App, chosen: ChosenModel, request: PredictRequest = {}): Promise<void> {
  const input = request.input ?? (await chooseTable(`Predict ${chosen.model.target}`, 'Choose the table to score'));
  if (!input) return;
  const output = request.output ?? (await chooseOutput(app, 'Save Predictions', input, '-predictions.csv'));
  if (!output) return;
  // The user may have had to name the encoding of the training file, and need not do so twice.
  const trainedOn = chosen.inputs.some((uri) => sameUri(uri, input));
  const encoding = encodingOf(input) ?? (trainedOn ? chosen.model.options.encoding : undefined);
  await predict(app, chosen, input, output, readOptionsSchema.parse({ encoding }));
}

async function predict(
  app: App,
  chosen: ChosenModel,
  input: vscode.Uri,
  output: vscode.Uri,
  options: ReadOptions,
): Promise<void> {
  const trainer = app.newTrainer();
  try {
    const source = await sourceOf(input, options.encoding);
    const json = await buffer(jsonPieces(chosen.model));
    const { rows, notes } = await writeOutput(output, [input, ...chosen.inputs], (outPath) =>
      app.activities.track('Predicting', (watch) =>
        trainer.request('predict', { json, source, options, outPath }, watch),
      ),
    );
    const summary = `Wrote ${count(rows, 'prediction')} to ${nameOf(output)}.`;
    void showInfo([summary, ...notes.map(({ message }) => message)].join(' '), {
      Open: () => vscode.commands.executeCommand('vscode.open', output),
    });
  } catch (error) {
    if (!(error instanceof DataError)) throw error;
    await showReadError(error, input, options, (corrected) => predict(app, chosen, input, output, corrected));
  } finally {
    trainer.dispose();
  }
}
