import * as vscode from 'vscode';
import { checkModelSize, parseModel } from '../../engine/model/file.js';
import type { Model } from '../../engine/model/model.js';
import { loadModel } from '../../runner/files.js';
import type { App } from '../app.js';
import { activeFile, browse, workspaceItems, type FileItem } from '../files/choose.js';
import { isKind, MODELS } from '../files/kinds.js';
import { nameOf } from '../files/source.js';
import type { Experiment } from '../training/experiment.js';
import { pick, separator } from '../ui/pick.js';
import { withoutIcons } from '../ui/plain-text.js';

/** A model from a panel or a file. */
export interface ChosenModel {
  model: Model;
  /** The table that it was trained on, or the file that it was opened from. */
  origin: vscode.Uri;
  /** The files behind it, which no output may replace. */
  inputs: vscode.Uri[];
}

export async function modelOf(experiment: Experiment): Promise<ChosenModel> {
  const { model } = await experiment.currentFit();
  const { file, testUri } = experiment;
  return { model, origin: file.uri, inputs: testUri ? [file.uri, testUri] : [file.uri] };
}

export async function openModel(uri: vscode.Uri): Promise<ChosenModel> {
  if (uri.scheme !== 'file') {
    checkModelSize((await vscode.workspace.fs.stat(uri)).size);
    const model = parseModel(new TextDecoder().decode(await vscode.workspace.fs.readFile(uri)));
    const data = dataFilesOf(model).map((file) => vscode.Uri.joinPath(uri, '..', file));
    return { model, origin: uri, inputs: [uri, ...data] };
  }
  const model = await loadModel(uri.fsPath);
  return { model, origin: uri, inputs: [uri, ...dataFilesOf(model).map((file) => vscode.Uri.file(file))] };
}

/** The model of the focused panel or model file. Failing that, the user picks among panels and saved models. */
export async function chooseModel(app: App, title: string): Promise<ChosenModel | undefined> {
  const focused = app.panels.all.find(({ view }) => view.active);
  if (focused) return modelOf(focused.experiment);
  const active = activeFile();
  if (active && isKind(active, MODELS)) return openModel(active);

  const trained = app.panels.all
    .filter(({ experiment }) => experiment.journal.last('fit', 'selected'))
    .map(({ experiment }) => ({
      label: `$(graph-line) ${withoutIcons(nameOf(experiment.file.uri))}`,
      description: withoutIcons(`predicts ${experiment.options.target}`),
      experiment,
    }));
  const chosen = await pick<FileItem & { experiment?: Experiment }>({
    title,
    placeholder: 'Choose a model',
    items: trained.length > 0 ? [separator('open panels'), ...trained] : [],
    later: () => workspaceItems(MODELS),
  });
  if (chosen?.experiment) return modelOf(chosen.experiment);
  const uri = chosen && (chosen.uri ?? (await browse(title, MODELS)));
  return uri && openModel(uri);
}

function dataFilesOf({ data }: Model): string[] {
  return [data.file, data.testFile].filter((file) => file !== undefined);
}
