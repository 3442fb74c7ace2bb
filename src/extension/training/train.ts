import * as vscode from 'vscode';
import { DataError } from '../../engine/errors.js';
import { parseTrainOptions, type TrainInput, type TrainOptions } from '../../engine/options.js';
import { activeFile, chooseTable, looksLikeTable } from '../files/choose.js';
import { correctReading, showReadError } from '../files/reading.js';
import { encodingOf } from '../files/source.js';
import type { Activities } from '../ui/activities.js';
import type { TrainingPanels } from './panels.js';
import { TableFile } from './table-file.js';
import { chooseTarget, REREAD } from './target.js';

/** The argument of `logitlab.train`. The user is asked for the file and the target where they are left out. */
export interface TrainRequest {
  uri?: vscode.Uri;
  testUri?: vscode.Uri;
  options?: TrainInput;
}

/** Settles when the run does. */
export type Train = (argument?: vscode.Uri | TrainRequest) => Promise<void>;

interface Parts {
  panels: TrainingPanels;
  activities: Activities;
}

export async function trainCommand(parts: Parts, argument?: vscode.Uri | TrainRequest): Promise<void> {
  const request = argument instanceof vscode.Uri ? { uri: argument } : (argument ?? {});
  const uri = request.uri ?? (await tableToTrainOn());
  if (!uri) return;
  const given = parseTrainOptions({ encoding: encodingOf(uri), ...request.options });
  // A trainer of its own, so that the file's open panel is left alone if the user backs out.
  const file = new TableFile(uri);
  let options: TrainOptions | undefined;
  try {
    options = given.target === undefined ? await withTarget(parts, file, given, request) : given;
  } finally {
    if (!options) file.trainer.dispose();
  }
  if (options) await parts.panels.open(file, options, request.testUri).run();
}

async function tableToTrainOn(): Promise<vscode.Uri | undefined> {
  const active = activeFile();
  return active && looksLikeTable(active) ? active : chooseTable('Train on CSV', 'Choose a table');
}

async function withTarget(
  parts: Parts,
  file: TableFile,
  options: TrainOptions,
  request: TrainRequest,
): Promise<TrainOptions | undefined> {
  const { uri } = file;
  try {
    const target = await chooseTarget(parts.activities, file, options);
    if (target !== REREAD) return target === undefined ? undefined : { ...options, target };
  } catch (error) {
    if (!(error instanceof DataError)) throw error;
    await showReadError(error, uri, options, (corrected) =>
      trainCommand(parts, { ...request, uri, options: corrected }),
    );
    return undefined;
  }
  return withTarget(parts, file, (await correctReading(uri, options)) ?? options, request);
}
