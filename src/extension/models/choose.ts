import type * as vscode from 'vscode';
import type { Model } from '../../engine/model/model.js';
import type { App } from '../app.js';
import { resolveData } from '../catalog/data-files.js';
import { readModel } from '../catalog/model-files.js';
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

export async function openModel(app: App, uri: vscode.Uri): Promise<ChosenModel> {
  return modelInFile(app, uri, (await readModel(uri, app.models.background)).model);
}

/** The paths of its data become absolute, as saving it elsewhere needs them. */
export function modelInFile(
  app: App,
  uri: vscode.Uri,
  model: Model,
  table: vscode.Uri | undefined = app.models.runAt(uri)?.data ?? resolveData(uri, model.data.file),
): ChosenModel {
  const test = resolveData(uri, model.data.testFile);
  return {
    model: { ...model, data: { ...model.data, file: table?.fsPath, testFile: test?.fsPath } },
    origin: app.models.homeOf(uri),
    inputs: [uri, table, test].filter((input) => input !== undefined),
  };
}

/** The model of the focused panel or model file. Failing that, the user picks among panels and saved models. */
export async function chooseModel(app: App, title: string): Promise<ChosenModel | undefined> {
  const focused = app.panels.all.find(({ view }) => view.active);
  if (focused) return modelOf(focused.experiment);
  const active = activeFile();
  if (active && isKind(active, MODELS)) return openModel(app, active);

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
  return uri && openModel(app, uri);
}
