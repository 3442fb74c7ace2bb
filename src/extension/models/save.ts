import { basename, posix } from 'node:path';
import * as vscode from 'vscode';
import { UsageError } from '../../engine/errors.js';
import type { Model } from '../../engine/model/model.js';
import { writeAtomically } from '../../runner/files.js';
import type { App } from '../app.js';
import { activeFile } from '../files/choose.js';
import { chooseOutput, writeOutput } from '../files/output.js';
import { nameOf } from '../files/source.js';
import { showInfo } from '../ui/messages.js';
import { modelOf, openModel, type ChosenModel } from './choose.js';

/** Saves the run that is being viewed, or else the model of the panel that was used last. */
export async function saveModelCommand(app: App, request?: { output?: vscode.Uri }): Promise<void> {
  const viewed = activeFile();
  if (viewed && app.models.runAt(viewed)) {
    return saveModelAs(app, await openModel(app, viewed), request?.output);
  }
  const panel = app.panels.all.at(0);
  if (!panel) throw new UsageError('There is no model to save. Run "Logit Lab: Train on CSV…" first.');
  await saveModelAs(app, await modelOf(panel.experiment), request?.output);
}

export async function saveModelAs(
  app: App,
  { model, origin, inputs }: ChosenModel,
  output?: vscode.Uri,
): Promise<void> {
  const uri = output ?? (await chooseOutput(app, 'Save Model', origin, '.logit.json'));
  if (!uri) return;
  const saved = uri.scheme === 'file' ? model : linkedFrom(uri, model, inputs);
  await writeOutput(uri, inputs, (path) => app.models.background.runOn(saved, 'save', { path }));
  void app.models.catalog.add(uri);
  announce(uri);
}

export async function saveImage(app: App, origin: vscode.Uri, name: string, png: Uint8Array): Promise<void> {
  const slug = name
    .replace(/\.png$/, '')
    .toLowerCase()
    .replace(/[^\p{L}\p{N}]+/gu, '-');
  const uri = await chooseOutput(app, 'Save Image', origin, `-${slug}.png`);
  if (!uri) return;
  await writeOutput(uri, [origin], (path) => writeAtomically(path, png));
  announce(uri);
}

/** Names a model's data from its place on a virtual file system. No relative path leads from there to any other. */
function linkedFrom({ scheme, authority, path }: vscode.Uri, model: Model, inputs: vscode.Uri[]): Model {
  const neighbours = inputs.filter((input) => input.scheme === scheme && input.authority === authority);
  const link = (file: string): string => {
    const input = neighbours.find((uri) => uri.fsPath === file || nameOf(uri) === file);
    return input ? posix.relative(posix.dirname(path), input.path) : basename(file);
  };
  const { file, testFile } = model.data;
  return { ...model, data: { ...model.data, file: file && link(file), testFile: testFile && link(testFile) } };
}

function announce(uri: vscode.Uri): void {
  void showInfo(`Saved ${nameOf(uri)}.`, { Open: () => vscode.commands.executeCommand('vscode.open', uri) });
}
