import { basename, posix } from 'node:path';
import * as vscode from 'vscode';
import { writeAtomically } from '../../runner/files.js';
import type { EncodedModel } from '../../shared/encoded.js';
import { inBackground } from '../background/background.js';
import type { Catalog } from '../catalog/catalog.js';
import { chooseOutput, writeOutput } from '../files/output.js';
import { nameOf } from '../files/source.js';
import { showInfo } from '../ui/messages.js';
import type { ChosenModel } from './chosen.js';

export async function saveModelAs(
  catalog: Catalog,
  { model, origin, inputs }: ChosenModel,
  output?: vscode.Uri,
): Promise<void> {
  const uri = output ?? (await chooseOutput('Save Model', origin, '.logit.json'));
  if (!uri) return;
  const saved = uri.scheme === 'file' ? model : linkedFrom(uri, model, inputs);
  await writeOutput(uri, inputs, (path) => inBackground('save', { model: saved, path }, model.json.length));
  void catalog.add(uri);
  announce(uri);
}

export async function saveImage(origin: vscode.Uri, name: string, png: Uint8Array): Promise<void> {
  const slug = name
    .replace(/\.png$/, '')
    .toLowerCase()
    .replace(/[^\p{L}\p{N}]+/gu, '-');
  const uri = await chooseOutput('Save Image', origin, `-${slug}.png`);
  if (!uri) return;
  await writeOutput(uri, [origin], (path) => writeAtomically(path, png));
  announce(uri);
}

/** Names a model's data from its place on a virtual file system. No relative path leads from there to any other. */
function linkedFrom({ scheme, authority, path }: vscode.Uri, model: EncodedModel, inputs: vscode.Uri[]): EncodedModel {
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
